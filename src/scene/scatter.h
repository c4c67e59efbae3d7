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

enum {
    CRM_LAYOUT_RANDOM,
    CRM_LAYOUT_HEX,
    CRM_LAYOUT_PACKED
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

    /* Only of entries that are placed at the start, so these are never saved. */
    int32_t layout;     /* CRM_LAYOUT_* */
    double temperature; /* 0: none */
    carom_id first_id;
} crm_scatter;

/* `key` tells the entries of one scene apart. */
void crm_scatter_seed(crm_scatter *scatter, int64_t scene_seed, uint64_t key);

static inline bool crm_scatter_is_timed(const crm_scatter *scatter) {
    return scatter->start > 0 || scatter->every > 0;
}

/* The entry's circle of this number, all but its place. */
carom_circle crm_scatter_circle(const crm_scatter *scatter, int64_t number);
/* Where in the region the centre of a circle of this radius can lie. */
crm_box crm_scatter_room(const crm_scatter *scatter, const carom_settings *settings, double r);
/* 0 along an axis that does not wrap. */
vec crm_scatter_period(const carom_settings *settings);

/* Refuses an entry that plainly cannot be placed in this world. */
carom_status crm_scatter_check(const crm_scatter *scatter, const carom_settings *settings,
                               carom_message *message);
/* Adds the circles that are due by now. A timed one that finds no room waits for a later call. */
carom_status crm_scatter_release(crm_scatter *scatter, carom_world *world, carom_message *message);
/* Places the first of these entries, which has a dense layout, and with it all that share its
 * lattice or its packing. */
carom_status crm_scatter_lay_out(crm_scatter *scatters, int64_t count, carom_world *world,
                                 carom_message *message);
/* Adds Maxwell velocities to the circles of an entry that has been placed. */
carom_status crm_scatter_thermalise(crm_scatter *scatter, carom_world *world,
                                    carom_message *message);

#endif
