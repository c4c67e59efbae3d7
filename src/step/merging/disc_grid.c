#include "step/merging/disc_grid.h"

/* Wide enough that rounding cannot part the boxes of two discs that touch. */
static crm_box ample_box(const crm_disc_grid *discs, vec at, double r) {
    return box_around(at, r + 1e-12 * (r + vec_span(at) + vec_span(discs->period)));
}

void crm_disc_grid_clear(crm_disc_grid *discs, const carom_settings *settings) {
    crm_box_grid_clear(&discs->grid);

    discs->origin = settings->min;
    discs->period = crm_period(settings);
    discs->widest = 0;
}

uint32_t crm_disc_grid_add(const crm_runtime *runtime, crm_disc_grid *discs, vec at, double r,
                           uint32_t number) {
    discs->widest = greater(discs->widest, r);
    const void *item = (const void *)(uintptr_t)number; /* NOLINT(performance-no-int-to-ptr) */
    return crm_box_grid_add(runtime, &discs->grid, ample_box(discs, at, r), item);
}

/* 0 unless the stretch from `low` to `high` crosses a wrapped side. */
static double period_crossed(double low, double high, double origin, double period) {
    return low > origin && high < origin + period ? 0 : period;
}

bool crm_disc_grid_find(const crm_runtime *runtime, const crm_disc_grid *discs, vec at, double r,
                        crm_box_items *scratch, crm_u32s *found) {
    crm_box reach = ample_box(discs, at, r + discs->widest);
    vec period = {period_crossed(reach.min.x, reach.max.x, discs->origin.x, discs->period.x),
                  period_crossed(reach.min.y, reach.max.y, discs->origin.y, discs->period.y)};
    scratch->count = 0;
    if (!crm_box_grid_find_wrapped(runtime, &discs->grid, ample_box(discs, at, r), period,
                                   scratch) ||
        !CRM_RESERVE(runtime, *found, found->count + scratch->count)) {
        return false;
    }
    for (size_t i = 0; i < scratch->count; i++) {
        found->items[found->count++] = (uint32_t)(uintptr_t)scratch->items[i];
    }
    return true;
}
