/* Short ways to build and look at worlds. Each fails the test if a call does. */
#ifndef TESTS_WORLD_WORLDS_H
#define TESTS_WORLD_WORLDS_H

#include "support/parts.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The call must fail with this status, and a message that begins with these words. */
#define assert_refused(world, call, status, words)                                                 \
    do {                                                                                           \
        uint64_t hash_before = hash_of(world);                                                     \
        assert_int_equal(call, status);                                                            \
        assert_true(error_begins(world, words));                                                   \
        assert_int_equal(hash_of(world), hash_before);                                             \
    } while (0)
#define assert_invalid(world, call, words) assert_refused(world, call, CAROM_ERROR_ARGUMENT, words)
#define assert_missing(world, call)                                                                \
    assert_refused(world, call, CAROM_ERROR_NOT_FOUND, "there is no")

typedef struct snapshot {
    uint8_t *bytes; /* for free */
    size_t size;
} snapshot;

bool error_begins(const carom_world *world, const char *words);

carom_world *empty_world(void);
/* From (0, 0) to (size, size), with every side alike. */
carom_world *boxed_world(double size, int32_t sides, double gravity);
/* Has some of everything: a pile on a flipper, sensors, a gate, kinds that merge, presses to come.
 */
carom_world *busy_world(int32_t stepping, const carom_runtime *runtime);

carom_id add_ball(carom_world *world, double x, double y, double r);
carom_id add_peg(carom_world *world, double x, double y, double r);
carom_id add_wall(carom_world *world, carom_vec from, carom_vec to);
carom_id add_sensor(carom_world *world, double x, double y, double r);
int32_t add_plain_kind(carom_world *world);
void set_velocity(carom_world *world, carom_id id, double x, double y);
/* Gives material 0 some friction and no bounce, so that things come to rest. */
void deaden(carom_world *world);

carom_settings settings_of(carom_world *world);
snapshot snapshot_of(carom_world *world);
carom_world *clone_of(carom_world *world);

#endif
