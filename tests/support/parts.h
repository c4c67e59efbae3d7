/* The parts of a world, and readings of it, for the engine's tests. Each fails the test if a call
 * does. */
#ifndef TESTS_SUPPORT_PARTS_H
#define TESTS_SUPPORT_PARTS_H

#include "support/check.h"

#include <carom/carom.h>

carom_fixture disc(double x, double y, double r);
carom_fixture segment(double x0, double y0, double x1, double y1);
carom_id add_fixture(carom_world *world, carom_fixture fixture);
int32_t add_material(carom_world *world, carom_material material);

carom_circle circle_of(carom_world *world, carom_id id);
carom_fixture_state fixture_state_of(carom_world *world, carom_id id);
carom_stats stats_of(carom_world *world);
uint64_t hash_of(carom_world *world);
/* Of the events of the last call that stepped, those whose type is in this set. */
int count_events(const carom_world *world, int32_t types);
/* A new world, by way of a snapshot: its slots are laid out afresh, and it has no caches. */
carom_world *restored_from(carom_world *world);

#endif
