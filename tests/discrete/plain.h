/* A discrete step with no index, cache or thread, for worlds without fixtures. It shares only the
 * rules for one pair with the engine. */
#ifndef TESTS_DISCRETE_PLAIN_H
#define TESTS_DISCRETE_PLAIN_H

#include "world/world.h"

typedef struct plain_world {
    crm_circle *circles; /* by id */
    carom_id *ids;
    size_t count;
    int64_t hits, merges;
} plain_world;

plain_world plain_copy(const carom_world *world);
/* `rules` gives the settings, kinds and materials. */
void plain_step(plain_world *plain, const crm_state *rules);
void assert_same_as_plain(const carom_world *world, const plain_world *plain);
void plain_free(plain_world *plain);

#endif
