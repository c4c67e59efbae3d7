/* A step of a small world takes less time than fetching its memory, once thousands of worlds have
 * pushed each other out of the cache. These two measures change only the speed. */
#ifndef CRM_WORLD_BATCH_CACHE_H
#define CRM_WORLD_BATCH_CACHE_H

#include "world/world.h"

/* Exchanges the scratch memory of a world's step with a spare set, so that a run of worlds can use
 * one set in turn. Call it again to undo that. The world forgets what it had cached. */
void crm_batch_swap_scratch(carom_world *world, crm_stepper *spare);

/* Brings into the cache what a step reads of the worlds after the first of these `count`. Call it
 * for each world in turn: the nearer a world is, the more levels of its pointers it follows. */
void crm_batch_fetch_ahead(carom_world *const *worlds, size_t count);

#endif
