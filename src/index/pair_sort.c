#include "index/pair_sort.h"

#include <string.h>

enum {
    MOST_FOR_INSERTION = 16,
    MOST_DIGIT_BITS = 11,
    MOST_BUCKET_BITS = 9, /* more streams of writes would fall out of the cache */
    BUCKET_PAIRS = 512,
    GRAIN = 8192
};

/* A digit of the key, which is a and b side by side. */
typedef struct digit {
    int b_bits, shift, bits;
} digit;

typedef struct sort_job {
    crm_pair_sort asked;
    digit first;
} sort_job;

static int bits_for(uint64_t bound) {
    return bound > 1 ? 64 - __builtin_clzll(bound - 1) : 0;
}

static int least_of(int a, int b) {
    return a < b ? a : b;
}

static uint64_t key_of(carom_pair pair, int b_bits) {
    return (uint64_t)pair.a << b_bits | pair.b;
}

static size_t value_of(digit place, carom_pair pair) {
    return (size_t)(key_of(pair, place.b_bits) >> place.shift) & (((size_t)1 << place.bits) - 1);
}

static void count_values(digit place, const carom_pair *pairs, size_t count, size_t *counts) {
    memset(counts, 0, sizeof *counts << place.bits);
    for (size_t i = 0; i < count; i++) {
        counts[value_of(place, pairs[i])]++;
    }
}

static void deal(digit place, const carom_pair *from, size_t count, size_t *cursors,
                 carom_pair *to) {
    for (size_t i = 0; i < count; i++) {
        carom_pair pair = from[i];
        to[cursors[value_of(place, pair)]++] = pair;
    }
}

/* Few pairs are out of place by then, so two that are trade places without a branch. */
static void insertion_sort(carom_pair *pairs, size_t count) {
    uint64_t greatest = count ? key_of(pairs[0], 32) : 0;
    for (size_t i = 1; i < count; i++) {
        uint64_t key = key_of(pairs[i], 32), lower = key < greatest ? key : greatest;
        greatest = key < greatest ? greatest : key;
        size_t slot = i - 1;
        for (; slot > 0 && key_of(pairs[slot - 1], 32) > lower; slot--) {
            pairs[slot] = pairs[slot - 1];
        }
        pairs[slot] = (carom_pair){(uint32_t)(lower >> 32), (uint32_t)lower};
        pairs[i] = (carom_pair){(uint32_t)(greatest >> 32), (uint32_t)greatest};
    }
}

/* Returns the count of the commonest value. Its own frame keeps the counts off a recursion's stack.
 */
static __attribute__((noinline)) size_t sort_by_digit(digit place, const carom_pair *from,
                                                      size_t count, carom_pair *to) {
    size_t cursors[1 << MOST_DIGIT_BITS], start = 0, longest = 0;
    count_values(place, from, count, cursors);
    for (size_t value = 0; value < (size_t)1 << place.bits; value++) {
        size_t run = cursors[value];
        longest = run > longest ? run : longest;
        cursors[value] = start;
        start += run;
    }
    deal(place, from, count, cursors, to);
    return longest;
}

/* Of pairs that agree down to the digit `above`. Leaves only short runs out of order. */
static void sort_roughly(digit above, carom_pair *from, size_t count, carom_pair *to) {
    int bits = least_of(least_of(bits_for(count), MOST_DIGIT_BITS), above.shift);
    digit place = {above.b_bits, above.shift - bits, bits};
    if (sort_by_digit(place, from, count, to) <= MOST_FOR_INSERTION || !place.shift) {
        return;
    }
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && value_of(place, to[end]) == value_of(place, to[begin])) {
            end++;
        }
        if (end - begin > MOST_FOR_INSERTION) {
            memcpy(from + begin, to + begin, (end - begin) * sizeof *from);
            sort_roughly(place, from + begin, end - begin, to + begin);
        }
    }
}

static size_t *cursors_of(const sort_job *job, int32_t part) {
    return job->asked.cursors->items + ((size_t)part << job->first.bits);
}

static crm_pairs pairs_of(const crm_pair_sort *asked, int32_t part) {
    if (asked->sinks) {
        return asked->sinks[part].pairs;
    }
    size_t first = crm_part_start(asked->count, part, asked->parts);
    return (crm_pairs){asked->sorted + first,
                       crm_part_start(asked->count, part + 1, asked->parts) - first};
}

static void count_buckets(void *data, int32_t part) {
    const sort_job *job = data;
    crm_pairs own = pairs_of(&job->asked, part);
    count_values(job->first, own.items, own.count, cursors_of(job, part));
}

static void start_buckets(const sort_job *job) {
    for (size_t bucket = 0, start = 0; bucket < (size_t)1 << job->first.bits; bucket++) {
        for (int32_t part = 0; part < job->asked.parts; part++) {
            size_t *cursor = cursors_of(job, part) + bucket, count = *cursor;
            *cursor = start;
            start += count;
        }
    }
}

static void fill_buckets(void *data, int32_t part) {
    const sort_job *job = data;
    crm_pairs own = pairs_of(&job->asked, part);
    deal(job->first, own.items, own.count, cursors_of(job, part), job->asked.spare);
}

/* Each part takes the buckets that begin in its share of the pairs. */
static void finish_buckets(void *data, int32_t part) {
    const sort_job *job = data;
    const crm_pair_sort *asked = &job->asked;
    const size_t *ends = cursors_of(job, asked->parts - 1);
    size_t low = crm_part_start(asked->count, part, asked->parts),
           high = crm_part_start(asked->count, part + 1, asked->parts);
    for (size_t begin = 0; begin < high; begin = *ends++) {
        if (begin >= low && *ends > begin) {
            sort_roughly(job->first, asked->spare + begin, *ends - begin, asked->sorted + begin);
            insertion_sort(asked->sorted + begin, *ends - begin);
        }
    }
}

bool crm_sort_pairs_into(const crm_runtime *runtime, const crm_pair_sort *asked) {
    int b_bits = bits_for(asked->b_bound), key_bits = bits_for(asked->a_bound) + b_bits;
    int bits =
        least_of(least_of(bits_for(asked->count / BUCKET_PAIRS), MOST_BUCKET_BITS), key_bits);
    sort_job job = {*asked, {b_bits, key_bits - bits, bits}};
    if (!CRM_RESERVE(runtime, *asked->cursors, (size_t)asked->parts << bits)) {
        return false;
    }
    crm_parallel(runtime, count_buckets, &job, asked->parts);
    start_buckets(&job);
    crm_parallel(runtime, fill_buckets, &job, asked->parts);
    crm_parallel(runtime, finish_buckets, &job, asked->parts);
    return true;
}

bool crm_sort_pairs(const crm_runtime *runtime, crm_pair_sorter *sorter, crm_pairs *pairs,
                    size_t bound) {
    if (pairs->count <= 3 * MOST_FOR_INSERTION) {
        insertion_sort(pairs->items, pairs->count);
        return true;
    }
    return CRM_RESERVE(runtime, sorter->spare, pairs->count) &&
           crm_sort_pairs_into(runtime,
                               &(crm_pair_sort){NULL, crm_parts(runtime, pairs->count, GRAIN),
                                                pairs->count, bound, bound, sorter->spare.items,
                                                pairs->items, &sorter->cursors});
}

void crm_pair_sorter_release(const crm_runtime *runtime, crm_pair_sorter *sorter) {
    CRM_RELEASE(runtime, sorter->spare);
    CRM_RELEASE(runtime, sorter->cursors);
}
