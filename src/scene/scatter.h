/* Circles at random places, all at once or one after another. docs/scenes.md fixes the generator.
 */
#ifndef CRM_SCENE_SCATTER_H
#define CRM_SCENE_SCATTER_H

#include "base/vec.h"

#include <carom/carom.h>
#include <carom/node.h>

enum {
    CRM_MAX_SCATTERS = 10000,
    CRM_MAX_SCATTER_COLORS = 16
};

typedef struct crm_scatter {
    carom_circle model; /* all but the place, radius and color */
    double r_low, r_high;
    double v_spread;
    crm_box region;
    int32_t colors[CRM_MAX_SCATTER_COLORS]; /* taken in turn */
    int32_t color_count;                    /* at least 1 */
    int32_t avoids_circles;                 /* those already in the world */
    int32_t avoids_own;                     /* those of this entry */
    double start, every;
    int64_t count, released;
    uint64_t traits, places; /* the states of its two streams */
} crm_scatter;

/* `key` tells the entries of one scene apart. */
void crm_scatter_seed(crm_scatter *scatter, int64_t scene_seed, uint64_t key);

static inline bool crm_scatter_is_timed(const crm_scatter *scatter) {
    return scatter->start > 0 || scatter->every > 0;
}

/* Refuses an entry that plainly cannot be placed in this world. */
carom_status crm_scatter_check(const crm_scatter *scatter, const carom_settings *settings,
                               carom_message *message);
/* Adds the circles that are due by now. A timed one that finds no room waits for a later call. */
carom_status crm_scatter_release(crm_scatter *scatter, carom_world *world, carom_message *message);

#endif
