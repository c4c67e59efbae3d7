/* The pairs whose swept bounds touch, and whether each has anything ahead. */
#include "step/dynamics/merge.h"
#include "step/neighbours/broad_phase.h"

/* In radii: the skin of each circle when whole paths have too many pairs. */
#define SHORT_SKIN 0.5
/* Pairs to a circle, from which their paths cross far more others than they will meet. */
#define TANGLED 6

enum {
    LEAST_WHOLE = 64, /* fewer circles than this cost little to sort into islands */
    UNCACHED = 16384  /* one island of so many is well past the cache */
};

static inline crm_flight first_path(const crm_broad_phase *broad, const crm_field *field,
                                    uint32_t slot) {
    const crm_circles *all = &broad->context->state->circles;
    return broad->context->varied
               ? (crm_flight){all->at[slot], all->v[slot], broad->pull.items[slot]}
               : crm_path_of(field, all, slot);
}

static inline crm_pair_class class_of(const crm_broad_phase *broad, const crm_field *field,
                                      carom_pair pair) {
    const crm_state *state = broad->context->state;
    const crm_circles *all = &state->circles;
    int32_t action = CAROM_TOUCH_BOUNCE;
    if (broad->any_rules || state->kinds.count > 1) {
        bool alike = state->kinds.count == 1;
        crm_touch_rule rule = crm_touch_between(state, alike ? 0 : all->extras[pair.a].kind,
                                                alike ? 0 : all->extras[pair.b].kind);
        if (crm_rule_must(&rule, CAROM_TOUCH_PASS)) {
            return CRM_PAIR_PASSES;
        }
        action = crm_rule_may(&rule, CAROM_TOUCH_MERGE) ? CAROM_TOUCH_MERGE : action;
    }
    if (action != CAROM_TOUCH_MERGE &&
        (broad->flags.items[pair.a] | broad->flags.items[pair.b]) & CRM_IN_CONTACT) {
        return CRM_PAIR_QUIET; /* its island is busy anyway */
    }
    vec offset =
        vec_nearest_image(vec_sub(all->at[pair.a], all->at[pair.b]), broad->context->period);
    double reach = all->r[pair.a] + all->r[pair.b];
    if (crm_touches(offset, reach)) {
        if (action != CAROM_TOUCH_MERGE) {
            return CRM_PAIR_BUSY;
        }
        crm_circle a, b;
        crm_circles_read(all, pair.a, &a);
        crm_circles_read(all, pair.b, &b);
        return crm_touch_action(state, &a, &b) == CAROM_TOUCH_MERGE ? CRM_PAIR_MERGES_NOW
                                                                    : CRM_PAIR_BUSY;
    }
    if (crm_paths_bend(broad)) {
        return CRM_PAIR_BUSY;
    }
    crm_flight a = first_path(broad, field, pair.a), b = first_path(broad, field, pair.b);
    crm_flight relative = {offset, vec_sub(a.v, b.v), vec_sub(a.a, b.a)};
    double growth = crm_growth_in(broad->context, pair.a) + crm_growth_in(broad->context, pair.b);
    crm_impact impact =
        crm_circles_impact_growing(&relative, reach, growth, vec_span(a.v) + vec_span(b.v),
                                   broad->context->period, broad->context->dt);
    return impact.time < INFINITY ? CRM_PAIR_BUSY : CRM_PAIR_QUIET;
}

static inline void fetch_flight(const crm_circles *all, size_t slot) {
    __builtin_prefetch(&all->at[slot]);
    __builtin_prefetch(&all->v[slot]);
    __builtin_prefetch(&all->r[slot]);
    __builtin_prefetch(&all->rank[slot]);
}

/* Also puts the lower rank first, so that rounding does not depend on the slots. */
static void classify_pairs(void *data, crm_range range) {
    crm_broad_phase *broad = data;
    const crm_circles *all = &broad->context->state->circles;
    const uint32_t *rank = all->rank;
    const crm_field field = broad->context->free_field;
    for (size_t i = range.first; i < range.end; i++) {
        size_t soon = broad->pairs.items[i + CRM_PREFETCH < range.end ? i + CRM_PREFETCH : i].a;
        size_t also = broad->pairs.items[i + CRM_PREFETCH < range.end ? i + CRM_PREFETCH : i].b;
        fetch_flight(all, soon);
        fetch_flight(all, also);
        carom_pair pair = broad->pairs.items[i];
        pair = rank[pair.a] < rank[pair.b] ? pair : (carom_pair){pair.b, pair.a};
        broad->pairs.items[i] = pair;
        broad->classes.items[i] = (uint8_t)class_of(broad, &field, pair);
    }
}

static carom_status list_pairs(crm_broad_phase *broad, size_t most) {
    const crm_state *state = broad->context->state;
    crm_discs discs = {state->circles.count, broad->centre.items,   broad->reach.items, 0,
                       state->settings.min,  broad->context->period};
    carom_status status = crm_index_build(broad->index, &discs);
    return status == CAROM_OK ? crm_index_pairs(broad->index, most, &broad->pairs) : status;
}

/* Bounds each circle where it is now. The one island then follows each path a stretch at a time. */
static void shorten_bounds(crm_broad_phase *broad) {
    const crm_circles *all = &broad->context->state->circles;
    for (size_t slot = 0; slot < all->count; slot++) {
        double *reach = &broad->reach.items[slot];
        if (*reach > (1 + SHORT_SKIN) * all->r[slot]) {
            broad->centre.items[slot] = all->at[slot];
            *reach = (1 + SHORT_SKIN) * all->r[slot];
        }
    }
}

/* From half a pair to a circle, islands are so large and so often in conflict that one for all
 * costs less, if it fits the cache. From a whole pair, nearly all circles are connected anyway. */
static bool is_connected(size_t pairs, size_t circles) {
    return (double)pairs > (double)circles * lesser(0.5 + 0.5 * (double)circles / UNCACHED, 1);
}

carom_status crm_find_pairs(crm_broad_phase *broad) {
    size_t count = broad->context->state->circles.count;
    carom_status status = list_pairs(broad, 4096 + TANGLED * count);
    broad->whole = status == CAROM_ERROR_LIMIT;
    if (broad->whole) {
        shorten_bounds(broad);
        return list_pairs(broad, crm_most_pairs(count));
    }
    broad->whole = !broad->may_sleep && !broad->any_merging && count >= LEAST_WHOLE &&
                   is_connected(broad->pairs.count, count);
    /* A shot in one long step would bring its few circles into conflict one by one. */
    broad->whole |= broad->any_phased && count < LEAST_WHOLE && !broad->any_merging &&
                    !broad->context->state->contacts.count;
    if (status != CAROM_OK || broad->whole) {
        return status;
    }
    if (!CRM_RESIZE(broad->context->runtime, broad->classes, broad->pairs.count)) {
        return CAROM_ERROR_MEMORY;
    }
    crm_parallel_for(broad->context->runtime, classify_pairs, broad, broad->pairs.count,
                     CRM_CIRCLES_A_THREAD);
    return CAROM_OK;
}
