#include "world/search.h"

/* Building an index costs about as much as scanning all circles this many times. */
#define SCANS_PER_BUILD 8
/* Scanning so few is as quick as asking an index. */
#define FEW_CIRCLES 64

static bool build_index(const crm_runtime *runtime, crm_search *search, const crm_state *state) {
    const crm_circles *all = &state->circles;
    crm_search_forget(search);
    if (!search->index) {
        search->index = crm_index_create(runtime);
    }
    crm_discs discs = {.count = all->count,
                       .at = all->at,
                       .r = all->r,
                       .origin = state->settings.min,
                       .period = crm_period(&state->settings)};
    if (!search->index || crm_index_build(search->index, &discs) != CAROM_OK) {
        return false;
    }
    search->indexed = discs;
    search->extent = box_around(all->at[0], all->r[0]);
    for (size_t slot = 1; slot < all->count; slot++) {
        search->extent = box_join(search->extent, box_around(all->at[slot], all->r[slot]));
    }
    return true;
}

static bool renew_index(const crm_runtime *runtime, crm_search *search, const crm_state *state) {
    const crm_circles *all = &state->circles;
    if (search->indexed.count && (search->indexed.at != all->at || search->indexed.r != all->r)) {
        crm_search_forget(search);
    }
    size_t loose = all->count - search->indexed.count;
    if (loose <= FEW_CIRCLES) {
        return true;
    }
    search->scanned += loose;
    return search->scanned / SCANS_PER_BUILD < all->count || build_index(runtime, search, state);
}

/* An index folds empty space onto its cells, so asking about it can cost as much as a crowd. */
static bool may_touch_indexed(const crm_search *search, vec at, double r) {
    double rounding = 1e-12 * (r + vec_span(search->extent.min) + vec_span(search->extent.max));
    return search->indexed.count && (!vec_is_zero(search->indexed.period) ||
                                     box_meets(box_around(at, r + rounding), search->extent));
}

bool crm_search_circles(const crm_runtime *runtime, crm_search *search, const crm_state *state,
                        vec at, double r) {
    search->slots.count = 0;
    if (!renew_index(runtime, search, state)) {
        return false;
    }
    at = crm_wrap(&state->settings, at);
    if (may_touch_indexed(search, at, r) &&
        crm_index_query(search->index, at, r, &search->slots) != CAROM_OK) {
        return false;
    }
    const crm_circles *all = &state->circles;
    vec period = crm_period(&state->settings);
    for (size_t slot = search->indexed.count; slot < all->count; slot++) {
        vec apart = vec_nearest_image(vec_sub(at, all->at[slot]), period);
        double reach = r + all->r[slot];
        if (vec_dot(apart, apart) <= reach * reach &&
            !CRM_PUSH(runtime, search->slots, (uint32_t)slot)) {
            return false;
        }
    }
    return true;
}

void crm_search_release(const crm_runtime *runtime, crm_search *search) {
    if (search->index) {
        crm_index_destroy(search->index);
    }
    crm_free(runtime, search->slots.items);
    crm_free(runtime, search->parts.items);
    crm_free(runtime, search->found.items);
    crm_free(runtime, search->contacts.items);
    crm_free(runtime, search->forces.items);
}
