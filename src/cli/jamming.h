/* Steps of circles that grow until they jam. Nothing here prints, so it can serve any thread.
 *
 * With --until jammed it is Lubachevsky and Stillinger's packing (1990): impacts are elastic,
 * velocities are rescaled to one temperature, and steps shorten as the pressure rises, so that none
 * passes the jam. Otherwise the scene steps as it is, and is only watched for growth past the jam.
 */
#ifndef CRM_CLI_JAMMING_H
#define CRM_CLI_JAMMING_H

#include <carom/scene.h>
#include <stdbool.h>

typedef struct crm_crowding {
    carom_stats stats;
    double overlap; /* the worst of a contact, in radii */
} crm_crowding;

/* Set the first, and leave the rest zero. */
typedef struct crm_jamming {
    bool is_sought; /* by --until jammed */
    bool is_jammed;
    const char *fault; /* why a step failed, unless the scene's error says */

    int64_t steps;
    crm_crowding last; /* after the last step */

    /* For the watch. */
    bool grows;
    int32_t crushed_steps; /* in a row */
    carom_stats last_judged;

    /* For the packing. */
    double temperature; /* that is kept */
    double share;       /* by which the next step may grow the radii */
    void *snapshot;
    size_t snapshot_capacity;
} crm_jamming;

/* NULL, or why the scene cannot be run until it is jammed. */
const char *crm_jamming_check(carom_scene *scene);
/* In place of carom_scene_step. `steps_left` counts this one. */
carom_status crm_jamming_step(crm_jamming *jamming, carom_scene *scene, int64_t steps_left);
void crm_jamming_release(crm_jamming *jamming);

#endif
