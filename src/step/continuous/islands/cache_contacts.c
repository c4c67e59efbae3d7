/* From an island that has run into cached contacts. They go by rank, and bodies and pairs may not,
 * so each body's are counted before they are written. */
#include "step/continuous/contacts/prepare.h"

#include <stdlib.h>

enum {
    BLOCKS_A_THREAD = 512
};

static bool is_cached(const crm_near_part *near) {
    return near->touching || near->sensed || near->passing;
}

static void write_fixture_contact(const crm_island *island, uint32_t body,
                                  const crm_near_part *near, crm_cached_contact *contact) {
    const crm_body *own = &island->bodies.items[body];
    double r = crm_radius(island, body);
    memset(contact, 0, sizeof *contact);
    contact->rank = own->rank;
    contact->other = near->part->fixture->id;
    if (near->sensed) {
        contact->type = CRM_CONTACT_SENSED;
    } else if (near->passing) {
        contact->type = CRM_CONTACT_PASSING;
    } else {
        contact->type = CRM_CONTACT_PIECE;
        contact->piece = near->part->number;
        contact->force = near->normal * own->mass + 0.0;
        contact->friction = near->tangent * own->mass + 0.0;
        contact->torque = near->rolling * own->mass * r + 0.0;
        contact->gap = lesser(near->touch.gap, r) + 0.0;
        contact->offset = near->offset + 0.0;
    }
}

/* A pile keeps the contacts that nearly touch, or a loose circle in it would go back to flight at
 * every step. */
static void flag_rows(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const float near = island->solver.pile_pull > 0 ? (float)CRM_CONTACT_GAP : 0;
    const crm_block *restrict blocks = island->solver.blocks.items;
    uint8_t *restrict flags = island->flags.items;
    for (size_t number = from; number < to; number++) {
        for (uint32_t lane = 0; lane < CRM_LANES; lane++) {
            flags[number * CRM_LANES + lane] = crm_row_holds(&blocks[number], lane, near);
        }
    }
}

/* Lists in `keys` the pairs whose rows are kept, each under its first body, and counts them. */
static void list_rows(crm_island *island, uint32_t *counts) {
    const uint32_t rows = (uint32_t)island->solver.blocks.count * CRM_LANES;
    if (!CRM_FIT(island, island->flags, rows + 1) ||
        !CRM_FIT(island, island->keys, island->pairs.count + 1)) {
        return;
    }
    crm_island_for(island, flag_rows, NULL, island->solver.blocks.count, BLOCKS_A_THREAD);
    const crm_body_pair *pairs = island->pairs.items;
    const uint8_t *flags = island->flags.items;
    uint64_t *kept = island->keys.items;
    island->flags.items[rows] = 0;
    size_t count = 0;
    for (uint32_t i = 0, end = (uint32_t)island->pairs.count; i < end; i++) {
        kept[count] = (uint64_t)pairs[i].a << 32 | i;
        count += flags[pairs[i].row < rows ? pairs[i].row : rows];
    }
    island->keys.count = count;
    for (size_t i = 0; i < count; i++) {
        counts[kept[i] >> 32]++;
    }
}

static void write_rows(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    crm_cached_contact *contacts = island->outcome.contacts.items;
    double to_force = 1 / crm_per_force(&island->solver);
    for (size_t i = from; i < to; i++) {
        uint64_t key = island->keys.items[i];
        crm_row_to_contact(island, island->pairs.items[(uint32_t)key], to_force,
                           &contacts[key >> 32]);
    }
}

/* Takes each body's next place for each of its contacts other than rows. With `contacts`, it also
 * writes them there. */
static void add_others(crm_island *island, uint32_t *places, crm_cached_contact *contacts) {
    for (uint32_t body = 0; island->parts.count && body < island->bodies.count; body++) {
        for (uint32_t i = 0; island->marks.items[body] & CRM_HAS_PARTS &&
                             i < island->bodies.items[body].parts.count;
             i++) {
            const crm_near_part *near = &crm_parts_of(island, body)[i];
            if (is_cached(near) && contacts) {
                write_fixture_contact(island, body, near, &contacts[places[body]]);
            }
            places[body] += is_cached(near);
        }
    }
    for (size_t i = 0; island->context->features & CRM_USES_SENSE && i < island->pairs.count; i++) {
        crm_body_pair pair = island->pairs.items[i];
        if (pair.sensed && contacts) {
            crm_cached_contact *contact = memset(&contacts[places[pair.a]], 0, sizeof *contact);
            contact->rank = island->ranks.items[pair.a];
            contact->type = CRM_CONTACT_OVERLAP;
            contact->other = island->ranks.items[pair.b];
        }
        if (pair.sensed) {
            places[pair.a]++;
        }
    }
}

static int compare_contacts(const void *a, const void *b) {
    return crm_contact_compare(a, b);
}

/* Only parts, and pairs that the island did not begin with, can put a body's out of order. */
static void put_in_order(crm_island *island, const uint32_t *ends) {
    crm_cached_contact *contacts = island->outcome.contacts.items;
    for (uint32_t body = 0; body < island->bodies.count; body++) {
        if (!(island->marks.items[body] & (CRM_HAS_PARTS | CRM_HAS_LATE_PAIRS))) {
            continue;
        }
        size_t first = ends[body];
        bool sorted = true;
        while (first > island->began.contacts &&
               contacts[first - 1].rank == island->ranks.items[body]) {
            first--;
            sorted &= first + 1 == ends[body] ||
                      crm_contact_compare(&contacts[first], &contacts[first + 1]) < 0;
        }
        if (!sorted) {
            qsort(contacts + first, ends[body] - first, sizeof *contacts, compare_contacts);
        }
    }
}

void crm_island_cache_contacts(crm_island *island) {
    size_t count = island->bodies.count;
    if (!(island->solver.laid_out || island->parts.count ||
          island->context->features & CRM_USES_SENSE) ||
        !CRM_FIT(island, island->found, count)) {
        return;
    }
    uint32_t *places = memset(island->found.items, 0, count * sizeof *places);
    island->keys.count = 0;
    if (island->solver.laid_out) {
        list_rows(island, places);
    }
    add_others(island, places, NULL);
    size_t end = crm_starts_by_rank(island, places, island->began.contacts);
    if (island->failed || end == island->began.contacts ||
        !CRM_FIT(island, island->outcome.contacts, end)) {
        return;
    }
    uint64_t *keys = island->keys.items;
    for (size_t i = 0, rows = island->keys.count; i < rows; i++) {
        keys[i] = (uint64_t)places[keys[i] >> 32]++ << 32 | (uint32_t)keys[i];
    }
    if (island->keys.count) {
        crm_island_for(island, write_rows, NULL, island->keys.count, CRM_CIRCLES_A_THREAD);
    }
    add_others(island, places, island->outcome.contacts.items);
    put_in_order(island, places);
}
