#include "step/continuous/contacts/regimes.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/prepare.h"
#include "step/continuous/contacts/substep.h"
#include "step/continuous/events/touch.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"

/* Of sqrt(g r): a piled body this slow on a floor has stopped. */
#define STOPPED 1e-6

void crm_watch_fixtures(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    const crm_context *context = island->context;
    bool by_side = context->open && !box_holds(&context->kept, own->centre, own->skin);
    if (!own->by_fixtures && (own->parts.count || by_side || own->regime == CRM_SLIDING)) {
        own->by_fixtures = CRM_KEEP(island, island->solver.by_fixtures, body);
    }
    crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        parts[i].touch = crm_measure(island, parts[i].part, crm_present_leg(island, &parts[i]),
                                     crm_flight_now(island, body).at, crm_radius(island, body))
                             .touch;
    }
}

void crm_count_piled(crm_island *island, const crm_census *census) {
    crm_solver *solver = &island->solver;
    island->supported += census->flew;
    solver->piled += census->piled;
    solver->entered += census->piled;
    solver->masses += census->masses;
    solver->per_masses += census->per_masses;
    solver->radii += census->radii;
    solver->lightest = lesser(solver->lightest, census->lightest);
    solver->heaviest = greater(solver->heaviest, census->heaviest);
    solver->pile_pull = greater(solver->pile_pull, census->pull);
    solver->rates.speed = greater(solver->rates.speed, census->speed);
}

void crm_support_body(crm_island *island, uint32_t body, crm_regime regime) {
    uint8_t was = island->bodies.items[body].regime;
    if (was >= regime) {
        return;
    }
    crm_advance(island, body);
    crm_census census = CRM_EMPTY_CENSUS;
    crm_enter_regime(island, body, regime, &census);
    crm_count_piled(island, &census);
    crm_changed(island, body);
    if (regime == CRM_PILED) {
        CRM_KEEP(island, island->solver.joined, body);
    }
    if (regime == CRM_PILED && island->solver.laid_out) {
        crm_floats_hold(island, body);
    }
    if (was == CRM_FLYING) {
        crm_watch_fixtures(island, body);
    }
}

static void end_contact(crm_near_part *near) {
    near->touching = false;
    near->normal = near->tangent = near->rolling = near->offset = 0;
}

void crm_release_body(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    crm_solver *solver = &island->solver;
    crm_advance(island, body)->a = vec_scale(own->pull, island->context->field.drag.pull_in);
    crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        end_contact(&parts[i]);
    }
    if (solver->laid_out) {
        solver->before.items[body] = solver->velocity.items[body];
    }
    solver->piled -= own->regime == CRM_PILED;
    island->supported -= crm_is_supported(own);
    own->regime = CRM_FLYING;
    own->held = (vec){0, 0};
    own->support = (vec){0, 0};
    own->held_rim = 0;
    crm_changed(island, body);
}

static bool is_unloaded(const crm_island *island, uint32_t body, bool stopped) {
    const crm_body *own = &island->bodies.items[body];
    bool held = false;
    for (uint32_t i = 0; i < own->parts.count; i++) {
        held |= crm_parts_of(island, body)[i].touching;
    }
    for (uint32_t i = 0; i < own->neighbours.count && !held; i++) {
        uint32_t row = island->pairs.items[crm_neighbours_of(island, body)[i].pair].row;
        if (row != CRM_NOBODY) {
            const crm_block *block = &island->solver.blocks.items[row / CRM_LANES];
            uint32_t lane = row % CRM_LANES;
            float overlap = (block->offset[lane] - block->separation[lane]) * block->per_r[lane];
            held = (!stopped && block->normal_impulse[lane] > 0) ||
                   (block->moment[lane] > 0 && overlap > CRM_SLOP);
        }
    }
    return !held;
}

/* Whether a body has as good as stopped, where the floor alone can hold it. */
static bool lies_still(crm_island *island, uint32_t body) {
    const crm_body_medium *own = &island->media.items[body];
    crm_circle circle;
    crm_body_circle(island, body, &circle);
    double speed = vec_span(circle.v) + vec_span(circle.roll) + fabs(circle.spin) * circle.r;
    circle.v = circle.roll = (vec){0, 0};
    circle.spin = 0;
    return speed * speed < STOPPED * STOPPED * own->medium.floor.g * circle.r &&
           crm_stays_put(&own->medium, &circle);
}

/* The floor can keep a load between two bodies that have stopped, for as long as they lie there. */
static bool has_stopped(crm_island *island, uint32_t body) {
    bool still = lies_still(island, body);
    for (uint32_t i = 0; still && i < island->bodies.items[body].neighbours.count; i++) {
        uint32_t other = crm_neighbours_of(island, body)[i].other;
        still = island->bodies.items[other].regime != CRM_PILED || lies_still(island, other);
    }
    return still;
}

void crm_release_unloaded(crm_island *island) {
    for (uint32_t body = 0; body < island->bodies.count && island->stalls_left > 0; body++) {
        const crm_body *own = &island->bodies.items[body];
        bool stopped = own->regime == CRM_PILED && has_stopped(island, body);
        if (own->regime != CRM_PILED || !is_unloaded(island, body, stopped)) {
            continue;
        }
        if (stopped) {
            crm_advance(island, body)->v = island->media.items[body].roll = (vec){0, 0};
        }
        for (uint32_t i = 0; i < own->neighbours.count; i++) {
            crm_row_remove(island, &island->pairs.items[crm_neighbours_of(island, body)[i].pair]);
        }
        crm_release_body(island, body);
        CRM_KEEP(island, island->solver.joined, body);
        CRM_KEEP(island, island->released, body);
    }
}

void crm_let_pass(crm_island *island, uint32_t body, uint32_t part) {
    crm_body *own = &island->bodies.items[body];
    crm_near_part *parts = crm_parts_of(island, body);
    if (crm_is_passing(island, body, parts[part].part->fixture)) {
        return;
    }
    for (uint32_t i = 0; i < own->parts.count; i++) {
        if (parts[i].part->fixture == parts[part].part->fixture) {
            end_contact(&parts[i]);
        }
    }
    parts[part].passing = true;
    own->passing++;
}

void crm_catch_part_overlaps(crm_island *island, uint32_t body) {
    double r = crm_radius(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        crm_near_part *near = &crm_parts_of(island, body)[i];
        if (near->touching || !crm_is_solid(island, body, near)) {
            continue;
        }
        const crm_leg *leg = crm_present_leg(island, near);
        crm_touch touch =
            crm_measure(island, near->part, leg, crm_flight_now(island, body).at, r).touch;
        if (touch.gap >= -CRM_SLOP * r) {
            continue;
        }
        if (crm_gate_is_open(near->part->fixture, leg, touch.normal)) {
            crm_let_pass(island, body, i);
            continue;
        }
        near->touching = true;
        near->offset = -touch.gap;
        crm_support_body(island, body, CRM_SLIDING);
    }
}

void crm_catch_circle_overlap(crm_island *island, uint32_t a, uint32_t b) {
    vec apart =
        crm_island_offset(island, crm_flight_now(island, a).at, crm_flight_now(island, b).at);
    double r_a = crm_radius(island, a), r_b = crm_radius(island, b);
    double reach = r_a + r_b - CRM_SLOP * lesser(r_a, r_b);
    if (vec_dot(apart, apart) < reach * reach &&
        crm_bodies_action(island, a, b) == CAROM_TOUCH_BOUNCE) {
        crm_support_body(island, a, CRM_PILED);
        crm_support_body(island, b, CRM_PILED);
    }
}
