#include "step/continuous/substep.h"

#include "base/sort.h"
#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"
#include "step/continuous/forecast.h"
#include "step/continuous/lookout.h"

/* Also adds the acceleration that a body has missed since it was caught in mid-substep. */
static uint32_t *advance_held(crm_group *group, const void *data, size_t from, size_t to,
                              uint32_t *flagged) {
    (void)data;
    const double now = group->now;
    for (size_t i = from; i < to; i++) {
        crm_kinetics *k = &group->kinetics.items[group->held.items[i]];
        crm_tether *tether = &group->tethers.items[group->held.items[i]];
        k->at = vec_step(k->at, k->v, now - k->since);
        k->v = vec_step(k->v, tether->pull, now - tether->pulled_until);
        k->since = tether->pulled_until = now;
    }
    return flagged;
}

static uint32_t *pull_held(crm_group *group, const void *data, size_t from, size_t to,
                           uint32_t *flagged) {
    (void)data;
    const double now = group->now;
    for (size_t i = from; i < to; i++) {
        crm_kinetics *k = &group->kinetics.items[group->held.items[i]];
        crm_tether *tether = &group->tethers.items[group->held.items[i]];
        tether->gained = k->v;
        tether->rim_before = k->rim;
        tether->pulled_until = group->substep_end;
        k->v = vec_step(k->v, tether->pull, group->substep_end - now);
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
        /* The substep's second half should have had the pull along the new slope. */
        double span = body->contacts == 1 ? 0.5 * group->substep_length : 0;
        vec lagging = vec_step(*v, group->tethers.items[link->body[0]].pull, -span);
        *v =
            vec_step(*v, vec_left(normal), vec_cross(before, lagging) - vec_cross(normal, lagging));
    }
}

/* Past the end of a face the normal tilts, and the solver would take the push back along it. */
static void leave_face(crm_group *group, const crm_link *link) {
    crm_row row = crm_contact_row(group, link);
    vec *v = &group->kinetics.items[link->body[0]].v;
    vec before = {row.block->nx[row.lane], row.block->ny[row.lane]};
    *v = vec_step(*v, before, -row.block->push[row.lane]);
    row.block->push[row.lane] = 0;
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
    if (link->on_face && touch.near.on_end) {
        leave_face(group, link);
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
    group->flagged.count = 0;
    crm_sweep_contacts(group, pass);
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
    crm_errand_over(group, group->held.count, advance_held, NULL);
    for (size_t i = 0; i < group->owed.count; i++) {
        vec *v = &group->kinetics.items[group->owed.items[i].body].v;
        *v = vec_add(*v, group->owed.items[i].by);
    }
    group->owed.count = 0;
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

/* A body on one fixture alone moves at its mean velocity through the substep, and gets the rest at
 * the end. So it goes exactly as far as it should down a slope, and keeps its energy in a bowl. */
static void centre_velocities(crm_group *group) {
    for (size_t i = 0; i < group->footings.count; i++) {
        const crm_link *link = &group->links.items[group->footings.items[i]];
        uint32_t body = link->body[0];
        if (!link->part || !crm_link_rests(link) || group->bodies.items[body].contacts > 1) {
            continue;
        }
        crm_row row = crm_contact_row(group, link);
        vec along = vec_left((vec){row.block->nx[row.lane], row.block->ny[row.lane]});
        vec half = vec_scale(along, 0.5 * vec_dot(group->tethers.items[body].gained, along));
        if (!vec_is_zero(half) &&
            CRM_KEEP(group, group->owed, ((crm_shift){.body = body, .by = half}))) {
            group->kinetics.items[body].v = vec_sub(group->kinetics.items[body].v, half);
            if (crm_lookout_strays(group, body, group->substep_end - group->now)) {
                CRM_KEEP(group, group->flagged, body);
            }
        }
    }
}

static void flag_fast_contacts(crm_group *group) {
    size_t first = group->flagged.count;
    crm_sweep_contacts(group, CRM_PASS_GUARD);
    for (size_t i = first; i < group->flagged.count; i++) {
        group->flagged.items[i] = group->links.items[group->flagged.items[i]].body[0];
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
        crm_errand_over(group, group->held.count, pull_held, NULL);
        crm_sweep_contacts(group, CRM_PASS_SPRING);
        crm_curb_springs(group);
        centre_velocities(group);
        crm_lookout_links(group);
        crm_lookout_footings(group);
        flag_fast_contacts(group);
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
