/* A snapshot as a run of 64-bit little-endian words. One description of a record serves to write,
 * measure, hash and read it, so the four cannot drift apart. */
#ifndef CRM_WORLD_SNAPSHOT_STREAM_H
#define CRM_WORLD_SNAPSHOT_STREAM_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define CRM_WORD sizeof(uint64_t)
/* The latest. A snapshot is written in the earliest version that holds all of it. */
#define CRM_SNAPSHOT_VERSION 2
/* The first byte and the line end show up a transfer that took it for text. */
#define CRM_SNAPSHOT_MAGIC "\211CAROM\r\n"

typedef struct crm_stream {
    const uint8_t *source; /* if set, words are read from here; otherwise they are hashed */
    uint8_t *target;       /* if set, they are also written here */
    size_t at, end;        /* in words; only reading has an end */
    uint64_t hash;
    uint64_t version;
    bool needs_second; /* something has passed that version 1 cannot hold */
    bool broken;       /* a read went past the end, or gave a number too large for its field */
} crm_stream;

static inline uint64_t crm_little_endian(uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

static inline uint64_t crm_load_word(const void *bytes, size_t place) {
    uint64_t word = 0;
    memcpy(&word, (const uint8_t *)bytes + place * CRM_WORD, CRM_WORD);
    return crm_little_endian(word);
}

static inline void crm_store_word(void *bytes, size_t place, uint64_t word) {
    word = crm_little_endian(word);
    memcpy((uint8_t *)bytes + place * CRM_WORD, &word, CRM_WORD);
}

/* One to one in each argument, so a change to any single word changes the result. */
static inline uint64_t crm_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word ^ word >> 32) * 0x9e3779b97f4a7c15U + 1;
    return hash ^ hash >> 29;
}

static inline uint64_t crm_checksum(const void *bytes, size_t words) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++) {
        hash = crm_mix(hash, crm_load_word(bytes, i));
    }
    return hash;
}

/* Processors disagree on the sign of a NaN that they make. */
static inline uint64_t crm_double_bits(double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? 0x7ff8000000000000U : bits;
}

static inline double crm_bits_double(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* These take the value to write, and return it, or else the one that was read. */
uint64_t crm_pass_word(crm_stream *stream, uint64_t word);
int64_t crm_pass_int64(crm_stream *stream, int64_t value);
int32_t crm_pass_int32(crm_stream *stream, int32_t value);
double crm_pass_double(crm_stream *stream, double value);

#endif
