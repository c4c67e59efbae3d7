/* What a set of circles merges into does not depend on the order: only whether it can does. A set
 * can if it falls into two that can, and those two touch. So the search is over sets, smallest
 * first, and not over the far more numerous sequences. */
#include "step/merging/search.h"

#include "step/dynamics/merge.h"
#include "step/merging/overlay.h"

#include <string.h>

enum {
    MOST_FRESH = 8192,
    EXACT_WIDTH =
        2048,        /* above the 924 sets of 6 in 12, as kinds can give a set several outcomes */
    BEAM_WORK = 2048 /* the width of a bounded search, times the group's size */
};

typedef struct search {
    const crm_runtime *runtime;
    crm_searcher *searcher;
    const crm_state *state;
    size_t most_fresh;
    size_t starts[CRM_LARGEST_GROUP + 2]; /* of the outcomes, by number of members */
} search;

/* Up to rounding. With kinds, the order of merges can matter to what a set becomes. */
static bool is_alike(const crm_circle *a, const crm_circle *b) {
    return a->extras.kind == b->extras.kind && fabs(a->mass - b->mass) <= 1e-9 * a->mass &&
           fabs(a->r - b->r) + vec_span(vec_sub(a->at, b->at)) <= 1e-9 * a->r;
}

static bool try_merge(const search *job, uint32_t first, uint32_t second) {
    crm_searcher *searcher = job->searcher;
    const crm_search_outcome *a = &searcher->outcomes.items[first];
    const crm_search_outcome *b = &searcher->outcomes.items[second];
    uint64_t members = a->members | b->members;
    size_t wrap = searcher->table.count - 1;
    size_t home = (size_t)(members * 0x9e3779b97f4a7c15U >> 40) & wrap;
    const uint32_t *table = searcher->table.items;
    while (table[home] && searcher->fresh.items[table[home] - 1].members != members) {
        home = (home + 1) & wrap;
    }
    if ((table[home] && job->state->kinds.count == 1) ||
        !crm_would_merge(job->state, &a->circle, &b->circle)) {
        return true;
    }
    crm_search_outcome made = {
        crm_merged(job->state, &a->circle, &b->circle), members, {first, second}};
    for (; table[home]; home = (home + 1) & wrap) {
        const crm_search_outcome *known = &searcher->fresh.items[table[home] - 1];
        if (known->members == members && is_alike(&known->circle, &made.circle)) {
            return true;
        }
    }
    searcher->table.items[home] = (uint32_t)searcher->fresh.count + 1;
    return CRM_PUSH(job->runtime, searcher->fresh, made);
}

static bool combine(const search *job, uint32_t small, uint32_t large) {
    const crm_search_outcome *outcomes = job->searcher->outcomes.items;
    for (size_t a = job->starts[large]; a < job->starts[large + 1]; a++) {
        size_t end = small == large ? a : job->starts[small + 1];
        for (size_t b = job->starts[small]; b < end; b++) {
            if (!(outcomes[a].members & outcomes[b].members) &&
                job->searcher->fresh.count < job->most_fresh &&
                !try_merge(job, (uint32_t)a, (uint32_t)b)) {
                return false;
            }
        }
    }
    return true;
}

static bool keep_largest(const search *job, size_t width) {
    crm_searcher *searcher = job->searcher;
    searcher->ranking.count = 0;
    bool ok = true;
    for (uint32_t i = 0; i < searcher->fresh.count && ok; i++) {
        ok = crm_offers_push(job->runtime, &searcher->ranking,
                             (crm_offer){searcher->fresh.items[i].circle.r, 0, i, i, 0});
    }
    for (size_t kept = 0; kept < width && searcher->ranking.count && ok; kept++) {
        uint32_t next = crm_offers_pop(&searcher->ranking).a;
        ok = CRM_PUSH(job->runtime, searcher->outcomes, searcher->fresh.items[next]);
    }
    return ok;
}

bool crm_search_group(const crm_runtime *runtime, crm_searcher *searcher, const crm_state *state,
                      const uint32_t *slots, uint32_t count) {
    search job = {runtime, searcher, state, count < 10 ? 8U << count : MOST_FRESH, {0, 0, count}};
    size_t width = count <= CRM_EXACT_GROUP ? EXACT_WIDTH : BEAM_WORK / count;
    if (!CRM_RESIZE(runtime, searcher->outcomes, count) ||
        !CRM_RESIZE(runtime, searcher->table, 2 * job.most_fresh)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        searcher->outcomes.items[i] = (crm_search_outcome){
            crm_circles_get(&state->circles, slots[i]), UINT64_C(1) << i, {i, i}};
    }
    bool ok = true;
    for (uint32_t size = 2; size <= count && ok; size++) {
        searcher->fresh.count = 0;
        memset(searcher->table.items, 0, searcher->table.count * sizeof(uint32_t));
        for (uint32_t small = 1; 2 * small <= size && ok; small++) {
            ok = combine(&job, small, size - small);
        }
        ok = ok && keep_largest(&job, width);
        job.starts[size + 1] = searcher->outcomes.count;
    }
    return ok;
}

void crm_searcher_release(const crm_runtime *runtime, crm_searcher *searcher) {
    CRM_RELEASE(runtime, searcher->outcomes);
    CRM_RELEASE(runtime, searcher->fresh);
    CRM_RELEASE(runtime, searcher->table);
    CRM_RELEASE(runtime, searcher->ranking);
}
