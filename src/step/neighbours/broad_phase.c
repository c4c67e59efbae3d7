#include "step/neighbours/broad_phase.h"

#include "step/continuous/thresholds.h"
#include "step/neighbours/swept_bounds.h"

#include <string.h>

enum {
    STEPS_A_LOOK = 16 /* between looks for a separate island that has settled before the rest */
};

/* Finds the kinds that pass all that are there or could be made in the step. */
static void check_kinds(crm_broad_phase *broad) {
    const crm_state *state = broad->context->state;
    size_t kinds = state->kinds.count;
    bool present[CAROM_MAX_KINDS];
    bool changeable = broad->context->features & CRM_USES_THEN;
    memset(present, kinds == 1 || changeable, kinds);
    for (size_t slot = 0; kinds > 1 && slot < state->circles.count; slot++) {
        present[state->circles.extras[slot].kind] = true;
    }
    for (size_t i = 0; i < kinds * kinds; i++) {
        if (state->touch.items[i].into != CAROM_NONE) {
            present[state->touch.items[i].into] = true;
        }
    }
    broad->any_company = broad->any_merging = broad->any_rules = false;
    for (uint32_t a = 0; a < kinds; a++) {
        broad->solitary[a] = true;
        for (uint32_t b = 0; present[a] && b < kinds; b++) {
            crm_touch_rule rule = crm_touch_between(state, a, b);
            if (present[b] && !crm_rule_must(&rule, CAROM_TOUCH_PASS)) {
                broad->solitary[a] = false;
                broad->any_merging |= crm_rule_may(&rule, CAROM_TOUCH_MERGE);
                broad->any_rules |= !crm_rule_must(&rule, CAROM_TOUCH_BOUNCE);
            }
        }
        broad->any_company |= !broad->solitary[a] && state->circles.count > 1;
    }
    if (changeable && broad->any_company) {
        memset(broad->solitary, false, kinds);
    }
}

/* One thread's pass over its slots. */
typedef struct pass {
    crm_broad_phase *broad;
    crm_share *share;
    crm_field field;
    size_t first;      /* slot of the stretch */
    uint64_t phased;   /* a bit for each circle of the stretch whose first phase ends in the step */
    uint64_t doubtful; /* and for each that may meet a fixture */
    crm_stretch stretch;
} pass;

static bool may_be_lost(const pass *own, size_t i) {
    const crm_stretch *stretch = &own->stretch;
    double least_r = own->broad->context->grows ? 0 : stretch->r[i];
    return own->broad->context->open &&
           !box_holds(&own->broad->context->kept, stretch->centre[i], stretch->path[i] - least_r);
}

static bool meets_fixtures(pass *own, size_t i) {
    const crm_stretch *stretch = &own->stretch;
    crm_flight flight = {stretch->at[i], vec_scale(stretch->v[i], stretch->decay),
                         stretch->pull[i]};
    return crm_meets_fixtures(own->broad, own->share, own->first + i, &flight, stretch->path[i]);
}

static inline bool flies_into_event(pass *own, size_t i) {
    return crm_paths_bend(own->broad) || may_be_lost(own, i) ||
           own->stretch.path[i] > CRM_LONGEST_PROBE * own->stretch.r[i] || meets_fixtures(own, i);
}

/* For a circle that may have cached contacts, sleep, or be of another kind than the first. */
static bool special_is_busy(pass *own, size_t i) {
    crm_broad_phase *broad = own->broad;
    const crm_state *state = broad->context->state;
    const crm_stretch *stretch = &own->stretch;
    size_t slot = own->first + i;
    uint8_t flags = broad->flags.items[slot];
    double reach = CRM_SPARE_PATH * stretch->path[i] +
                   (1 + (flags & CRM_IN_CONTACT ? CRM_JOSTLE : CRM_CONTACT_GAP)) * stretch->r[i];
    double growth = crm_growth_in(broad->context, slot);
    reach += greater(growth, 0) * stretch->dt;
    uint32_t kind = state->kinds.count > 1 ? state->circles.extras[slot].kind : 0;
    stretch->reach[i] = broad->solitary[kind] ? -reach : reach;
    if (state->settings.sleeping && state->circles.sleep_timer[slot] >= CRM_SETTLED &&
        !(flags & CRM_DISTURBED)) {
        broad->flags.items[slot] |= CRM_RESTING;
        own->share->resting++;
        own->share->asleep |= state->circles.sleep_timer[slot] >= CRM_ASLEEP;
        return (state->fixtures.movers.count && meets_fixtures(own, i)) || flags & CRM_IN_CONTACT ||
               may_be_lost(own, i);
    }
    return flags & CRM_IN_CONTACT || own->phased >> i & 1 ||
           (growth < 0 && crm_time_to_vanish(stretch->r[i], growth) <= stretch->dt) ||
           ((!box_holds(&stretch->plain, stretch->centre[i], reach) || own->doubtful >> i & 1) &&
            flies_into_event(own, i));
}

/* A short cut for the circles of one kind, on plain paths, whose contacts keep them awake. Returns
 * a bit for each. */
static uint64_t bound_piled(pass *own, size_t count) {
    const uint8_t *flags = own->broad->flags.items + own->first;
    const crm_stretch *stretch = &own->stretch;
    crm_u32s *busy = &own->share->busy;
    if (!CRM_RESERVE(own->broad->context->runtime, *busy, busy->count + count)) {
        own->share->failed = true;
        return 0;
    }
    uint64_t piled = 0;
    for (size_t i = count; i--;) {
        piled = 2 * piled + ((flags[i] & CRM_DISTURBED) != 0);
    }
    for (uint64_t left = piled; left; left &= left - 1) {
        size_t i = (size_t)__builtin_ctzll(left);
        stretch->reach[i] =
            stretch->sign * (CRM_SPARE_PATH * stretch->path[i] + (1 + CRM_JOSTLE) * stretch->r[i]);
        busy->items[busy->count++] = (uint32_t)(own->first + i);
    }
    return piled;
}

/* A bit for each circle of the stretch that has more to it than its reach. */
static uint64_t find_special(const pass *own, size_t count) {
    const uint8_t *flags = own->broad->flags.items + own->first;
    const float *sleep_timer = own->broad->context->state->circles.sleep_timer + own->first;
    const float settled = own->broad->context->state->settings.sleeping ? CRM_SETTLED : INFINITY;
    uint8_t flagged = 0;
    int32_t sleepy = 0;
    for (size_t i = 0; i < count; i++) {
        flagged |= flags[i];
    }
    for (size_t i = 0; settled < INFINITY && i < count; i++) {
        sleepy |= sleep_timer[i] >= settled;
    }
    uint64_t special = 0;
    for (size_t i = count; (flagged & CRM_IN_CONTACT || sleepy) && i--;) {
        special = 2 * special + (((flags[i] & CRM_IN_CONTACT) != 0) | (sleep_timer[i] >= settled));
    }
    return special;
}

/* Where a first phase ends within the step, the circle's island follows the rest. */
static void take_phases(pass *own, size_t count, double *lasts) {
    const crm_context *context = own->broad->context;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = (uint32_t)(own->first + i);
        crm_circle circle;
        crm_circles_read(&context->state->circles, slot, &circle);
        crm_medium medium;
        crm_phase phase =
            crm_first_phase(context, &circle, crm_first_zone(own->broad, slot), &medium);
        own->broad->pull.items[slot] = own->stretch.pull[i] = phase.a;
        own->phased |= (uint64_t)(phase.lasts < context->dt) << i;
        lasts[i] = phase.ends ? phase.lasts : context->dt;
    }
    own->share->phased |= own->phased != 0;
}

/* A parabola that is taken on past a stop would turn back. */
static void cut_paths(pass *own, size_t count, const double *lasts) {
    crm_stretch *stretch = &own->stretch;
    for (size_t i = 0; i < count; i++) {
        if (lasts[i] < stretch->dt) {
            vec half = vec_scale(vec_step(stretch->v[i], stretch->pull[i], 0.5 * lasts[i]),
                                 0.5 * lasts[i]);
            stretch->centre[i] = vec_add(stretch->at[i], half);
            stretch->path[i] =
                vec_length(half) + 0.25 * lasts[i] * lasts[i] * vec_span(stretch->pull[i]);
        }
    }
}

static void bound_stretch(pass *own, size_t count) {
    crm_broad_phase *broad = own->broad;
    const crm_circles *all = &broad->context->state->circles;
    const crm_field field = own->field;
    crm_stretch *stretch = &own->stretch;
    stretch->at = all->at + own->first;
    stretch->v = all->v + own->first;
    stretch->r = all->r + own->first;
    stretch->centre = broad->centre.items + own->first;
    stretch->reach = broad->reach.items + own->first;
    const double *scales = all->gravity_scale + own->first;
    const bool varied = broad->context->varied;
    double lasts[CRM_STRETCH];
    own->phased = 0;
    if (varied) {
        take_phases(own, count, lasts);
    }
    for (size_t i = 0; field.attracts && !varied && i < count; i++) {
        vec pull = crm_pull(&field, stretch->at[i], stretch->v[i], stretch->r[i], scales[i]);
        broad->pull.items[own->first + i] = pull;
        stretch->pull[i] = vec_scale(pull, field.drag.pull_in);
    }
    for (size_t i = 0; field.pulls && !field.attracts && !varied && i < count; i++) {
        stretch->pull[i] = vec_scale(vec_scale(field.gravity, scales[i]), field.drag.pull_in);
    }
    crm_swept_bounds_kernel *kernel =
        count % CRM_MOST_LANES ? crm_swept_bounds_scalar
                               : CRM_KERNEL_FOR(broad->context->runtime, crm_swept_bounds);
    uint64_t wanted = kernel(stretch, count);
    if (varied && own->phased) {
        cut_paths(own, count, lasts);
    }
    bool bent = crm_paths_bend(broad), uneven = bent || own->phased || broad->context->grows;
    for (size_t i = 0; bent && i < count; i++) {
        stretch->path[i] += 0.25 * stretch->dt * stretch->dt * vec_span(stretch->pull[i]);
    }
    uint64_t every = count < CRM_STRETCH ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
    uint64_t special =
        uneven || broad->context->state->kinds.count > 1 ? every : find_special(own, count);
    uint64_t piled =
        uneven || broad->context->state->kinds.count > 1 || !special ? 0 : bound_piled(own, count);
    own->doubtful = !broad->context->state->fixtures.all.count || piled == every ? 0
                    : uneven                                                     ? every
                             : every & crm_sift_stretch(broad, stretch, own->first, count);
    for (wanted = (wanted | special | own->doubtful) & ~piled; wanted; wanted &= wanted - 1) {
        size_t i = (size_t)__builtin_ctzll(wanted);
        if (special >> i & 1 ? special_is_busy(own, i) : flies_into_event(own, i)) {
            own->share->failed |=
                !CRM_PUSH(broad->context->runtime, own->share->busy, (uint32_t)(own->first + i));
        }
    }
}

static void bound_circles(void *data, crm_range range) {
    crm_broad_phase *broad = data;
    pass own;
    own.broad = broad;
    own.share = &broad->shares.items[range.part];
    own.share->busy.count = 0;
    own.share->failed = own.share->asleep = own.share->phased = false;
    own.share->resting = 0;
    own.field = broad->context->free_field;
    own.stretch.decay = own.field.drag.speed_in;
    own.stretch.dt = broad->context->dt;
    own.stretch.sign = broad->solitary[0] ? -1 : 1;
    own.stretch.plain = box_common(broad->context->unwalled, broad->context->kept);
    if (!own.field.pulls) {
        memset(own.stretch.pull, 0, sizeof own.stretch.pull);
    }
    for (own.first = range.first; own.first < range.end; own.first += CRM_STRETCH) {
        bound_stretch(&own,
                      range.end - own.first < CRM_STRETCH ? range.end - own.first : CRM_STRETCH);
    }
}

static bool make_room(crm_broad_phase *broad, crm_fixtures *fixtures) {
    const crm_runtime *runtime = broad->context->runtime;
    size_t count = broad->context->state->circles.count;
    broad->index = broad->index ? broad->index : crm_index_create(runtime);
    if (!CRM_EXTEND(runtime, broad->shares, runtime->threads)) {
        return false;
    }
    return broad->index && CRM_RESIZE(runtime, broad->centre, count) &&
           CRM_RESIZE(runtime, broad->reach, count) &&
           (!(broad->context->varied || broad->context->field.attracts) ||
            CRM_RESIZE(runtime, broad->pull, count)) &&
           CRM_RESIZE(runtime, broad->flags, count + 1) && crm_part_cache_prepare(broad, fixtures);
}

carom_status crm_broad_phase_run(crm_broad_phase *broad, crm_fixtures *fixtures) {
    size_t count = broad->context->state->circles.count;
    if (!make_room(broad, fixtures)) {
        return CAROM_ERROR_MEMORY;
    }
    memset(broad->flags.items, 0, count);
    if (!crm_check_contacts(broad)) {
        return CAROM_ERROR_MEMORY;
    }
    check_kinds(broad);
    broad->shares_used = crm_parallel_for(broad->context->runtime, bound_circles, broad, count,
                                          CRM_CIRCLES_A_THREAD);
    broad->whole = broad->may_sleep = broad->any_phased = false;
    broad->pairs.count = 0;
    size_t resting = 0;
    for (int32_t part = 0; part < broad->shares_used; part++) {
        resting += broad->shares.items[part].resting;
        broad->any_phased |= broad->shares.items[part].phased;
        broad->may_sleep |= broad->shares.items[part].asleep;
        if (broad->shares.items[part].failed) {
            return CAROM_ERROR_MEMORY;
        }
    }
    broad->may_sleep |=
        resting == count || (resting && broad->context->state->steps % STEPS_A_LOOK == 0);
    return broad->any_company ? crm_find_pairs(broad) : CAROM_OK;
}

bool crm_broad_phase_found_merges(const crm_broad_phase *broad) {
    return broad->any_merging &&
           (broad->whole || (broad->pairs.count && memchr(broad->classes.items, CRM_PAIR_MERGES_NOW,
                                                          broad->pairs.count)));
}

void crm_broad_phase_release(const crm_runtime *runtime, crm_broad_phase *broad) {
    for (size_t i = 0; i < broad->shares.count; i++) {
        CRM_RELEASE(runtime, broad->shares.items[i].busy);
        crm_free(runtime, (void *)broad->shares.items[i].found.items);
    }
    if (broad->index) {
        crm_index_destroy(broad->index);
    }
    void *blocks[] = {broad->shares.items,   broad->centre.items,        broad->reach.items,
                      broad->flags.items,    broad->first_contact.items, broad->cached.items,
                      broad->pairs.items,    broad->classes.items,       broad->exits.items,
                      broad->departed.items, broad->pull.items,          broad->sole_sensor.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(runtime, blocks[i]);
    }
}
