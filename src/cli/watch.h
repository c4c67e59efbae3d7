/* What `run` and `sweep` look for as a scene steps: a reason to stop, and the spread of radii. None
 * of it prints a message or keeps state, so it can serve any thread. */
#ifndef CRM_CLI_WATCH_H
#define CRM_CLI_WATCH_H

#include "cli/options.h"
#include "cli/stillness.h"

#include <carom/scene.h>
#include <stdio.h>

enum {
    CRM_UNTIL_STEPS = 0,
    CRM_UNTIL_EMPTY = 1,
    CRM_UNTIL_SETTLED = 2,
    CRM_UNTIL_JAMMED = 3 /* which jamming.h finds */
};

crm_option crm_until_option(int32_t *until);
/* "steps", "empty", "settled" or "jammed" */
const char *crm_until_name(int32_t until);
/* Ask after each step. Never true while releases are to come, nor settled while presses are. */
carom_status crm_reached(carom_scene *scene, int32_t until, crm_stillness *stillness,
                         bool *reached);

enum {
    CRM_BIN_COUNT = 2048
};

/* The bins do not depend on the radii, so those of different steps and runs can be added up. */
typedef struct crm_histogram {
    double width; /* of a bin, the last of which has no upper end; 0: four bins to a doubling */
    int64_t counts[CRM_BIN_COUNT];
} crm_histogram;

crm_option crm_bin_width_option(double *width);
/* Counts the world's circles afresh. */
carom_status crm_histogram_fill(crm_histogram *histogram, carom_world *world);

#define CRM_HISTOGRAM_HEADER "step,time,r_low,r_high,count"
/* A row for each bin that holds circles, with `prefix` before it. */
void crm_put_histogram(FILE *file, const char *prefix, const crm_histogram *histogram,
                       const carom_world *world);

#endif
