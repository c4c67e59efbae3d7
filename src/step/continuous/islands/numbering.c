/* Puts an island's bodies and pairs in an order that depends on neither slots nor threads. */
#include "step/continuous/islands/build.h"

#include <string.h>

enum {
    BODIES_A_COLUMN = 4
};

/* Turns counts into the places where each one's items start. */
static void counts_to_starts(uint32_t *counts, size_t count) {
    for (uint32_t i = 0, sum = 0; i < count; i++) {
        uint32_t own = counts[i];
        counts[i] = sum;
        sum += own;
    }
}

/* Numbers the bodies along the island's longer side, so that neighbours lie together in memory and
 * threads can take zones, whatever the order of ids. Leaves the members so numbered in `placed`. */
static void number_by_place(crm_island *island, const crm_u64s *members) {
    const vec *at = island->context->state->circles.at;
    size_t columns = members->count / BODIES_A_COLUMN;
    if (!CRM_FIT(island, island->starts, columns + 1) ||
        !CRM_FIT(island, island->placed, members->count)) {
        return;
    }
    crm_box box = box_around(at[(uint32_t)members->items[0]], 0);
    for (size_t i = 1; i < members->count; i++) {
        box = box_join(box, box_around(at[(uint32_t)members->items[i]], 0));
    }
    vec size = vec_sub(box.max, box.min);
    double longer = greater(size.x, size.y), per_width = longer > 0 ? (double)columns / longer : 0;
    vec scale = size.x == longer ? (vec){per_width, 0} : (vec){0, per_width};
    uint32_t *starts = island->starts.items, *numbers = island->by_rank.items;
    memset(starts, 0, (columns + 1) * sizeof *starts);
    for (size_t i = 0; i < members->count; i++) {
        double column = vec_dot(vec_sub(at[(uint32_t)members->items[i]], box.min), scale);
        numbers[i] = (uint32_t)lesser(column, (double)columns);
        starts[numbers[i]]++;
    }
    counts_to_starts(starts, columns + 1);
    for (size_t i = 0; i < members->count; i++) {
        numbers[i] = starts[numbers[i]]++;
        island->placed.items[numbers[i]] = members->items[i];
    }
}

const uint64_t *crm_number_bodies(crm_island *island, const crm_u64s *members) {
    bool zoned = members->count >= CRM_ZONED_ISLAND;
    for (uint32_t i = 0; !zoned && i < members->count; i++) {
        island->by_rank.items[i] = i;
    }
    if (zoned) {
        number_by_place(island, members);
    }
    const uint64_t *numbered = zoned ? island->placed.items : members->items;
    for (uint32_t body = 0; !island->failed && body < members->count; body++) {
        island->marks.items[body] = 0;
        island->ranks.items[body] = (uint32_t)(numbered[body] >> 32);
        __atomic_store_n(&island->body_of[(uint32_t)numbered[body]], body, __ATOMIC_RELAXED);
    }
    return numbered;
}

/* Two counting sorts: by the second's rank, and then by the first. */
void crm_number_pairs(crm_island *island, const crm_pairs *pairs) {
    const size_t count = island->bodies.count;
    island->first_pairs = (uint32_t)pairs->count;
    island->free_pair = CRM_NOBODY;
    if (!CRM_FIT(island, island->neighbours, 2 * pairs->count + 1) ||
        !CRM_FIT(island, island->pairs, pairs->count) || !pairs->count ||
        !CRM_FIT(island, island->starts, count + 1) || !CRM_FIT(island, island->found, 2 * count) ||
        !CRM_FIT(island, island->keys, pairs->count)) {
        return;
    }
    const uint32_t *body_of = island->body_of, *ranks = island->ranks.items;
    uint32_t *as_first = island->found.items, *as_second = as_first + count;
    carom_pair *unsorted = (carom_pair *)island->neighbours.items;
    carom_pair *halfway = (carom_pair *)island->keys.items;
    memset(as_first, 0, 2 * count * sizeof *as_first);
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = body_of[pairs->items[i].a], b = body_of[pairs->items[i].b];
        uint32_t swap = (a ^ b) & -(uint32_t)(ranks[b] < ranks[a]);
        unsorted[i] = (carom_pair){a ^ swap, b ^ swap};
        as_first[a ^ swap]++;
        as_second[b ^ swap]++;
    }
    for (uint32_t body = 0, firsts = 0, both = 0; body < count; body++) {
        uint32_t own = as_first[body];
        as_first[body] = firsts;
        island->starts.items[body] = both;
        firsts += own;
        both += own + as_second[body];
    }
    island->starts.items[count] = 2 * (uint32_t)pairs->count;
    crm_starts_by_rank(island, as_second, 0);
    for (size_t i = 0; i < pairs->count; i++) {
        halfway[as_second[unsorted[i].b]++] = unsorted[i];
    }
    for (size_t i = 0; i < pairs->count; i++) {
        unsorted[as_first[halfway[i].a]++] = halfway[i];
    }
    for (size_t i = 0; i < pairs->count; i++) {
        island->pairs.items[i] = (crm_body_pair){unsorted[i].a, unsorted[i].b, CRM_NOBODY, 0};
    }
}

void crm_list_neighbours(crm_island *island) {
    const crm_body_pair *pairs = island->pairs.items;
    crm_neighbour *neighbours = island->neighbours.items;
    uint32_t *ends = island->found.items;
    memcpy(ends, island->starts.items, island->bodies.count * sizeof *ends);
    for (uint32_t i = 0; i < island->first_pairs; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        neighbours[ends[a]++] = (crm_neighbour){b, i};
        neighbours[ends[b]++] = (crm_neighbour){a, i};
    }
}
