/* Between the caller's definition of a circle and the stored one. */
#ifndef CRM_WORLD_CIRCLE_H
#define CRM_WORLD_CIRCLE_H

#include "world/world.h"

/* From a valid definition, with the kind's presets and the defaults filled in. */
crm_circle crm_circle_from(const crm_state *state, const carom_circle *def);
/* As 0xrrggbb, rounded. */
int32_t crm_packed_color(const crm_extras *extras);
carom_circle crm_circle_describe(const crm_circles *all, uint32_t slot);
/* Gives a circle a valid definition, and wakes it if that changes more than its looks. */
void crm_circle_redefine(carom_world *world, uint32_t slot, const carom_circle *def);

/* Makes room for `more` calls of crm_circles_append, or fails as a call of the API does. */
carom_status crm_world_make_room(carom_world *world, int64_t more);

#endif
