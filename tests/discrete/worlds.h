/* Short ways to build and read worlds. Each fails the test if a call does. */
#ifndef TESTS_DISCRETE_WORLDS_H
#define TESTS_DISCRETE_WORLDS_H

#include "support/parts.h"

#include <math.h>
#include <stdbool.h>

/* Discrete stepping with dt 0.1. */
carom_settings discrete_settings(int32_t on_touch);
void set_box(carom_settings *settings, double width, double height, int32_t bound);
carom_world *make_world(const carom_settings *settings);

carom_circle ball(double x, double y, double r, double vx, double vy);
carom_id add_circle(carom_world *world, carom_circle circle);
int32_t add_kind(carom_world *world, double r);
carom_material material(double restitution);

/* The events of the last call, which must be `count`. */
const carom_event *expect_events(carom_world *world, int64_t count);
void assert_same_events(carom_world *a, carom_world *b);

/* A seeded world with about `count` circles and a random choice of nearly every setting. */
carom_world *random_world(uint64_t seed, int count, const carom_runtime *runtime);
/* Adds seeded pegs, rails, gates, sensors and movers to such a world. */
void add_random_fixtures(carom_world *world, uint64_t seed, int count);
carom_runtime runtime_with(int32_t threads, int32_t index, int32_t simd);

#endif
