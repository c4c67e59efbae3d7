#include "step/continuous/contacts/substep.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/hinges.h"
#include "step/continuous/contacts/pile.h"
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/contacts/sliding.h"
#include "step/continuous/events/fixture_rules.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/events/predict_many.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"

/* Loads, in weights. A pile's forces lag behind it, so substeps allow for three weights for each of
 * its bodies, between the first two of these. A deep pile raises the second to the third for each
 * layer. Past the last, a load no longer shortens them. */
#define LONE_LOAD 46
#define PILE_LOAD 128
#define LAYER_LOAD 5
#define MOST_LOAD 16000
/* The most that a mixture of masses multiplies the first two by. */
#define MIXED_LOAD 16
#define WIDEST_MASSES 256
/* Squared radii: an overlap times what it gains in a substep. So deep ones deepen slowly. */
#define MOST_SINKING (0.05 * CRM_DEEP * CRM_DEEP)
/* Steps. An island that asks for a shorter substep could never finish. */
#define HOPELESS 0x1p-44

enum {
    /* For substeps shorter than the last ones would be: see `work` in solver.h. */
    MOST_WORK = 1 << 22,
    LAST_SUBSTEPS = 2048,
    SUBSTEP_WORK = 16,
    COLLAPSE_WORK = 1 << 13 /* rows that collapses may solve in a substep */
};

/* The substep at which a spring sinks by so many radii under a load. */
static double length_for_load(double load, double sag) {
    return 2 * CRM_PI * CRM_HERTZ * sqrt(sag / load);
}

/* Once an island has spent its work, speed no longer shortens its substeps past this. */
static double shortest_length(const crm_island *island) {
    bool spent = island->solver.work > MOST_WORK || island->stalls_left < 0;
    return island->context->dt * (spent ? 1.0 / LAST_SUBSTEPS : HOPELESS);
}

static double wanted_length(crm_island *island) {
    crm_solver *solver = &island->solver;
    double pull = greater(solver->rates.acceleration, solver->piled ? solver->pile_pull : 0);
    solver->characteristic = sqrt(crm_characteristic_square(pull, 1, island->context->dt));
    double weights =
        clamp(3.0 * solver->piled, LONE_LOAD, greater(PILE_LOAD, LAYER_LOAD * solver->layers));
    if (solver->piled) {
        /* Light bodies must be ready for heavy ones, which they bear only now and then. */
        weights *= lesser(solver->masses * solver->per_masses / (solver->entered * solver->entered),
                          MIXED_LOAD);
    }
    double gentle = lesser(0.5 * island->context->dt, length_for_load(weights * pull, CRM_SAG));
    /* The step has a whole number of substeps anyway, so the springs may as well suit those. */
    gentle = island->context->dt / ceil(island->context->dt / gentle) * (1 + 1e-9);
    double deep = solver->laid_out ? greater(solver->overlap / CRM_DEEP, 1) : 1;
    double loaded =
        lesser(length_for_load(solver->rates.load, CRM_PEAK_SAG), gentle / (deep * deep));
    if (solver->laid_out && solver->substep > 1) {
        /* A spring that is stiffened where it lies gains energy, and asks to be stiffer still. So
         * that may go only as fast as contacts sink, or as a body falls. */
        double sinking = solver->rates.sinking / greater(solver->overlap, CRM_SAG);
        loaded = greater(loaded / (deep * deep * deep * deep),
                         solver->wanted /
                             (1 + (sinking / CRM_SAG + solver->characteristic) * solver->wanted));
    }
    loaded = lesser(loaded, MOST_SINKING / solver->rates.sinking);
    /* A light body between heavy ones bears far more than its own weights. */
    double most = MOST_LOAD * clamp(0.5 * solver->heaviest / solver->lightest, 1, WIDEST_MASSES);
    double stiffest = lesser(
        gentle,
        length_for_load(most * crm_characteristic_square(pull, 1, island->context->dt), CRM_SAG));
    solver->overloaded = loaded < stiffest;
    double length = lesser(greater(loaded, stiffest), CRM_TRAVEL / solver->rates.speed);
    double shortest = shortest_length(island);
    solver->unbounded = !(length >= shortest);
    solver->work += solver->unbounded ? MOST_WORK : 0;
    shortest = shortest_length(island);
    island->counts.limited_steps |= solver->unbounded;
    return greater(solver->laid_out ? lesser(length, CRM_MOST_GROWTH * solver->wanted) : length,
                   shortest);
}

/* Adds what a body by fixtures asks of the coming substep. */
static void add_rates(crm_island *island, uint32_t body) {
    const crm_body *own = &island->bodies.items[body];
    crm_rates *rates = &island->solver.rates;
    vec v = crm_trajectory_of(island, body)->flight.v;
    double r = crm_radius(island, body);
    if (own->regime == CRM_SLIDING) {
        rates->speed = greater(rates->speed, crm_own_rate(v, r));
        rates->acceleration = greater(rates->acceleration, crm_weight(island, body) / r);
    }
    crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        crm_near_part *near = &parts[i];
        if (near->sensor || near->touch.gap > r) {
            continue;
        }
        const crm_leg *leg = crm_present_leg(island, near);
        vec surface = {0, 0};
        if (leg) {
            vec at = island->trajectories.items[body].flight.at;
            vec arm = vec_sub(crm_part_image(near->part, at, island->context->period),
                              vec_add(leg->pivot, leg->offset));
            double turning = (leg->spin * leg->spin + fabs(leg->spin_rate)) * vec_length(arm);
            rates->acceleration =
                greater(rates->acceleration, (turning + crm_leg_most_acceleration(leg)) / r);
            /* An oscillation gets as many radians in a substep as a body gets radii. */
            rates->speed = greater(rates->speed, leg->frequency);
            surface = vec_step(leg->velocity, vec_left(arm), leg->spin);
        }
        vec relative = vec_sub(v, surface);
        if (vec_dot(relative, relative) > rates->speed * rates->speed * r * r) {
            rates->speed = vec_length(relative) / r;
        }
    }
}

/* A bound on how far a body moves past a part in a substep. `v` is relative to the part. */
static double travel_past(const crm_island *island, uint32_t body, const crm_leg *leg, vec v,
                          double h) {
    double turning = leg ? fabs(leg->spin) * crm_radius(island, body) : 0;
    return 2 * h * (vec_span(v) + fabs(crm_growth(island, body)) + turning);
}

static vec velocity_past(const crm_island *island, const crm_near_part *near, const crm_leg *leg,
                         const crm_flight *flight) {
    return leg ? vec_sub(flight->v, crm_leg_velocity(leg, crm_part_image(near->part, flight->at,
                                                                         island->context->period)))
               : flight->v;
}

static bool may_cross(const crm_island *island, uint32_t body, const crm_near_part *near,
                      const crm_leg *leg, double h) {
    const crm_fixture *fixture = near->part->fixture;
    const crm_flight *flight = &island->trajectories.items[body].flight;
    double r = crm_radius(island, body);
    vec at = crm_part_image(near->part, flight->at, island->context->period);
    double out = crm_fixture_local_nearest(fixture, crm_leg_to_local(leg ? leg : &fixture->leg, at))
                     .distance -
                 (fixture->def.sensor == CAROM_SENSOR_CENTER ? 0 : r);
    return (near->sensed ? -out : out) <
           travel_past(island, body, leg, velocity_past(island, near, leg, flight), h) +
               CRM_CONTACT_GAP * r;
}

static bool may_hit(const crm_island *island, uint32_t body, const crm_near_part *near,
                    const crm_leg *leg, double h) {
    vec v = velocity_past(island, near, leg, &island->trajectories.items[body].flight);
    double speed = near->touching ? greater(-vec_dot(v, near->touch.normal), 0) : vec_span(v);
    return speed * speed > crm_impact_threshold(island, body, near->normal) &&
           near->touch.gap <
               travel_past(island, body, leg, v, h) + CRM_SLOP * crm_radius(island, body);
}

/* Whether a piled body may meet a fixture or a side in the coming substep, in more than a touch. */
static bool needs_events(crm_island *island, uint32_t body, double h) {
    const crm_body *own = &island->bodies.items[body];
    const crm_flight *flight = &crm_trajectory_of(island, body)->flight;
    if (own->passing ||
        (island->context->open && !box_holds(&island->context->kept, flight->at, 0))) {
        return true;
    }
    const crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        const crm_near_part *near = &parts[i];
        const crm_leg *leg = crm_present_leg(island, near);
        if (!leg && !near->sensor && near->touch.gap > crm_radius(island, body)) {
            continue;
        }
        if ((near->touching && crm_then_is_due(island, body, near)) ||
            (near->sensor ? may_cross(island, body, near, leg, h)
                          : may_hit(island, body, near, leg, h))) {
            return true;
        }
    }
    return false;
}

static void predict_supported(crm_island *island) {
    crm_solver *solver = &island->solver;
    island->mark++;
    for (size_t i = 0; i < solver->by_fixtures.count; i++) {
        uint32_t body = solver->by_fixtures.items[i];
        uint8_t regime = island->bodies.items[body].regime;
        if (regime == CRM_SLIDING ||
            (regime == CRM_PILED && needs_events(island, body, solver->end - solver->start))) {
            crm_predict_once(island, body);
        }
    }
    for (size_t i = 0; i < solver->joined.count; i++) {
        crm_predict_once(island, solver->joined.items[i]);
    }
    for (uint32_t body = 0; island->context->grows && body < island->bodies.count; body++) {
        if (crm_growth(island, body) != 0 && island->bodies.items[body].regime == CRM_PILED) {
            crm_predict_once(island, body);
        }
    }
    for (size_t i = 0; island->context->features & CRM_USES_SENSE && i < island->pairs.count; i++) {
        crm_body_pair pair = island->pairs.items[i];
        if (pair.sensed) {
            crm_predict_once(island,
                             island->bodies.items[pair.a].regime == CRM_PILED ? pair.a : pair.b);
        }
    }
    if (solver->laid_out) {
        crm_predict_closing(island);
    }
}

static void renew_skins(crm_island *island) {
    uint8_t *outside = island->solver.outside.items;
    size_t count = island->bodies.count;
    for (size_t body = 0; (body = crm_next_flag(outside, body, count)) < count; body++) {
        outside[body] = 0;
        if (island->bodies.items[body].regime == CRM_PILED) {
            crm_skin_renew(island, (uint32_t)body);
        }
    }
}

/* A start, a stop and a press each end a substep. */
static double next_boundary(crm_island *island) {
    double boundary = island->until;
    for (uint32_t mover = 0; mover < island->movers.count; mover++) {
        const crm_course *course = crm_mover_present(island, mover);
        /* A sprung hinge goes smoothly from leg to leg. */
        if (island->movers.items[mover].fixture->motion.type != CAROM_MOTION_HINGE ||
            !isnan(course->stop)) {
            boundary = lesser(boundary, course->until);
        }
    }
    /* A flipper that rattles on its stop has legs without end. */
    return lesser(greater(boundary, island->now + shortest_length(island)), island->until);
}

void crm_substep_begin(crm_island *island) {
    crm_solver *solver = &island->solver;
    solver->start = island->now;
    if (solver->substep++ && solver->wanted * LAST_SUBSTEPS < island->context->dt) {
        solver->work += SUBSTEP_WORK + (int64_t)(island->bodies.count + island->pairs.count) / 2 +
                        island->effort;
    }
    island->effort = 0;
    solver->running = true;
    island->collapse_work = solver->work > MOST_WORK || island->large_pile ? 0
                            : island->collapse_work > COLLAPSE_WORK        ? island->collapse_work
                                                                           : COLLAPSE_WORK;
    if (solver->laid_out) {
        renew_skins(island);
    }
    if (island->context->features & CRM_USES_HINGES) {
        crm_load_hinges(island);
    }
    for (size_t i = 0; i < solver->by_fixtures.count; i++) {
        if (crm_is_supported(&island->bodies.items[solver->by_fixtures.items[i]])) {
            add_rates(island, solver->by_fixtures.items[i]);
        }
    }
    for (uint32_t body = 0; island->context->grows && body < island->bodies.count; body++) {
        if (crm_is_supported(&island->bodies.items[body])) {
            /* Springs take a substep's growth, so it may be no more than they sag. */
            double rate = fabs(crm_growth(island, body)) / crm_radius(island, body);
            solver->rates.speed = greater(solver->rates.speed, rate * (2 * CRM_TRAVEL / CRM_SAG));
        }
    }
    if (solver->piled && !solver->laid_out) {
        solver->wanted = wanted_length(island);
        solver->end = solver->start + solver->wanted;
        crm_pile_open(island, island->context->state->contacts.items);
    }
    if (island->failed) {
        return;
    }
    solver->wanted = wanted_length(island);
    double boundary = next_boundary(island);
    double substeps = ceil((boundary - island->now) / solver->wanted);
    solver->end = substeps > 1 ? island->now + (boundary - island->now) / substeps : boundary;
    /* A substep too short for the clock to show must still bring the step nearer to its end. */
    solver->end = lesser(greater(solver->end, island->now * (1 + 2 * DBL_EPSILON)), boundary);
    solver->rates = (crm_rates){0};
    predict_supported(island);
}

bool crm_substep_cut(crm_island *island, double speed) {
    crm_solver *solver = &island->solver;
    if (solver->running &&
        (speed * solver->wanted <= 2 * CRM_TRAVEL || solver->wanted <= shortest_length(island))) {
        return false;
    }
    solver->rates.speed = greater(solver->rates.speed, speed);
    solver->end = island->now;
    solver->cut = solver->running;
    return solver->cut;
}

static void drop_rows(crm_island *island) {
    for (size_t i = 0; i < island->pairs.count; i++) {
        island->pairs.items[i].row = CRM_NOBODY;
    }
    island->solver.laid_out = false;
    island->solver.joined.count = 0;
}

static void finish_hinges(crm_island *island, double h) {
    crm_solver *solver = &island->solver;
    crm_turn_hinges(island, h);
    for (size_t i = 0; i < solver->on_hinges.count; i++) {
        crm_placed placed = solver->on_hinges.items[i];
        if (island->bodies.items[placed.body].regime == CRM_PILED) {
            crm_pile_relax_body(island, placed);
        } else {
            crm_slide_relax(island, placed);
        }
    }
    solver->reading += solver->piled > 0;
}

void crm_substep_finish(crm_island *island) {
    crm_solver *solver = &island->solver;
    solver->running = false;
    double h = solver->end - solver->start;
    solver->on_hinges.count = 0;
    bool solved = !solver->piled || crm_pile_solve(island);
    /* Piled bodies are now read as of here. */
    solver->start = solver->end;
    for (size_t i = 0; i < solver->by_fixtures.count && !island->failed; i++) {
        if (island->bodies.items[solver->by_fixtures.items[i]].regime == CRM_SLIDING) {
            crm_slide(island, solver->by_fixtures.items[i]);
        }
    }
    if (island->context->features & CRM_USES_HINGES && !island->failed) {
        finish_hinges(island, solved ? h : 0);
    }
    if (solver->piled && h > 0 && !island->failed && island->context->features & CRM_USES_FLOOR) {
        crm_release_unloaded(island);
    }
    if (solver->laid_out && !solver->piled) {
        drop_rows(island);
    }
    size_t kept = 0;
    for (size_t i = 0; i < solver->by_fixtures.count; i++) {
        uint32_t body = solver->by_fixtures.items[kept] = solver->by_fixtures.items[i];
        crm_body *own = &island->bodies.items[body];
        own->by_fixtures = crm_is_supported(own);
        kept += own->by_fixtures;
    }
    solver->by_fixtures.count = kept;
}
