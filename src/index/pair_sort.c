#include "index/pair_sort.h"

#include <string.h>

enum {
    MOST_FOR_INSERTION = 48,
    MOST_DIGIT_BITS = 11,
    GRAIN = 8192
};

/* One stable pass over a digit of the key, which is a and b side by side. */
typedef struct pass_job {
    const carom_pair *from;
    carom_pair *to;
    size_t count;
    size_t *cursors;
    int32_t parts;
    int id_bits, digit_bits, shift;
} pass_job;

static uint64_t key_of(carom_pair pair, int id_bits) {
    return (uint64_t)pair.a << id_bits | pair.b;
}

static size_t digit_of(const pass_job *job, carom_pair pair) {
    return (size_t)(key_of(pair, job->id_bits) >> job->shift) & ((1U << job->digit_bits) - 1);
}

static void count_digits(void *data, int32_t part) {
    const pass_job job = *(const pass_job *)data;
    size_t *counts = job.cursors + ((size_t)part << job.digit_bits);
    memset(counts, 0, sizeof *counts << job.digit_bits);
    size_t end = crm_part_start(job.count, part + 1, job.parts);
    for (size_t i = crm_part_start(job.count, part, job.parts); i < end; i++) {
        counts[digit_of(&job, job.from[i])]++;
    }
}

static void start_digits(const pass_job *job) {
    size_t start = 0, digits = (size_t)1 << job->digit_bits;
    for (size_t digit = 0; digit < digits; digit++) {
        for (int32_t part = 0; part < job->parts; part++) {
            size_t *cursor = &job->cursors[(size_t)part * digits + digit], count = *cursor;
            *cursor = start;
            start += count;
        }
    }
}

static void move_pairs(void *data, int32_t part) {
    const pass_job job = *(const pass_job *)data;
    size_t *cursors = job.cursors + ((size_t)part << job.digit_bits);
    size_t end = crm_part_start(job.count, part + 1, job.parts);
    for (size_t i = crm_part_start(job.count, part, job.parts); i < end; i++) {
        carom_pair pair = job.from[i];
        job.to[cursors[digit_of(&job, pair)]++] = pair;
    }
}

static void insertion_sort(carom_pair *pairs, size_t count) {
    for (size_t i = 1; i < count; i++) {
        carom_pair pair = pairs[i];
        size_t slot = i;
        for (; slot > 0 && key_of(pairs[slot - 1], 32) > key_of(pair, 32); slot--) {
            pairs[slot] = pairs[slot - 1];
        }
        pairs[slot] = pair;
    }
}

static int bits_for(uint64_t bound) {
    return 64 - __builtin_clzll((bound - 1) | 1);
}

bool crm_sort_pairs(const crm_runtime *runtime, crm_pair_sorter *sorter, crm_pairs *pairs,
                    size_t bound) {
    if (pairs->count <= MOST_FOR_INSERTION) {
        insertion_sort(pairs->items, pairs->count);
        return true;
    }
    pass_job job = {.count = pairs->count,
                    .parts = crm_parts(runtime, pairs->count, GRAIN),
                    .id_bits = bits_for(bound)};
    int widest = bits_for(job.count) < MOST_DIGIT_BITS ? bits_for(job.count) : MOST_DIGIT_BITS;
    /* An even count of passes ends where it began. */
    int rounds = (job.id_bits + widest - 1) / widest;
    job.digit_bits = (job.id_bits + rounds - 1) / rounds;
    if (!CRM_RESERVE(runtime, sorter->spare, job.count) ||
        !CRM_RESERVE(runtime, sorter->cursors, (size_t)job.parts << job.digit_bits)) {
        return false;
    }
    job.cursors = sorter->cursors.items;
    for (int pass = 0; pass < 2 * rounds; pass++) {
        job.from = pass % 2 ? sorter->spare.items : pairs->items;
        job.to = pass % 2 ? pairs->items : sorter->spare.items;
        job.shift = pass * job.digit_bits;
        crm_parallel(runtime, count_digits, &job, job.parts);
        start_digits(&job);
        crm_parallel(runtime, move_pairs, &job, job.parts);
    }
    return true;
}

void crm_pair_sorter_release(const crm_runtime *runtime, crm_pair_sorter *sorter) {
    CRM_RELEASE(runtime, sorter->spare);
    CRM_RELEASE(runtime, sorter->cursors);
}
