/* Worlds from JSON, in which apostrophes stand for quotes, and what has happened in them. */
#ifndef TESTS_PHYSICS_PLAY_H
#define TESTS_PHYSICS_PLAY_H

#include "base/vec.h"
#include "support/parts.h"

#include <carom/node.h>

#define PI 3.14159265358979323846
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define FORMAT __attribute__((format(printf, 1, 2)))

/* A loop over the names of the two steppings. */
#define FOR_STEPPING(name)                                                                         \
    for (const char *(name) = "discrete"; (name); (name) = *(name) == 'd' ? "continuous" : NULL)

/* `keys` is a scene without its braces. NULL, with a message, if it is refused. */
carom_world *try_world(const char *keys, carom_message *message);
/* The same as a format, which must give a valid scene. */
FORMAT carom_world *world_of(const char *keys, ...);
/* Also takes the scene's `steps`, and keeps the events of them all. */
FORMAT carom_world *played(const char *keys, ...);

/* The event that is `number` among those of its type, from 0. */
carom_event event_of(const carom_world *world, int32_t type, int number);

#endif
