/* Copies of a world that go on bit for bit as it would, on any platform, within one release. */
#ifndef CAROM_SNAPSHOT_H
#define CAROM_SNAPSHOT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The copy has the same runtime and no events. */
CAROM_API carom_status carom_world_clone(carom_world *world, carom_world **copy);

/* Writes a snapshot and sets *size to its length. With `bytes` NULL it only sets *size. */
CAROM_API carom_status carom_world_save(carom_world *world, void *bytes, size_t capacity,
                                        size_t *size);
/* Replaces all of the world but its runtime and its choice of recorded events. A damaged snapshot
 * gets CAROM_ERROR_FORMAT. */
CAROM_API carom_status carom_world_restore(carom_world *world, const void *bytes, size_t size);
/* 1 if the bytes begin as a snapshot does, whole or not. */
CAROM_API int32_t carom_is_snapshot(const void *bytes, size_t size);

/* Of the whole state: equal on every platform, within one release. */
CAROM_API carom_status carom_world_hash(carom_world *world, uint64_t *hash);

/* Bytes of the caller's own that travel in clones and snapshots, and are no part of the hash. */
CAROM_API carom_status carom_world_set_attachment(carom_world *world, const void *bytes,
                                                  size_t size);
CAROM_API const void *carom_world_attachment(const carom_world *world, size_t *size);

#ifdef __cplusplus
}
#endif
#endif
