#include "step/merging/shelf.h"

/* Wide enough that rounding cannot part the boxes of two discs that touch. */
static crm_box ample_box(const crm_shelf *shelf, vec at, double r) {
    return box_around(at, r + 1e-12 * (r + vec_span(at) + vec_span(shelf->period)));
}

void crm_shelf_clear(crm_shelf *shelf, const carom_settings *settings) {
    crm_box_grid_clear(&shelf->grid);

    shelf->origin = settings->min;
    shelf->period = crm_period(settings);
    shelf->widest = 0;
}

uint32_t crm_shelf_add(const crm_runtime *runtime, crm_shelf *shelf, vec at, double r,
                       uint32_t number) {
    shelf->widest = greater(shelf->widest, r);
    const void *item = (const void *)(uintptr_t)number; /* NOLINT(performance-no-int-to-ptr) */
    return crm_box_grid_add(runtime, &shelf->grid, ample_box(shelf, at, r), item);
}

/* 0 unless the stretch from `low` to `high` crosses a wrapped side. */
static double period_crossed(double low, double high, double origin, double period) {
    return low > origin && high < origin + period ? 0 : period;
}

bool crm_shelf_find(const crm_runtime *runtime, const crm_shelf *shelf, vec at, double r,
                    crm_box_items *scratch, crm_u32s *found) {
    crm_box reach = ample_box(shelf, at, r + shelf->widest);
    vec period = {period_crossed(reach.min.x, reach.max.x, shelf->origin.x, shelf->period.x),
                  period_crossed(reach.min.y, reach.max.y, shelf->origin.y, shelf->period.y)};
    scratch->count = 0;
    if (!crm_box_grid_find_wrapped(runtime, &shelf->grid, ample_box(shelf, at, r), period,
                                   scratch) ||
        !CRM_RESERVE(runtime, *found, found->count + scratch->count)) {
        return false;
    }
    for (size_t i = 0; i < scratch->count; i++) {
        found->items[found->count++] = (uint32_t)(uintptr_t)scratch->items[i];
    }
    return true;
}
