#include "step/continuous/islands/media.h"

#include "step/continuous/contacts/floats.h"

static void set_medium(crm_island *island, uint32_t body, const crm_circle *circle,
                       const carom_zone *zone) {
    const crm_context *context = island->context;
    crm_body_medium *own = &island->media.items[body];
    own->zone = zone;
    crm_medium_of(context->state, zone, circle, 0.5 * context->dt - island->now, &own->medium);
    own->phase.a = own->medium.pull;
    island->bodies.items[body].pull = own->medium.pull;
}

void crm_medium_open(crm_island *island, uint32_t body, const crm_circle *circle,
                     const carom_zone *zone) {
    crm_body_medium *own = &island->media.items[body];
    own->roll = circle->roll;
    own->growth = circle->growth;
    own->r = own->listed_r = circle->r;
    own->phase_end = INFINITY;
    island->trajectories.items[body].r = circle->r - circle->growth * island->now;
    if (island->context->varied) {
        set_medium(island, body, circle, zone);
        crm_medium_begin_phase(island, body);
    }
}

static vec driving(const crm_medium *medium) {
    return vec_step(medium->pull, medium->wind, medium->drag);
}

/* Where both sides push a body towards an edge, it would cross ever more often. Once those hops are
 * too small to count it stays on the edge, under the mean of the two that has no part across it
 * (Filippov, 1960). */
static void hold_on_edge(crm_island *island, uint32_t body, vec before, vec across) {
    crm_body_medium *own = &island->media.items[body];
    vec *v = &island->trajectories.items[body].flight.v, after = driving(&own->medium);
    double on = vec_dot(before, across), back = -vec_dot(after, across);
    double speed = vec_dot(*v, across), rolling = vec_dot(own->roll, across);
    if (on <= 0 || back <= 0 ||
        speed * speed > 2 * greater(on, back) * CRM_LEAST_ELASTIC_HOP * own->r) {
        return;
    }
    vec mean = vec_step(after, vec_sub(before, after), back / (on + back));
    mean = vec_scale(vec_left(across), vec_cross(across, mean));
    own->medium.pull = vec_step(mean, own->medium.wind, -own->medium.drag);
    *v = vec_step(*v, across, -speed);
    own->roll = own->medium.floor.g > 0 ? vec_step(own->roll, across, -rolling) : own->roll;
}

void crm_medium_rezone(crm_island *island, uint32_t body, vec across) {
    const crm_near_part *parts = crm_parts_of(island, body);
    const crm_fixture *last = NULL;
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        const crm_fixture *fixture = parts[i].part->fixture;
        if (parts[i].sensed && fixture->def.zone && (!last || fixture->id > last->id)) {
            last = fixture;
        }
    }
    const carom_zone *zone = last ? last->def.zone : NULL;
    if (zone != island->media.items[body].zone) {
        crm_advance(island, body);
        crm_circle circle;
        crm_body_circle(island, body, &circle);
        crm_medium left;
        crm_medium_of(island->context->state, island->media.items[body].zone, &circle,
                      0.5 * island->context->dt - island->now, &left);
        set_medium(island, body, &circle, zone);
        hold_on_edge(island, body, driving(&left), across);
        crm_changed(island, body);
    }
}

void crm_medium_begin_phase(crm_island *island, uint32_t body) {
    crm_body_medium *own = &island->media.items[body];
    crm_flight *flight = &island->trajectories.items[body].flight;
    double left = greater(island->until - island->now, DBL_EPSILON * island->until);
    own->phase = crm_phase_of(&own->medium, flight->v, own->roll, own->r, left);
    own->phase_end =
        own->phase.ends || own->phase.lasts < left ? island->now + own->phase.lasts : INFINITY;
    flight->a = own->phase.a;
}

void crm_medium_follow(crm_island *island, uint32_t body, double elapsed) {
    crm_body *own = &island->bodies.items[body];
    crm_body_medium *more = &island->media.items[body];
    double spin = own->rim / more->r, slowing = 0;
    if (own->regime == CRM_FLYING && island->context->varied) {
        /* The clock may be too coarse to show that a phase has run its whole time. */
        double time = island->now >= more->phase_end ? more->phase.lasts : elapsed;
        crm_phase_follow(&more->phase, time, &island->trajectories.items[body].flight.v,
                         &more->roll);
        more->phase.lasts -= time;
        slowing = more->phase.spin_slowing;
    }
    own->angle += crm_spin_down(&spin, slowing, elapsed);
    if (more->growth != 0) {
        double r = crm_radius(island, body);
        own->mass = crm_resized_mass(island->context->state->settings.solid, own->mass, more->r, r);
        more->r = r;
    }
    own->rim = slowing > 0 || more->growth != 0 ? spin * more->r : own->rim;
}

/* What Coulomb friction takes from a velocity, if it can take this much at most. */
static vec stopped_part(vec v, double most) {
    double speed = vec_length(v);
    return speed > most ? vec_scale(v, most / speed) : v;
}

double crm_medium_act(crm_island *island, uint32_t body, vec v, double rim, vec contacts,
                      double h) {
    crm_body_medium *own = &island->media.items[body];
    const crm_medium *medium = &own->medium;
    vec a = medium->pull;
    if (medium->drag > 0) {
        /* Drag is taken at the substep's middle, or nearer its end if it is too strong. */
        double ahead = greater(0.5 * h, h - 1 / medium->drag);
        vec relative = vec_sub(medium->wind, vec_step(v, vec_add(a, contacts), ahead));
        a = vec_step(a, relative, medium->drag / (1 + medium->drag * ahead));
    }
    own->phase.a = a;
    double pressed = medium->floor.g * h;
    if (pressed == 0) {
        return 0;
    }
    double k = medium->rolls ? island->context->per_inertia : 0;
    vec free = vec_step(v, vec_add(a, contacts), h);
    vec slip = medium->rolls ? vec_sub(free, own->roll) : free;
    vec lost = stopped_part(vec_scale(slip, 1 / (1 + k)), medium->floor.sliding * pressed);
    if (medium->rolls) {
        own->roll = vec_step(own->roll, lost, k);
        if (vec_length(slip) <= (1 + k) * medium->floor.sliding * pressed) {
            vec resisted = stopped_part(own->roll, medium->floor.rolling * pressed);
            own->roll = vec_sub(own->roll, resisted);
            lost = vec_add(lost, resisted);
        }
    }
    own->phase.a = vec_step(a, lost, -1 / h);
    double most = medium->floor.spinning * medium->floor.g;
    return clamp(-rim / h, -most, most);
}
