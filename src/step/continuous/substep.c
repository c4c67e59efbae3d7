#include "step/continuous/substep.h"

#include "base/sort.h"
#include "step/continuous/contacts.h"
#include "step/continuous/forecast.h"
#include "step/continuous/links.h"

#include <string.h>

/* With less than this to a thread, waking it costs more than it saves. */
enum {
    BLOCKS_A_THREAD = 96,
    ITEMS_A_THREAD = 1024,
    CHUNK = 128
};

/* A pass over a list. It may flag up to `flags_each` numbers an item, which end up in `flagged`. */
typedef struct errand {
    crm_group *group;
    uint32_t *(*run)(const struct errand *errand, size_t from, size_t to, uint32_t *flagged);
    size_t count, flags_each;
    const crm_sweep *sweep;
    const crm_colour *colour;
    int32_t parts;
    size_t flag_counts[CAROM_MAX_THREADS];
} errand;

static uint32_t *part_flags(const errand *job, int32_t part) {
    const crm_u32s *flagged = &job->group->flagged;
    return flagged->items + flagged->count +
           job->flags_each * crm_part_start(job->count, part, job->parts);
}

static void run_part(void *data, int32_t part) {
    errand *job = data;
    uint32_t *flags = part_flags(job, part);
    job->flag_counts[part] =
        (size_t)(job->run(job, crm_part_start(job->count, part, job->parts),
                          crm_part_start(job->count, part + 1, job->parts), flags) -
                 flags);
}

static void run_errand(errand *job, size_t count, size_t flags_each, size_t grain) {
    crm_group *group = job->group;
    crm_u32s *flagged = &group->flagged;
    if (!CRM_RESERVE(group->runtime, *flagged, flagged->count + count * flags_each + 1)) {
        group->failed = true;
        return;
    }
    job->parts = group->threaded ? crm_parts(group->runtime, count, grain) : 1;
    if (job->parts == 1) {
        flagged->count =
            (size_t)(job->run(job, 0, count, flagged->items + flagged->count) - flagged->items);
        return;
    }
    job->count = count;
    job->flags_each = flags_each;
    crm_parallel(group->runtime, run_part, job, job->parts);
    size_t end = flagged->count;
    for (int32_t part = 0; part < job->parts; part++) {
        memmove(flagged->items + end, part_flags(job, part),
                job->flag_counts[part] * sizeof(uint32_t));
        end += job->flag_counts[part];
    }
    flagged->count = end;
}

static void run_over(crm_group *group, size_t count,
                     uint32_t *(*run)(const errand *, size_t, size_t, uint32_t *)) {
    errand job;
    job.group = group;
    job.run = run;
    run_errand(&job, count, 1, ITEMS_A_THREAD);
}

static uint32_t *sweep_blocks(const errand *job, size_t from, size_t to, uint32_t *flagged) {
    const crm_setting *setting = job->group->setting;
    return setting->sweeper(job->sweep, job->colour->blocks.items + from,
                            setting->rolling ? job->colour->rolls.items + from : NULL, to - from,
                            flagged);
}

/* Contacts of one colour share no body, so lanes and threads can take them in any order. */
static void sweep(crm_group *group, crm_pass pass) {
    crm_sweep how = {pass, group->kinetics.items, 1 / group->substep_length,
                     group->setting->per_inertia, group->setting->period};
    errand job;
    job.group = group;
    job.run = sweep_blocks;
    job.sweep = &how;
    for (size_t i = 0; i < group->colours.count; i++) {
        job.colour = &group->colours.items[i];
        if (job.colour->count) {
            run_errand(&job, (job.colour->count + CRM_BLOCK - 1) / CRM_BLOCK, CRM_BLOCK,
                       BLOCKS_A_THREAD);
        }
    }
}

/* Also adds the acceleration that a body has missed since it was caught in mid-substep. */
static uint32_t *advance_held(const errand *job, size_t from, size_t to, uint32_t *flagged) {
    const crm_group *group = job->group;
    for (size_t i = from; i < to; i++) {
        crm_kinetics *k = &group->kinetics.items[group->held.items[i]];
        crm_tether *tether = &group->tethers.items[group->held.items[i]];
        k->at = vec_step(k->at, k->v, group->now - k->since);
        k->v = vec_step(k->v, tether->pull, group->now - tether->pulled_until);
        k->since = tether->pulled_until = group->now;
    }
    return flagged;
}

static uint32_t *pull_held(const errand *job, size_t from, size_t to, uint32_t *flagged) {
    const crm_group *group = job->group;
    for (size_t i = from; i < to; i++) {
        crm_kinetics *k = &group->kinetics.items[group->held.items[i]];
        crm_tether *tether = &group->tethers.items[group->held.items[i]];
        tether->gained = k->v;
        tether->rim_before = k->rim;
        tether->pulled_until = group->substep_end;
        k->v = vec_step(k->v, tether->pull, group->substep_end - group->now);
    }
    return flagged;
}

/* Whether a held body is about to leave its leash, or may cross a side. */
static inline bool needs_look(const crm_group *group, uint32_t body) {
    const crm_kinetics *k = &group->kinetics.items[body];
    const crm_tether *tether = &group->tethers.items[body];
    return !crm_leash_holds(tether, k->at) ||
           !crm_leash_holds(tether, vec_step(k->at, k->v, group->substep_end - group->now)) ||
           (group->setting->edged && group->bodies.items[body].by_side);
}

/* Sums go by chunks of a fixed size, so that they round alike on any number of threads. */
static uint32_t *weigh_held(const errand *job, size_t from, size_t to, uint32_t *flagged) {
    const crm_group *group = job->group;
    double span = group->substep_end - group->now;
    double inertia = 1 / group->setting->per_inertia;
    for (size_t chunk = from; chunk < to; chunk++) {
        crm_energies sum = {0};
        for (size_t i = chunk * CHUNK; i < (chunk + 1) * CHUNK && i < group->held.count; i++) {
            uint32_t body = group->held.items[i];
            const crm_kinetics *k = &group->kinetics.items[body];
            crm_tether *tether = &group->tethers.items[body];
            vec pulled = vec_step(tether->gained, tether->pull, span);
            vec change = vec_sub(k->v, pulled);
            double turn = k->rim - tether->rim_before;
            double spun = inertia * tether->rim_before;
            sum.before += tether->mass *
                          (vec_dot(tether->gained, tether->gained) + spun * tether->rim_before);
            sum.pulled += tether->mass * (vec_dot(pulled, pulled) + spun * tether->rim_before);
            sum.cross += tether->mass * (vec_dot(pulled, change) + spun * turn);
            sum.change += tether->mass * (vec_dot(change, change) + inertia * turn * turn);
            tether->gained = vec_sub(k->v, tether->gained);
            if (needs_look(group, body)) {
                *flagged++ = body;
            }
        }
        group->energies.items[chunk] = sum;
    }
    return flagged;
}

/* The share of the contacts' impulses that adds no more kinetic energy than they are allowed to. */
static double allowed_share(const crm_group *group) {
    crm_energies all = {0};
    for (size_t i = 0; i < group->energies.count; i++) {
        const crm_energies *sum = &group->energies.items[i];
        all = (crm_energies){all.before + sum->before, all.pulled + sum->pulled,
                             all.cross + sum->cross, all.change + sum->change};
    }
    double room = greater(greater(all.before, group->sprung_energy) - all.pulled, 0);
    if (2 * all.cross + all.change <= room) {
        return 1;
    }
    for (size_t i = 0; i < group->footings.count; i++) {
        const crm_link *link = &group->links.items[group->footings.items[i]];
        if (link->part && link->part->fixture->def.motion) {
            return 1; /* a mover does honest work */
        }
    }
    return (sqrt(all.cross * all.cross + all.change * room) - all.cross) / all.change;
}

static void scale_impulses(crm_group *group, double share) {
    for (size_t i = 0; i < group->held.count; i++) {
        uint32_t body = group->held.items[i];
        crm_kinetics *k = &group->kinetics.items[body];
        crm_tether *tether = &group->tethers.items[body];
        vec excess = vec_scale(
            vec_step(tether->gained, tether->pull, group->now - group->substep_end), 1 - share);
        k->v = vec_sub(k->v, excess);
        k->rim -= (k->rim - tether->rim_before) * (1 - share);
        tether->gained = vec_sub(tether->gained, excess);
        if (needs_look(group, body)) {
            CRM_KEEP(group, group->flagged, body);
        }
    }
    for (size_t i = 0; i < group->colours.count; i++) {
        const crm_colour *colour = &group->colours.items[i];
        for (uint32_t row = 0; row < colour->count; row++) {
            colour->blocks.items[row / CRM_BLOCK].push[row % CRM_BLOCK] *= share;
            colour->blocks.items[row / CRM_BLOCK].grip[row % CRM_BLOCK] *= share;
            if (group->setting->rolling) {
                colour->rolls.items[row / CRM_BLOCK].torque[row % CRM_BLOCK] *= share;
            }
        }
    }
}

static void check_held(crm_group *group) {
    if (!CRM_RESIZE(group->runtime, group->energies, (group->held.count + CHUNK - 1) / CHUNK)) {
        group->failed = true;
        return;
    }
    errand job;
    job.group = group;
    job.run = weigh_held;
    run_errand(&job, group->energies.count, CHUNK, ITEMS_A_THREAD / CHUNK);
    double share = group->failed ? 1 : allowed_share(group);
    if (share < 1) {
        scale_impulses(group, share);
    }
}

static bool may_meet(const crm_group *group, const crm_link *link) {
    double span = group->substep_end - group->now;
    crm_flight a = crm_body_flight(group, link->body[0]);
    double reach = group->bodies.items[link->body[0]].r;
    if (link->part) {
        if (link->type != CRM_LINK_SOLID || link->part->fixture->posed ||
            link->part->piece.shape == CRM_PIECE_RAIL || !vec_is_zero(group->setting->period)) {
            return true;
        }
        crm_nearest near = crm_piece_nearest(&link->part->piece, a.at);
        return near.distance + (vec_dot(near.normal, a.v) - vec_span(a.a) * span) * span <= reach;
    }
    crm_flight b = crm_body_flight(group, link->body[1]);
    vec offset = crm_group_offset(group, a.at, b.at);
    reach += group->bodies.items[link->body[1]].r +
             (vec_span(vec_sub(a.v, b.v)) + vec_span(vec_sub(a.a, b.a)) * span) * span;
    return vec_dot(offset, offset) <= reach * reach;
}

static uint32_t *check_watched(const errand *job, size_t from, size_t to, uint32_t *flagged) {
    const crm_group *group = job->group;
    for (size_t i = from; i < to; i++) {
        const crm_link *link = &group->links.items[group->watched.items[i]];
        if (link->type != CRM_LINK_UNUSED && !crm_link_rests(link) && may_meet(group, link)) {
            *flagged++ = link->body[0];
        }
    }
    return flagged;
}

/* A slow body inside a rail keeps its speed as the normal turns; the solver would trim it. */
static void follow_rail(crm_group *group, const crm_link *link, vec normal) {
    const crm_body *body = &group->bodies.items[link->body[0]];
    if (body->contacts == body->footings && !link->part->fixture->def.motion) {
        crm_row row = crm_contact_row(group, link);
        vec *v = &group->kinetics.items[link->body[0]].v;
        vec before = {row.block->nx[row.lane], row.block->ny[row.lane]};
        *v = vec_step(*v, vec_left(normal), vec_cross(before, *v) - vec_cross(normal, *v));
    }
}

static bool holds_footing(crm_group *group, uint32_t id) {
    crm_link *link = &group->links.items[id];
    uint32_t body = link->body[0];
    double r = group->bodies.items[body].r;
    crm_touch touch;
    crm_touch_measure(group, body, link->part, &touch);
    if (touch.gap > CRM_RELEASE_GAP * r || crm_touch_skims_rail(group, body, link->part, &touch) ||
        crm_touch_rides_flipper(group, link->part, &touch)) {
        return false;
    }
    if (touch.near.bend < 0) {
        follow_rail(group, link, touch.near.normal);
    }
    link->on_face = !touch.near.on_end;
    link->yielding = false;
    link->shadowed = crm_touch_is_flush(group, body, &touch);
    crm_contact_place_stand_in(group, id, &touch);
    return true;
}

static void renew_footings(crm_group *group) {
    size_t kept = 0;
    for (size_t i = 0; i < group->footings.count; i++) {
        uint32_t id = group->footings.items[i];
        crm_link *link = &group->links.items[id];
        link->in_footings = link->part && crm_link_rests(link);
        if (link->in_footings && !holds_footing(group, id)) {
            crm_contact_release(group, id);
            link->in_footings = false;
        }
        group->footings.items[kept] = id;
        kept += link->in_footings;
    }
    group->footings.count = kept;
}

static void measure(crm_group *group, crm_pass pass) {
    renew_footings(group);
    crm_contacts_pad(group);
    group->flagged.count = 0;
    sweep(group, pass);
    /* In a fixed order, since the links' order in each colour is not. */
    group->keys.count = 0;
    for (size_t i = 0; i < group->flagged.count; i++) {
        if (!group->links.items[group->flagged.items[i]].part) {
            CRM_KEEP(group, group->keys, group->flagged.items[i]);
        }
    }
    crm_sort_keys(group->keys.items, group->keys.count);
    for (size_t i = 0; i < group->keys.count; i++) {
        crm_contact_release(group, (uint32_t)group->keys.items[i]);
    }
}

void crm_substep_prepare(crm_group *group) {
    measure(group, CRM_PASS_MEASURE);
}

void crm_substep_finish(crm_group *group) {
    run_over(group, group->held.count, advance_held);
    measure(group, CRM_PASS_RELAX);
}

/* Lets the bodies with no contact left fly, and flags them. */
static void let_go(crm_group *group) {
    size_t kept = 0;
    for (size_t i = 0; i < group->held.count; i++) {
        uint32_t body = group->held.items[i];
        crm_body *own = &group->bodies.items[body];
        if (own->contacts) {
            group->held.items[kept++] = body;
            continue;
        }
        own->held = false;
        group->kinetics.items[body].a = group->tethers.items[body].pull;
        group->tethers.items[body].gained = (vec){0, 0};
        CRM_KEEP(group, group->flagged, body);
    }
    group->held.count = kept;
    group->loosened = false;
}

/* Whether a body might reach a fixture's hard floor, or hit it anew, within the substep. */
static bool footing_needs_look(const crm_group *group, const crm_link *link) {
    if (link->shadowed || link->part->fixture->def.motion ||
        link->part->piece.shape == CRM_PIECE_RAIL) {
        return true;
    }
    crm_row row = crm_contact_row(group, link);
    vec normal = {row.block->nx[row.lane], row.block->ny[row.lane]};
    double sinking =
        -vec_dot(normal, group->kinetics.items[link->body[0]].v) * group->substep_length;
    return sinking - row.block->slack[row.lane] > 0.5 * CRM_HARD_FLOOR * row.block->r[row.lane] ||
           row.block->offset[row.lane] > 0;
}

static void flag_contacts(crm_group *group) {
    size_t first = group->flagged.count;
    sweep(group, CRM_PASS_GUARD);
    for (size_t i = first; i < group->flagged.count; i++) {
        group->flagged.items[i] = group->links.items[group->flagged.items[i]].body[0];
    }
    for (size_t i = 0; i < group->footings.count; i++) {
        const crm_link *link = &group->links.items[group->footings.items[i]];
        if (link->part && crm_link_rests(link) && footing_needs_look(group, link)) {
            CRM_KEEP(group, group->flagged, link->body[0]);
        }
    }
}

void crm_substep_begin(crm_group *group) {
    if (group->eased.count) {
        crm_ease_overlaps(group);
    }
    group->flagged.count = 0;
    if (group->loosened) {
        let_go(group);
    }
    group->substep_end = crm_substep_end(group, group->substep);
    if (group->held.count) {
        crm_contacts_pad(group);
        run_over(group, group->held.count, pull_held);
        sweep(group, CRM_PASS_WARM);
        sweep(group, CRM_PASS_SPRING);
        check_held(group);
        run_over(group, group->watched.count, check_watched);
        flag_contacts(group);
    }
    group->mark++;
    for (size_t i = 0; i < group->flagged.count; i++) {
        uint32_t body = group->flagged.items[i];
        if (group->bodies.items[body].mark != group->mark) {
            group->bodies.items[body].mark = group->mark;
            crm_leash_check(group, body);
            crm_forecast(group, body);
        }
    }
}
