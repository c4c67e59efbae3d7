/* Reads a snapshot whose length and checksum have been put right, so that changes reach the checks
 * behind them. A world that opens must answer queries, save again and step. */
#include "world/snapshot/stream.h"

#include <carom/carom.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static uint64_t hash_of(carom_world *world) {
    uint64_t hash = 0;
    require(carom_world_hash(world, &hash) == CAROM_OK);
    return hash;
}

static void save_and_restore(carom_world *world) {
    size_t size = 0;
    uint64_t hash = hash_of(world);
    require(carom_world_save(world, NULL, 0, &size) == CAROM_OK);
    void *bytes = malloc(size);
    require(bytes && carom_world_save(world, bytes, size, &size) == CAROM_OK);
    require(carom_world_restore(world, bytes, size) == CAROM_OK && hash_of(world) == hash);
    free(bytes);
}

static void use(carom_world *world) {
    const carom_found *found = NULL;
    const carom_contact *contacts = NULL;
    int64_t count = 0;
    CAROM_DECLARE(carom_stats, stats);
    require(carom_world_get_stats(world, &stats) == CAROM_OK);
    require(carom_world_query_contacts(world, &contacts, &count) == CAROM_OK);
    require(carom_world_query_overlap(world, 5, 5, 3, NULL, &found, &count) == CAROM_OK);
    carom_status status = carom_world_cast_circle(world, 1, 9, 0.5, 30, -7, NULL, &found);
    require(status == CAROM_OK || status == CAROM_ERROR_LIMIT);
    save_and_restore(world);
    status = carom_world_advance(world, 2);
    require(status == CAROM_OK || status == CAROM_ERROR_LIMIT);
}

static void try_bytes(const uint8_t *bytes, size_t size) {
    carom_world *world = NULL;
    require(carom_world_create(&world, NULL, NULL) == CAROM_OK);
    uint64_t empty = hash_of(world);
    carom_status status = carom_world_restore(world, bytes, size);
    if (status == CAROM_OK) {
        use(world);
    } else {
        require(status == CAROM_ERROR_FORMAT && hash_of(world) == empty);
    }
    carom_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    size_t words = size / CRM_WORD;
    if (words < 4 || size % CRM_WORD) {
        try_bytes(data, size);
        return 0;
    }
    uint8_t *sealed = malloc(size);
    require(sealed != NULL);
    memcpy(sealed, data, size);
    crm_store_word(sealed, 2, words);
    crm_store_word(sealed, words - 1, crm_checksum(sealed, words - 1));
    try_bytes(sealed, size);
    free(sealed);
    return 0;
}
