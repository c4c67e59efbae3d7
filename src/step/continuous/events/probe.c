#include "step/continuous/events/probe.h"

#include "geometry/exit.h"

/* Entering takes a gap under this, and leaving one several times as wide. So rounding cannot make
 * a circle flicker in and out, and a centre can be sensed by a line with no thickness. */
static double blur(const crm_probe *probe) {
    double size = vec_span(probe->flight.at) + probe->part->fixture->magnitude +
                  vec_span(probe->flight.v) * probe->state->settings.dt;
    if (probe->course) {
        const crm_leg *leg = &probe->course->leg;
        size += vec_span(leg->offset) + vec_span(leg->pivot) +
                vec_span(leg->velocity) * probe->state->settings.dt;
    }
    return 1e-12 * probe->r + 16 * DBL_EPSILON * size;
}

static double sensing_reach(const crm_probe *probe) {
    return probe->part->fixture->def.sensor == CAROM_SENSOR_CENTER ? 0 : probe->r;
}

static double sensing_growth(const crm_probe *probe) {
    return probe->part->fixture->def.sensor == CAROM_SENSOR_CENTER ? 0 : probe->growth;
}

static crm_impact find_entry(const crm_probe *probe, const crm_leg *leg) {
    const crm_fixture *fixture = probe->part->fixture;
    double reach = sensing_reach(probe) + blur(probe);
    if (crm_fixture_covers(
            fixture, leg ? crm_leg_to_local(leg, probe->flight.at) : probe->flight.at, reach)) {
        return (crm_impact){0, true};
    }
    crm_impact first = CRM_NO_IMPACT;
    for (uint32_t i = 0; i < fixture->part_count; i++) {
        crm_impact impact =
            crm_piece_impact_growing(&fixture->parts[i].piece, leg, &probe->flight, reach,
                                     sensing_growth(probe), lesser(probe->horizon, first.time));
        first = impact.time < first.time ? impact : first;
    }
    return first;
}

/* How long a centre that the fixture covers is sure to stay covered. */
static double time_covered(const crm_probe *probe, const crm_leg *leg, double time, double reach) {
    const crm_fixture *fixture = probe->part->fixture;
    crm_sighting seen = crm_sight(leg, &probe->flight, time, probe->horizon);
    double left = probe->horizon - time;
    double longest = 0;
    for (uint32_t i = 0; i < fixture->part_count; i++) {
        const crm_piece *piece = &fixture->parts[i].piece;
        if (crm_piece_nearest(piece, seen.flight.at).distance <= reach) {
            longest =
                greater(longest, crm_piece_stay_growing(piece, &seen, reach, sensing_growth(probe),
                                                        blur(probe), left));
        }
    }
    if (longest > 0) {
        return longest;
    }
    /* It is in the filling, and can leave only through the outline. */
    crm_flight flight = crm_flight_after(&probe->flight, time);
    crm_leg later = leg ? crm_leg_after(leg, time) : fixture->leg;
    double soonest = INFINITY;
    for (uint32_t i = 0; i < fixture->part_count; i++) {
        soonest =
            lesser(soonest,
                   crm_piece_impact_growing(&fixture->parts[i].piece, leg ? &later : NULL, &flight,
                                            reach - 4 * blur(probe), sensing_growth(probe), left)
                       .time);
    }
    return soonest;
}

/* The commonest case in a large sensor: the circle is in deeper than it can travel. */
static bool stays_deep(const crm_probe *probe) {
    const crm_fixture *fixture = probe->part->fixture;
    double speed = vec_span(probe->flight.v) + 0.5 * vec_span(probe->flight.a) * probe->horizon;
    crm_nearest nearest = fixture->part_count == 1
                              ? crm_piece_nearest(&probe->part->piece, probe->flight.at)
                              : crm_fixture_local_nearest(fixture, probe->flight.at);
    return nearest.distance + speed * probe->horizon < 0;
}

static crm_impact find_exit(const crm_probe *probe, const crm_leg *leg) {
    double time = 0;
    for (int advance = 0; advance < CRM_MOST_ADVANCES; advance++) {
        double reach = sensing_reach(probe) + sensing_growth(probe) * time + 16 * blur(probe);
        vec local = crm_sight(leg, &probe->flight, time, probe->horizon).flight.at;
        if (!crm_fixture_covers(probe->part->fixture, local, reach)) {
            return (crm_impact){time, true};
        }
        time += time_covered(probe, leg, time, reach);
        if (!(time <= probe->horizon)) {
            return CRM_NO_IMPACT;
        }
    }
    return (crm_impact){time, false};
}

static crm_impact search_leg(const crm_probe *probe, const crm_leg *leg) {
    switch (probe->goal) {
    case CRM_PROBE_HIT:
        return crm_piece_impact_growing(&probe->part->piece, leg, &probe->flight, probe->r,
                                        probe->growth, probe->horizon);
    case CRM_PROBE_ENTER:
        return find_entry(probe, leg);
    default:
        return find_exit(probe, leg);
    }
}

static crm_impact search_legs(const crm_probe *probe) {
    const crm_fixture *fixture = probe->part->fixture;
    if (!probe->course) {
        return search_leg(probe, fixture->posed ? &fixture->leg : NULL);
    }
    crm_course course = *probe->course;
    for (;;) {
        double elapsed = course.from - probe->course->from;
        double ends = course.until - probe->course->from;
        crm_probe stretch = *probe;
        stretch.flight = crm_flight_after(&probe->flight, elapsed);
        stretch.r += probe->growth * elapsed;
        stretch.horizon = lesser(probe->horizon, ends) - elapsed;
        crm_impact impact = search_leg(&stretch, &course.leg);
        if (impact.time < INFINITY || ends >= probe->horizon) {
            return (crm_impact){elapsed + impact.time, impact.found};
        }
        course = crm_course_at(probe->state, fixture, &course, course.until);
    }
}

crm_impact crm_probe_search(const crm_probe *probe) {
    if (probe->goal == CRM_PROBE_EXIT && !probe->course && !probe->part->fixture->posed &&
        stays_deep(probe)) {
        return CRM_NO_IMPACT;
    }
    vec period = crm_period(&probe->state->settings);
    crm_impact best = search_legs(probe);
    int images = crm_image_count(probe->part, period);
    for (int number = 1; number < images; number++) {
        crm_probe shifted = *probe;
        shifted.flight.at = crm_image_of(probe->flight.at, crm_image_at(number, period), period);
        crm_impact impact = search_legs(&shifted);
        if (probe->goal == CRM_PROBE_EXIT ? impact.time > best.time : impact.time < best.time) {
            best = impact;
        }
    }
    /* By the time it leaves one image, it may be in the next. */
    best.found &= probe->goal != CRM_PROBE_EXIT || images == 1 || best.time == 0;
    return best;
}
