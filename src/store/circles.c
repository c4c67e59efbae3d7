#include "store/circles.h"

#include <string.h>

typedef struct column {
    size_t offset; /* of its pointer in crm_circles */
    size_t item_size;
} column;

#define DESCRIBE(type, name) {offsetof(crm_circles, name), sizeof(type)},
static const column columns[] = {CRM_COLUMNS(DESCRIBE)};

enum {
    COLUMN_COUNT = sizeof columns / sizeof *columns,
    BASIC_COUNT = COLUMN_COUNT - CRM_OPTIONAL_COUNT
};

static bool is_among(size_t number, uint32_t optional) {
    return number < BASIC_COUNT || (optional >> (number - BASIC_COUNT) & 1);
}

static void *items_of(const crm_circles *all, size_t number) {
    void *items = NULL;
    memcpy(&items, (const char *)all + columns[number].offset, sizeof items);
    return items;
}

/* If it fails halfway, some columns merely have more room than `capacity` says. */
static bool reserve_slots(const crm_runtime *runtime, crm_circles *all, size_t wanted) {
    if (wanted <= all->capacity) {
        return true;
    }
    size_t granted = 0;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (!is_among(i, all->optional)) {
            continue;
        }
        granted = all->capacity;
        if (!crm_grow(runtime, (char *)all + columns[i].offset, &granted, wanted,
                      columns[i].item_size)) {
            return false;
        }
    }
    all->capacity = granted;
    return true;
}

static bool has_bits(const void *item, size_t size) {
    static const char zeros[sizeof(vec)];
    return memcmp(item, zeros, size) != 0;
}

#define NEED(type, name) set |= has_bits(&circle->name, sizeof(type)) ? CRM_COLUMN(name) : 0;
uint32_t crm_circle_needs(const crm_circle *circle) {
    uint32_t set = circle->spin != 0 ? CRM_COLUMN(angle) : 0;
    CRM_OPTIONAL_COLUMNS(NEED)
    return set;
}

bool crm_circles_add_columns(const crm_runtime *runtime, crm_circles *all, uint32_t set) {
    for (size_t i = BASIC_COUNT; set & ~all->optional; i++) {
        if (is_among(i, set & ~all->optional)) {
            void *items = crm_allocate_zeroed(runtime, all->capacity, columns[i].item_size);
            if (!items) {
                return false;
            }
            memcpy((char *)all + columns[i].offset, (const void *)&items, sizeof items);
            all->optional |= 1U << (i - BASIC_COUNT);
        }
    }
    return true;
}

static bool reserve_ranks(const crm_runtime *runtime, crm_circles *all, size_t wanted) {
    return CRM_RESERVE(runtime, all->ids, wanted) && CRM_RESERVE(runtime, all->slots, wanted);
}

bool crm_circles_make_room(const crm_runtime *runtime, crm_circles *all, size_t more) {
    return reserve_slots(runtime, all, all->count + more) &&
           reserve_ranks(runtime, all, all->ids.count + more);
}

uint32_t crm_circles_append(crm_circles *all, const crm_circle *circle) {
    uint32_t slot = (uint32_t)all->count++;
    crm_circles_put(all, slot, circle);
    all->rank[slot] = (uint32_t)all->ids.count;
    all->ids.items[all->ids.count++] = all->next_id++;
    all->slots.items[all->slots.count++] = slot;
    return slot;
}

void crm_circles_remove(crm_circles *all, uint32_t slot) {
    uint32_t rank = all->rank[slot];
    crm_circles_move(all, slot, --all->count);
    all->slots.items[rank] = CRM_NO_SLOT;
}

size_t crm_circles_seek(const crm_circles *all, carom_id id) {
    const carom_id *ids = all->ids.items;
    size_t count = all->ids.count;
    if (count == 0 || id <= ids[0]) {
        return 0;
    }
    if (id > ids[count - 1]) {
        return count;
    }
    /* Ids rise by at least 1 a rank, so an id table with few gaps leaves little to search. */
    uint64_t before = (uint64_t)(id - ids[0]);
    uint64_t after = (uint64_t)(ids[count - 1] - id);
    size_t low = after < count ? count - 1 - (size_t)after : 0;
    size_t high = before < count ? (size_t)before : count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t crm_circles_find(const crm_circles *all, carom_id id) {
    size_t rank = crm_circles_seek(all, id);
    return rank < all->ids.count && all->ids.items[rank] == id ? all->slots.items[rank]
                                                               : CRM_NO_SLOT;
}

bool crm_circles_copy(const crm_runtime *runtime, crm_circles *to, const crm_circles *from) {
    size_t ranks = from->ids.count;
    if (!reserve_slots(runtime, to, from->count) || !reserve_ranks(runtime, to, ranks) ||
        !crm_circles_add_columns(runtime, to, from->optional)) {
        return false;
    }
    for (size_t i = 0; i < COLUMN_COUNT && from->count; i++) {
        if (is_among(i, from->optional)) {
            memcpy(items_of(to, i), items_of(from, i), from->count * columns[i].item_size);
        } else if (is_among(i, to->optional)) {
            memset(items_of(to, i), 0, from->count * columns[i].item_size);
        }
    }
    if (ranks) {
        memcpy(to->ids.items, from->ids.items, ranks * sizeof *to->ids.items);
        memcpy(to->slots.items, from->slots.items, ranks * sizeof *to->slots.items);
    }
    to->count = from->count;
    to->ids.count = to->slots.count = ranks;
    to->next_id = from->next_id;
    return true;
}

void crm_circles_release(const crm_runtime *runtime, crm_circles *all) {
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        crm_free(runtime, items_of(all, i));
    }
    crm_free(runtime, all->ids.items);
    crm_free(runtime, all->slots.items);
    *all = (crm_circles){0};
}
