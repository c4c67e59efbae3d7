#include "step/continuous/islands/movers.h"

static size_t place_among_movers(const crm_fixture_list *movers, carom_id id) {
    size_t low = 0;
    for (size_t high = movers->count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(movers->items[middle]->id <= id ? &low : &high) = middle;
    }
    return low;
}

uint32_t crm_mover_find(crm_island *island, const crm_fixture *fixture) {
    const crm_state *state = island->context->state;
    if (!fixture->def.motion) {
        return CRM_NOBODY;
    }
    size_t place = place_among_movers(&state->fixtures.movers, fixture->id);
    while (island->mover_of.count <= place) {
        if (!CRM_KEEP(island, island->mover_of, CRM_NOBODY)) {
            return CRM_NOBODY;
        }
    }
    uint32_t *known = &island->mover_of.items[place];
    if (*known < island->movers.count && island->movers.items[*known].fixture == fixture) {
        return *known;
    }
    crm_mover mover = {.fixture = fixture,
                       .course = crm_course_first(state, fixture),
                       .time = -1,
                       .arrival_time = -1};
    *known =
        CRM_KEEP(island, island->movers, mover) ? (uint32_t)island->movers.count - 1 : CRM_NOBODY;
    return *known;
}

const crm_course *crm_mover_present(crm_island *island, uint32_t mover) {
    crm_mover *own = &island->movers.items[mover];
    if (own->time != island->now) {
        own->time = island->now;
        own->present = crm_course_at(island->context->state, own->fixture, &own->course, own->time);
    }
    return &own->present;
}

const crm_leg *crm_mover_arrival(crm_island *island, uint32_t mover) {
    crm_mover *own = &island->movers.items[mover];
    if (own->arrival_time != island->now) {
        own->arrival_time = island->now;
        crm_course course = own->course;
        while (course.until < island->now) {
            course = crm_course_at(island->context->state, own->fixture, &course, course.until);
        }
        own->arrival = crm_leg_after(&course.leg, island->now - course.from);
    }
    return &own->arrival;
}

static void turn_steadily(const carom_motion *motion, crm_course *course, double spin) {
    double stop = spin > 0 ? motion->travel_max : motion->travel_min;
    double time = spin == 0 ? INFINITY : (stop - course->travel) / spin;
    bool stops = time > 0 && time < INFINITY;
    course->leg.spin = time > 0 ? spin : 0;
    course->leg.spin_rate = 0;
    course->until = stops ? course->from + time : INFINITY;
    course->stop = stops ? stop : NAN;
}

bool crm_mover_set_spin(crm_island *island, uint32_t mover, double spin) {
    crm_mover *own = &island->movers.items[mover];
    crm_course pushed = crm_course_with_spin(island->context->state, own->fixture,
                                             crm_mover_present(island, mover), spin);
    if (own->loaded) {
        turn_steadily(&own->fixture->motion, &pushed, spin);
    }
    own->course = pushed;
    own->time = own->arrival_time = -1;
    own->pushed = own->jolted = true;
    return pushed.leg.spin == spin;
}

double crm_mover_yield(crm_island *island, uint32_t mover, double mass, vec arm, vec normal,
                       double change) {
    if (mover == CRM_NOBODY) {
        return 1;
    }
    crm_mover *own = &island->movers.items[mover];
    const carom_motion *motion = &own->fixture->motion;
    if (motion->type != CAROM_MOTION_FLIPPER ||
        !crm_leg_moves(&crm_mover_present(island, mover)->leg)) {
        return 1;
    }
    double lever = vec_cross(arm, normal);
    double share = motion->inertia / (motion->inertia + mass * lever * lever);
    double spin = own->present.leg.spin - change * share * mass * lever / motion->inertia;
    return crm_mover_set_spin(island, mover, spin) ? share : 1;
}
