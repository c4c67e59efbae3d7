/* Between the caller's definition of a circle and the stored one. */
#ifndef CRM_WORLD_CIRCLE_H
#define CRM_WORLD_CIRCLE_H

#include "world/world.h"

/* Ids and slots lie in different orders, so a walk through one fetches the other this far ahead. */
#define CRM_LOOK_AHEAD 16

/* A slot that a walk by rank will soon come to, or 0. */
static inline uint32_t crm_slot_ahead(const crm_circles *all, size_t rank) {
    rank += CRM_LOOK_AHEAD;
    return rank < all->slots.count && all->slots.items[rank] != CRM_NO_SLOT ? all->slots.items[rank]
                                                                            : 0;
}

/* From a valid definition, with the kind's presets and the defaults filled in. */
crm_circle crm_circle_from(const crm_state *state, const carom_circle *def);
/* As 0xrrggbb, rounded. */
int32_t crm_packed_color(const crm_extras *extras);
carom_circle crm_circle_describe(const crm_circle *circle);

static inline carom_circle crm_slot_describe(const crm_circles *all, uint32_t slot) {
    crm_circle circle = crm_circles_get(all, slot);
    return crm_circle_describe(&circle);
}

/* Checks a definition, makes its circle and adds the columns that it needs, or fails as a call of
 * the API does. */
carom_status crm_world_admit_circle(carom_world *world, const carom_circle *def,
                                    crm_circle *circle);
/* Call before a circle's mass changes. A step starts from the forces that held it in the last one,
 * and those would throw a much lighter circle, so they shrink with it. */
void crm_scale_contact_forces(crm_state *state, uint32_t slot, double new_mass);
/* Gives a circle a valid definition, and wakes it if that changes more than its looks. */
void crm_circle_redefine(carom_world *world, uint32_t slot, const carom_circle *def);

/* Makes room for `more` calls of crm_circles_append, or fails as a call of the API does. */
carom_status crm_world_make_room(carom_world *world, int64_t more);

#endif
