/* A box is filed once: under its lower corner, on the level whose cells are just wider than it. */
#include "index/box_grid.h"

#include <string.h>

enum {
    FEWEST_BUCKETS = 16,
    LEADS = 32,
    MOST_FETCHED = 256, /* entries at a time */
    WIDEST_FETCH = 8    /* in cells */
};

typedef struct cell {
    int64_t x, y;
} cell;

/* Truncation only has to keep the order, so the cell at 0 may be twice as wide. */
static cell cell_of(const crm_box_level *level, vec at) {
    return (cell){(int64_t)clamp(at.x * level->per_cell, -0x1p61, 0x1p61),
                  (int64_t)clamp(at.y * level->per_cell, -0x1p61, 0x1p61)};
}

/* Rows are golden-ratio steps apart, so no two cells of a block of under 2^30 share a key. */
static uint32_t key_of(cell place) {
    return (uint32_t)place.x + (uint32_t)((uint64_t)place.y * 0x9e3779b97f4a7c15U >> 32);
}

static uint32_t *bucket_of(const crm_box_level *level, uint32_t key) {
    return &level->buckets.items[key & (level->buckets.count - 1)];
}

static void file_entry(crm_box_grid *grid, const crm_box_level *level, uint32_t handle) {
    crm_box_entry *entry = &grid->entries.items[handle];
    entry->key = key_of(cell_of(level, entry->box.min));
    entry->next = *bucket_of(level, entry->key);
    *bucket_of(level, entry->key) = handle;
}

static bool spread_out(const crm_runtime *runtime, crm_box_grid *grid, crm_box_level *level) {
    size_t before = level->buckets.count;
    size_t after = before ? 4 * before : FEWEST_BUCKETS;
    if (!CRM_RESIZE(runtime, level->buckets, after)) {
        return false;
    }
    uint32_t all = CRM_NO_HANDLE;
    for (size_t i = 0; i < before; i++) {
        for (uint32_t at = level->buckets.items[i], next = 0; at != CRM_NO_HANDLE; at = next) {
            next = grid->entries.items[at].next;
            grid->entries.items[at].next = all;
            all = at;
        }
    }
    memset(level->buckets.items, 0xff, after * sizeof(uint32_t));
    for (uint32_t next = 0; all != CRM_NO_HANDLE; all = next) {
        next = grid->entries.items[all].next;
        file_entry(grid, level, all);
    }
    return true;
}

static crm_box_level *level_for(const crm_runtime *runtime, crm_box_grid *grid, double width) {
    int exponent = 0;
    frexp(clamp(greater(width, grid->least_cell), 1e-100, 1e300), &exponent);
    double per_cell = ldexp(1, -exponent);
    crm_box_level *unused = NULL;
    for (size_t i = 0; i < grid->levels.count; i++) {
        crm_box_level *level = &grid->levels.items[i];
        if (level->count == 0) {
            unused = level;
        } else if (level->per_cell == per_cell) {
            return level;
        }
    }
    if (!unused) {
        if (!CRM_PUSH(runtime, grid->levels, (crm_box_level){0})) {
            return NULL;
        }
        unused = &grid->levels.items[grid->levels.count - 1];
    }
    unused->per_cell = per_cell;
    unused->largest = (vec){0, 0};
    unused->bounds = box_around((vec){0, 0}, -INFINITY);
    unused->buckets.count = 0;
    return unused;
}

uint32_t crm_box_grid_add(const crm_runtime *runtime, crm_box_grid *grid, crm_box box,
                          const void *item) {
    /* Rounded up, so that a search that looks back by it cannot fall short. */
    vec size = vec_scale(vec_sub(box.max, box.min), 1 + 0x1p-40);
    crm_box_level *level = level_for(runtime, grid, greater(size.x, size.y));
    if (!level || !CRM_RESERVE(runtime, grid->entries, grid->entries.count + 1) ||
        (2 * (size_t)level->count >= level->buckets.count && !spread_out(runtime, grid, level))) {
        return CRM_NO_HANDLE;
    }
    uint32_t handle = grid->free_entries - 1;
    if (grid->free_entries) {
        grid->free_entries = grid->entries.items[handle].next;
    } else {
        handle = (uint32_t)grid->entries.count++;
    }
    grid->entries.items[handle] =
        (crm_box_entry){.box = box, .item = item, .level = (uint32_t)(level - grid->levels.items)};
    level->count++;
    level->largest = (vec){greater(level->largest.x, size.x), greater(level->largest.y, size.y)};
    level->bounds = box_join(level->bounds, box_around(box.min, 0));
    file_entry(grid, level, handle);
    return handle;
}

void crm_box_grid_remove(crm_box_grid *grid, uint32_t handle) {
    crm_box_entry *entry = &grid->entries.items[handle];
    crm_box_level *level = &grid->levels.items[entry->level];
    uint32_t *link = bucket_of(level, entry->key);
    while (*link != handle) {
        link = &grid->entries.items[*link].next;
    }
    *link = entry->next;
    level->count--;
    entry->next = grid->free_entries;
    grid->free_entries = handle + 1;
}

/* Buckets are followed side by side and with no branch on what they hold, so that their entries are
 * fetched at once. */
typedef struct search {
    const crm_runtime *runtime;
    const crm_box_entry *entries;
    crm_box box;
    crm_box_items *found;
    uint32_t key_mask; /* 0: any cell's entries will do */
    uint32_t handles[LEADS], keys[LEADS];
} search;

static bool follow_leads(search *job, size_t count) {
    const crm_box box = job->box;
    for (size_t kept = 0; count; count = kept, kept = 0) {
        if (!CRM_RESERVE(job->runtime, *job->found, job->found->count + count)) {
            return false;
        }
        const void **end = job->found->items + job->found->count;
        for (size_t i = 0; i < count; i++) {
            const crm_box_entry *entry = &job->entries[job->handles[i]];
            *end = entry->item;
            end += box_meets(entry->box, box) & !((entry->key ^ job->keys[i]) & job->key_mask);
            job->keys[kept] = job->keys[i];
            job->handles[kept] = entry->next;
            kept += entry->next != CRM_NO_HANDLE;
        }
        job->found->count = (size_t)(end - job->found->items);
    }
    return true;
}

/* The cells where boxes that meet this one are filed. False if there are none. */
static inline bool cells_under(const crm_box_level *level, const crm_box *box, cell *low,
                               cell *high) {
    crm_box corners = {vec_sub(box->min, level->largest), box->max};
    if (level->count == 0 || !box_meets(corners, level->bounds)) {
        return false;
    }
    corners = box_common(corners, level->bounds);
    *low = cell_of(level, corners.min);
    *high = cell_of(level, corners.max);
    return true;
}

/* If the cells are more than the buckets, swaps them for one cell in each, and gives true. */
static inline bool fit_to_buckets(const crm_box_level *level, cell *low, cell *high) {
    if ((double)(high->x - low->x + 1) * (double)(high->y - low->y + 1) <=
        (double)level->buckets.count) {
        return false;
    }
    *low = (cell){0, 0};
    *high = (cell){(int64_t)level->buckets.count - 1, 0};
    return true;
}

static bool search_level(const crm_runtime *runtime, const crm_box_grid *grid,
                         const crm_box_level *level, const crm_box *box, crm_box_items *found) {
    cell low, high;
    if (!cells_under(level, box, &low, &high)) {
        return true;
    }
    search job;
    job.runtime = runtime;
    job.entries = grid->entries.items;
    job.box = *box;
    job.found = found;
    job.key_mask = fit_to_buckets(level, &low, &high) ? 0 : UINT32_MAX;
    size_t count = 0;
    for (cell place = low; place.y <= high.y; place.y++) {
        for (place.x = low.x; place.x <= high.x; place.x++) {
            job.keys[count] = key_of(place);
            job.handles[count] = *bucket_of(level, job.keys[count]);
            count += job.handles[count] != CRM_NO_HANDLE;
            if (count == LEADS && !follow_leads(&job, count)) {
                return false;
            }
            count %= LEADS;
        }
    }
    return follow_leads(&job, count);
}

static bool search_levels(const crm_runtime *runtime, const crm_box_grid *grid, crm_box box,
                          crm_box_items *found) {
    bool ok = true;
    for (size_t i = 0; i < grid->levels.count; i++) {
        ok &= search_level(runtime, grid, &grid->levels.items[i], &box, found);
    }
    return ok;
}

bool crm_box_grid_find_wrapped(const crm_runtime *runtime, const crm_box_grid *grid, crm_box box,
                               vec period, crm_box_items *found) {
    int across = period.x > 0;
    int up = period.y > 0;
    bool ok = true;
    for (int y = -up; y <= up; y++) {
        for (int x = -across; x <= across; x++) {
            ok &= search_levels(runtime, grid, box_shift(box, (vec){x * period.x, y * period.y}),
                                found);
        }
    }
    return ok;
}

bool crm_box_grid_any(const crm_box_grid *grid, crm_box box,
                      bool (*wanted)(const void *item, const void *data), const void *data) {
    for (size_t i = 0; i < grid->levels.count; i++) {
        const crm_box_level *level = &grid->levels.items[i];
        cell low, high;
        if (!cells_under(level, &box, &low, &high)) {
            continue;
        }
        fit_to_buckets(level, &low, &high);
        for (cell place = low; place.y <= high.y; place.y++) {
            for (place.x = low.x; place.x <= high.x; place.x++) {
                for (uint32_t handle = *bucket_of(level, key_of(place)); handle != CRM_NO_HANDLE;
                     handle = grid->entries.items[handle].next) {
                    const crm_box_entry *entry = &grid->entries.items[handle];
                    if (box_meets(entry->box, box) && wanted(entry->item, data)) {
                        return true;
                    }
                }
            }
        }
    }
    return false;
}

/* It is inlined since GCC drops a call that only prefetches. */
static inline __attribute__((always_inline)) void fetch_level(const crm_box_grid *grid,
                                                              const crm_box_level *level,
                                                              const crm_box *boxes, size_t count) {
    struct {
        uint32_t key, cells;
    } rows[MOST_FETCHED];
    size_t row_count = 0;
    for (size_t i = 0; i < count && row_count + WIDEST_FETCH <= MOST_FETCHED; i++) {
        cell low, high;
        if (!cells_under(level, &boxes[i], &low, &high) || high.x - low.x >= WIDEST_FETCH ||
            high.y - low.y >= WIDEST_FETCH) {
            continue;
        }
        for (; low.y <= high.y; low.y++, row_count++) {
            rows[row_count].key = key_of(low);
            rows[row_count].cells = (uint32_t)(high.x - low.x + 1);
            __builtin_prefetch(bucket_of(level, key_of(low)));
        }
    }
    uint32_t handles[MOST_FETCHED];
    size_t kept = 0;
    for (size_t i = 0; i < row_count && kept + WIDEST_FETCH <= MOST_FETCHED; i++) {
        for (uint32_t k = 0; k < rows[i].cells; k++) {
            handles[kept] = *bucket_of(level, rows[i].key + k);
            kept += handles[kept] != CRM_NO_HANDLE;
        }
    }
    for (size_t i = 0; i < kept; i++) {
        __builtin_prefetch(&grid->entries.items[handles[i]]);
        __builtin_prefetch(&grid->entries.items[handles[i]].key);
    }
    for (size_t i = 0; i < kept; i++) {
        const crm_box_entry *entry = &grid->entries.items[handles[i]];
        __builtin_prefetch(entry->item);
        __builtin_prefetch(
            &grid->entries.items[entry->next == CRM_NO_HANDLE ? handles[i] : entry->next]);
    }
}

void crm_box_grid_fetch(const crm_box_grid *grid, const crm_box *boxes, size_t count) {
    for (size_t i = 0; i < grid->levels.count; i++) {
        fetch_level(grid, &grid->levels.items[i], boxes, count);
    }
}

void crm_box_grid_clear(crm_box_grid *grid) {
    grid->entries.count = 0;
    grid->free_entries = 0;
    for (size_t i = 0; i < grid->levels.count; i++) {
        grid->levels.items[i].count = 0;
    }
}

void crm_box_grid_release(const crm_runtime *runtime, crm_box_grid *grid) {
    for (size_t i = 0; i < grid->levels.count; i++) {
        CRM_RELEASE(runtime, grid->levels.items[i].buckets);
    }
    CRM_RELEASE(runtime, grid->levels);
    CRM_RELEASE(runtime, grid->entries);
    grid->free_entries = 0;
}
