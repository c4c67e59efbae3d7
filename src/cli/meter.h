/* What is measured over a stretch of a run: mean pressure and temperature, and displacements.
 * Nothing here prints, so it can serve any thread. */
#ifndef CRM_CLI_METER_H
#define CRM_CLI_METER_H

#include "cli/options.h"
#include "cli/summary.h"

typedef struct crm_meter_origin {
    carom_id id;
    carom_vec at; /* unwrapped */
} crm_meter_origin;

/* Set the first two, and leave the rest zero. */
typedef struct crm_meter {
    double discard; /* the time on the scene's clock at which the stretch begins, or CAROM_NONE */
    bool with_msd;

    bool has_begun;
    carom_stats first, latest;  /* at the beginning of the stretch, and at its latest sample */
    double energy, temperature; /* integrals over time, up to that sample */
    double wait;                /* in steps, from that sample to the next */
    double *first_counts;
    crm_meter_origin *origins; /* by id */
    carom_stats last_row;
} crm_meter;

crm_option crm_discard_option(double *discard);
crm_option crm_msd_option(bool *with_msd);
/* NULL, or why a run of this many steps would leave nothing to measure. */
const char *crm_meter_check(const crm_meter *meter, carom_world *world, int64_t steps);

/* Before the first step, and after each. */
carom_status crm_meter_follow(crm_meter *meter, carom_scene *scene);
/* Both amend a fresh summary: a row of --stats gets the pressure since the row before. The end of a
 * run gets the means of the stretch, or CAROM_ERROR_ARGUMENT if it was all discarded. */
carom_status crm_meter_read_row(crm_meter *meter, carom_world *world, crm_summary *summary);
carom_status crm_meter_read_end(crm_meter *meter, carom_world *world, crm_summary *summary);
void crm_meter_release(crm_meter *meter);

#define CRM_ALL_DISCARDED "the run ends within the time of --discard, so nothing is left to measure"

#endif
