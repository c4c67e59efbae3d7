/* Most circles touch nothing in most steps. The survey finds the few that might. */
#include "step/continuous/plan.h"
#include "step/continuous/reach.h"
#include "step/continuous/run.h"
#include "step/forces.h"
#include "step/merge.h"

#include <string.h>

/* In radii. A circle with contacts is jostled, and gets more room than the release gap. */
#define SPARE_WHEN_TIED 0.1
/* In radii. A longer path is left to the event loop, which follows it a stretch at a time. */
#define LONGEST_PROBE 8

/* Finds the kinds that pass all that are there or could be made by a merge. */
static void check_kinds(crm_continuous *plan) {
    const crm_state *state = plan->state;
    size_t kinds = state->kinds.count;
    bool present[CAROM_MAX_KINDS];
    memset(present, kinds == 1, kinds);
    for (size_t slot = 0; kinds > 1 && slot < state->circles.count; slot++) {
        present[state->circles.extras[slot].kind] = true;
    }
    for (size_t i = 0; i < kinds * kinds; i++) {
        if (state->touch.items[i].into != CAROM_NONE) {
            present[state->touch.items[i].into] = true;
        }
    }
    plan->any_company = plan->any_merging = false;
    for (uint32_t a = 0; a < kinds; a++) {
        plan->solitary[a] = true;
        for (uint32_t b = 0; present[a] && b < kinds; b++) {
            int32_t action = present[b] ? crm_touch_between(state, a, b).action : CAROM_TOUCH_PASS;
            plan->solitary[a] &= action == CAROM_TOUCH_PASS;
            plan->any_merging |= action == CAROM_TOUCH_MERGE;
        }
        plan->any_company |= !plan->solitary[a] && state->circles.count > 1;
    }
}

/* The part of the plane that is clear of the sides with this bound. */
static crm_box clear_of(const carom_settings *settings, int32_t bound) {
    const int32_t *sides = settings->sides;
    return (crm_box){{sides[CAROM_SIDE_XMIN] == bound ? settings->min.x : -INFINITY,
                      sides[CAROM_SIDE_YMIN] == bound ? settings->min.y : -INFINITY},
                     {sides[CAROM_SIDE_XMAX] == bound ? settings->max.x : INFINITY,
                      sides[CAROM_SIDE_YMAX] == bound ? settings->max.y : INFINITY}};
}

typedef struct errand {
    crm_continuous *plan;
    int32_t parts;
} errand;

/* One thread's part of the survey. */
typedef struct surveyor {
    crm_continuous *plan;
    crm_worker *worker;
    crm_field field;
    crm_box kept; /* clear of the open sides */
    size_t first; /* slot of the stretch */
    crm_stretch stretch;
} surveyor;

static bool may_be_lost(const surveyor *own, size_t i) {
    const crm_stretch *stretch = &own->stretch;
    return own->plan->setting.edged &&
           !box_holds(&own->kept, stretch->centre[i], stretch->path[i] - stretch->r[i]);
}

static bool meets_scenery(surveyor *own, size_t i) {
    const crm_stretch *stretch = &own->stretch;
    crm_flight flight = {stretch->at[i], vec_scale(stretch->v[i], stretch->decay),
                         stretch->pull[i]};
    return crm_scenery_meets(own->plan, own->worker, own->first + i, &flight, stretch->path[i]);
}

static inline bool flies_into_event(surveyor *own, size_t i) {
    return may_be_lost(own, i) || own->stretch.path[i] > LONGEST_PROBE * own->stretch.r[i] ||
           meets_scenery(own, i);
}

/* For a circle that may have ties, sleep, or be of another kind than the first. */
static bool special_is_busy(surveyor *own, size_t i) {
    crm_continuous *plan = own->plan;
    const crm_state *state = plan->state;
    const crm_stretch *stretch = &own->stretch;
    size_t slot = own->first + i;
    uint8_t flags = plan->flags.items[slot];
    double reach = CRM_SPARE_PATH * stretch->path[i] +
                   (1 + (flags & CRM_TIED ? SPARE_WHEN_TIED : CRM_RELEASE_GAP)) * stretch->r[i];
    uint32_t kind = state->kinds.count > 1 ? state->circles.extras[slot].kind : 0;
    stretch->reach[i] = plan->solitary[kind] ? -reach : reach;
    if (state->settings.sleeping && state->circles.calm[slot] >= CRM_SETTLED &&
        !(flags & CRM_DISTURBED)) {
        plan->flags.items[slot] |= CRM_RESTING;
        return (state->fixtures.movers.count && meets_scenery(own, i)) || flags & CRM_TIED ||
               may_be_lost(own, i);
    }
    return flags & CRM_TIED ||
           (!box_holds(&stretch->plain, stretch->centre[i], reach) && flies_into_event(own, i));
}

/* Whether any circle of the stretch has more to it than its reach. */
static bool any_special(const surveyor *own, size_t count) {
    const uint8_t *flags = own->plan->flags.items + own->first;
    const float *calm = own->plan->state->circles.calm + own->first;
    uint8_t flagged = 0;
    int32_t sleepy = 0;
    for (size_t i = 0; i < count; i++) {
        flagged |= flags[i];
    }
    for (size_t i = 0; own->plan->state->settings.sleeping && i < count; i++) {
        sleepy |= calm[i] >= CRM_SETTLED;
    }
    return flagged || sleepy || own->plan->state->kinds.count > 1;
}

static void survey_stretch(surveyor *own, size_t count) {
    crm_continuous *plan = own->plan;
    const crm_circles *all = &plan->state->circles;
    const crm_field field = own->field;
    crm_stretch *stretch = &own->stretch;
    stretch->at = all->at + own->first;
    stretch->v = all->v + own->first;
    stretch->r = all->r + own->first;
    stretch->centre = plan->reach_at.items + own->first;
    stretch->reach = plan->reach.items + own->first;
    const double *scales = all->gravity_scale + own->first;
    for (size_t i = 0; field.attracts && i < count; i++) {
        stretch->pull[i] = crm_field_flight(&field, all, own->first + i).a;
    }
    for (size_t i = 0; field.pulls && !field.attracts && i < count; i++) {
        stretch->pull[i] = vec_scale(field.gravity, scales[i]);
    }
    crm_reach_kernel *kernel =
        count % CRM_MOST_LANES ? crm_reach_scalar : CRM_KERNEL_FOR(plan->runtime, crm_reach);
    uint64_t wanted = kernel(stretch, count);
    crm_scenery_fetch(plan, own->first, stretch->path, count);
    bool special = any_special(own, count);
    uint64_t every = count < CRM_STRETCH ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
    for (wanted = special ? every : wanted; wanted; wanted &= wanted - 1) {
        size_t i = (size_t)__builtin_ctzll(wanted);
        if (special ? special_is_busy(own, i) : flies_into_event(own, i)) {
            CRM_KEEP(&own->worker->group, own->worker->busy, (uint32_t)(own->first + i));
        }
    }
}

static void survey_circles(void *data, int32_t part) {
    const errand *job = data;
    crm_continuous *plan = job->plan;
    const crm_state *state = plan->state;
    surveyor own;
    own.plan = plan;
    own.worker = &plan->workers.items[part];
    own.field = crm_field_of(state, plan->setting.decay);
    own.kept = clear_of(&state->settings, CAROM_BOUND_OPEN);
    own.stretch.decay = plan->setting.decay;
    own.stretch.dt = plan->setting.dt;
    own.stretch.sign = plan->solitary[0] ? -1 : 1;
    own.stretch.plain = state->fixtures.all.count
                            ? box_around((vec){0, 0}, -INFINITY)
                            : box_common(clear_of(&state->settings, CAROM_BOUND_WALL), own.kept);
    if (!own.field.pulls) {
        memset(own.stretch.pull, 0, sizeof own.stretch.pull);
    }
    size_t end = crm_part_start(state->circles.count, part + 1, job->parts);
    for (own.first = crm_part_start(state->circles.count, part, job->parts); own.first < end;
         own.first += CRM_STRETCH) {
        survey_stretch(&own, end - own.first < CRM_STRETCH ? end - own.first : CRM_STRETCH);
    }
}

static inline crm_heat pair_heat(const crm_continuous *plan, const crm_field *field,
                                 carom_pair pair) {
    const crm_state *state = plan->state;
    const crm_circles *all = &state->circles;
    int32_t action =
        state->kinds.count == 1
            ? crm_touch_between(state, 0, 0).action
            : crm_touch_between(state, all->extras[pair.a].kind, all->extras[pair.b].kind).action;
    if (action == CAROM_TOUCH_PASS) {
        return CRM_PAIR_PASSES;
    }
    if (action == CAROM_TOUCH_BOUNCE &&
        (plan->flags.items[pair.a] | plan->flags.items[pair.b]) & CRM_TIED) {
        return CRM_PAIR_QUIET; /* its group is busy anyway */
    }
    vec offset = vec_nearest_image(vec_sub(all->at[pair.a], all->at[pair.b]), plan->setting.period);
    double reach = all->r[pair.a] + all->r[pair.b];
    if (crm_touches(offset, reach)) {
        if (action == CAROM_TOUCH_BOUNCE) {
            return CRM_PAIR_BUSY;
        }
        crm_circle a = crm_circles_get(all, pair.a);
        crm_circle b = crm_circles_get(all, pair.b);
        return crm_touch_action(state, &a, &b) == CAROM_TOUCH_MERGE ? CRM_PAIR_MERGES_NOW
                                                                    : CRM_PAIR_BUSY;
    }
    crm_flight a = crm_field_flight(field, all, pair.a);
    crm_flight b = crm_field_flight(field, all, pair.b);
    crm_flight relative = {offset, vec_sub(a.v, b.v), vec_sub(a.a, b.a)};
    crm_impact impact = crm_circles_impact(&relative, reach, vec_span(a.v) + vec_span(b.v),
                                           plan->setting.period, plan->setting.dt);
    return impact.time < INFINITY ? CRM_PAIR_BUSY : CRM_PAIR_QUIET;
}

static inline void fetch_flight(const crm_circles *all, size_t slot) {
    __builtin_prefetch(&all->at[slot]);
    __builtin_prefetch(&all->v[slot]);
    __builtin_prefetch(&all->r[slot]);
    __builtin_prefetch(&all->rank[slot]);
}

/* Also puts the lower rank first. */
static void survey_pairs(void *data, int32_t part) {
    const errand *job = data;
    crm_continuous *plan = job->plan;
    const crm_circles *all = &plan->state->circles;
    const uint32_t *rank = all->rank;
    const crm_field field = crm_field_of(plan->state, plan->setting.decay);
    size_t end = crm_part_start(plan->pairs.count, part + 1, job->parts);
    for (size_t i = crm_part_start(plan->pairs.count, part, job->parts); i < end; i++) {
        size_t soon = plan->pairs.items[i + CRM_PAIRS_AHEAD < end ? i + CRM_PAIRS_AHEAD : i].a;
        size_t also = plan->pairs.items[i + CRM_PAIRS_AHEAD < end ? i + CRM_PAIRS_AHEAD : i].b;
        fetch_flight(all, soon);
        fetch_flight(all, also);
        carom_pair pair = plan->pairs.items[i];
        pair = rank[pair.a] < rank[pair.b] ? pair : (carom_pair){pair.b, pair.a};
        plan->pairs.items[i] = pair;
        plan->heat.items[i] = (uint8_t)pair_heat(plan, &field, pair);
    }
}

static bool list_tied_pairs(crm_continuous *plan) {
    const uint32_t *slots = plan->state->circles.slots.items;
    plan->pairs.count = 0;
    for (size_t i = 0; i < plan->state->ties.count; i++) {
        const crm_tie *tie = &plan->state->ties.items[i];
        carom_pair pair = {slots[tie->rank],
                           tie->type == CRM_TIE_CIRCLE ? slots[tie->other] : CRM_NO_SLOT};
        if (pair.a != CRM_NO_SLOT && pair.b != CRM_NO_SLOT &&
            !CRM_PUSH(plan->runtime, plan->pairs, pair)) {
            return false;
        }
    }
    return true;
}

static carom_status find_pairs(crm_continuous *plan) {
    const crm_state *state = plan->state;
    crm_discs discs = {state->circles.count, plan->reach_at.items, plan->reach.items, 0,
                       state->settings.min,  plan->setting.period};
    carom_status status = crm_index_build(plan->index, &discs);
    if (status == CAROM_OK) {
        status = crm_index_pairs(plan->index, 4096 + 16 * discs.count, &plan->pairs);
    }
    if (status == CAROM_ERROR_LIMIT) {
        plan->linked = false;
        status = list_tied_pairs(plan) ? CAROM_OK : CAROM_ERROR_MEMORY;
    }
    if (status != CAROM_OK || !CRM_RESIZE(plan->runtime, plan->heat, plan->pairs.count)) {
        return CAROM_ERROR_MEMORY;
    }
    errand job = {plan, crm_parts(plan->runtime, plan->pairs.count, CRM_CIRCLES_A_THREAD)};
    crm_parallel(plan->runtime, survey_pairs, &job, job.parts);
    return CAROM_OK;
}

carom_status crm_survey(crm_continuous *plan) {
    const crm_runtime *runtime = plan->runtime;
    size_t count = plan->state->circles.count;
    if (!CRM_RESIZE(runtime, plan->reach_at, count) || !CRM_RESIZE(runtime, plan->reach, count) ||
        !crm_scenery_prepare(plan) || !CRM_RESIZE(runtime, plan->flags, count + 1) ||
        !CRM_RESIZE(runtime, plan->nodes, count)) {
        return CAROM_ERROR_MEMORY;
    }
    plan->setting.reach_at = plan->reach_at.items;
    plan->setting.reach = plan->reach.items;
    const carom_settings *settings = &plan->state->settings;
    plan->setting.empty = plan->state->fixtures.all.count ? box_around((vec){0, 0}, -INFINITY)
                                                          : clear_of(settings, CAROM_BOUND_WALL);
    plan->setting.empty =
        box_common(plan->setting.empty, box_common(clear_of(settings, CAROM_BOUND_OPEN),
                                                   clear_of(settings, CAROM_BOUND_WRAP)));
    memset(plan->flags.items, 0, count);
    if (!crm_check_ties(plan)) {
        return CAROM_ERROR_MEMORY;
    }
    check_kinds(plan);
    for (size_t i = 0; i < plan->workers.count; i++) {
        plan->workers.items[i].busy.count = 0;
    }
    plan->plots = crm_parts(runtime, count, CRM_CIRCLES_A_THREAD);
    errand job = {plan, plan->plots};
    crm_parallel(runtime, survey_circles, &job, job.parts);
    for (int32_t part = 0; part < job.parts; part++) {
        if (plan->workers.items[part].group.failed) {
            return CAROM_ERROR_MEMORY;
        }
    }
    plan->linked = true;
    plan->pairs.count = 0;
    return plan->any_company ? find_pairs(plan) : CAROM_OK;
}

bool crm_survey_found_merges(const crm_continuous *plan) {
    return plan->any_merging &&
           (!plan->linked || (plan->pairs.count &&
                              memchr(plan->heat.items, CRM_PAIR_MERGES_NOW, plan->pairs.count)));
}
