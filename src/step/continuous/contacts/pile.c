#include "step/continuous/contacts/pile.h"

#include "step/continuous/contacts/depth.h"
#include "step/continuous/contacts/fixtures.h"
#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/hinges.h"
#include "step/continuous/contacts/layout.h"
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/contacts/sole_part.h"
#include "step/continuous/islands/movers.h"

#include <string.h>

/* Of the springs. It sets how fast a contact's force is forgotten, which is what damps a pile's
 * slowest vibrations; far more or less leaves them ringing. */
#define DAMPING_RATIO 5
/* Of the length wanted. A shorter substep is too short to learn the forces from. */
#define SHORTEST_SOLVED 0.4

enum {
    /* Of position correction: the least, and how many more for an offset of a radius. */
    CORRECTIONS = 2,
    DEEP_CORRECTIONS = 14
};

#define EACH_PILED_BY_FIXTURES(island, body)                                                       \
    for (uint32_t *at_ = (island)->solver.by_fixtures.items, (body) = 0;                           \
         at_ != (island)->solver.by_fixtures.items + (island)->solver.by_fixtures.count; at_++)    \
        if ((body) = *at_, (island)->bodies.items[body].regime == CRM_PILED)

static void take_rates(crm_island *island, crm_extremes most) {
    crm_solver *solver = &island->solver;
    double dt = island->context->dt;
    solver->rates.speed = greater(solver->rates.speed, sqrt((double)most.speed_squared) / dt);
    solver->rates.load = greater(solver->rates.load, most.impulse / (dt * solver->warm_length));
    solver->rates.sinking = greater(solver->rates.sinking, most.sinking / dt);
    solver->overlap = most.overlap;
}

/* `share` is the part of the rows' impulses that has acted. */
static void add_virial(crm_island *island, const crm_extremes *found, double share) {
    const crm_solver *solver = &island->solver;
    double sum = 0;
    for (int lane = 0; lane < CRM_LANES; lane++) {
        sum += found->virial[lane];
    }
    island->counts.virial +=
        sum * share * solver->speed_unit * solver->unit / solver->per_mass_unit;
}

static void start_rows(crm_island *island, const crm_cached_contact *contacts) {
    crm_rows_lay_out(island, contacts);
    if (island->failed) {
        return;
    }
    EACH_PILED_BY_FIXTURES(island, body) {
        crm_floats_hold(island, body);
    }
    crm_iteration start = {.pass = CRM_PASS_START};
    take_rates(island, crm_rows_iterate(island, &start));
}

void crm_pile_open(crm_island *island, const crm_cached_contact *contacts) {
    island->solver.warm_length = island->solver.wanted;
    crm_floats_open(island);
    if (!island->failed) {
        island->solver.layers = crm_pile_layers(island);
        start_rows(island, contacts);
    }
}

static void update(crm_island *island) {
    crm_solver *solver = &island->solver;
    for (uint32_t body = 0; island->context->grows && body < island->bodies.count; body++) {
        if (crm_growth(island, body) == 0 || island->bodies.items[body].regime == CRM_GONE) {
            continue;
        }
        if (island->bodies.items[body].regime == CRM_PILED) {
            crm_advance(island, body);
        }
        crm_mark_stale(island, body);
    }
    if (!solver->laid_out) {
        crm_pile_open(island, NULL);
        return;
    }
    if (!crm_rows_update(island) && !island->failed) {
        memcpy(solver->before.items, solver->velocity.items, island->bodies.count * sizeof(crm_f4));
        start_rows(island, solver->cached.items);
    }
}

static vec shift_of(const crm_solver *solver, uint32_t body) {
    crm_f4 shift = solver->shift.items[body];
    return (vec){shift[0] * solver->unit, shift[1] * solver->unit};
}

static crm_f4 in_units(vec value, double unit) {
    return (crm_f4){(float)(value.x / unit), (float)(value.y / unit), 0, 0};
}

static bool fixtures_have_offsets(const crm_island *island) {
    EACH_PILED_BY_FIXTURES(island, body) {
        for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
            if (crm_parts_of(island, body)[i].offset > 0) {
                return true;
            }
        }
    }
    return false;
}

/* Overlap from growth or placing goes by position alone, and so gives no speed. */
static void correct_positions(crm_island *island, double h) {
    crm_solver *solver = &island->solver;
    double share = crm_correction_share(island, solver->pile_pull, h);
    double omega = 2 * CRM_PI * CRM_HERTZ / solver->wanted;
    crm_iteration iteration = {
        .pass = CRM_PASS_CORRECT,
        .bias_rate = (float)share,
        .compliance = (float)(1 / (omega * omega * solver->warm_length * island->context->dt))};
    memset(solver->shift.items, 0, solver->shift.count * sizeof(crm_f4));
    vec gravity = island->context->field.gravity;
    if (!vec_is_zero(gravity)) {
        iteration.up[0] = (float)(-gravity.x / vec_length(gravity));
        iteration.up[1] = (float)(-gravity.y / vec_length(gravity));
    }
    for (int left = CORRECTIONS + (int)(DEEP_CORRECTIONS * lesser(solver->offset, 1)); left--;) {
        crm_rows_iterate(island, &iteration);
        EACH_PILED_BY_FIXTURES(island, body) {
            solver->shift.items[body] = in_units(
                crm_fixtures_correct(island, body, shift_of(solver, body), share), solver->unit);
        }
    }
    for (size_t body = 0; body < island->bodies.count; body++) {
        crm_f4 *shift = &solver->shift.items[body];
        float radii = sqrtf(((*shift)[0] * (*shift)[0] + (*shift)[1] * (*shift)[1]) *
                            solver->skins.items[body][3]);
        *shift *= radii > (float)CRM_TRAVEL ? (float)CRM_TRAVEL / radii : 1;
        solver->place.items[body] += *shift;
    }
    EACH_PILED_BY_FIXTURES(island, body) {
        crm_fixtures_absorb(island, body, shift_of(solver, body));
    }
    iteration.pass = CRM_PASS_ABSORB;
    solver->offset = crm_rows_iterate(island, &iteration).offset;
}

/* A body's motion without what fixtures have added to it in this substep. */
static crm_motion_state free_motion(const crm_island *island, uint32_t body, double h, vec *v) {
    const crm_body *own = &island->bodies.items[body];
    double rim = 0;
    *v = crm_float_velocity(island, body, &rim);
    return (crm_motion_state){vec_step(*v, own->held, -h), rim - own->held_rim * h};
}

static void set_motion(crm_island *island, uint32_t body, crm_motion_state motion) {
    crm_solver *solver = &island->solver;
    const crm_origin *origin = &solver->origins.items[body];
    double per_unit = solver->per_speed_unit;
    solver->velocity.items[body] = (crm_f4){(float)((motion.v.x - origin->v.x) * per_unit),
                                            (float)((motion.v.y - origin->v.y) * per_unit),
                                            (float)((motion.rim - origin->rim) * per_unit), 0};
}

static void place_by_fixtures(crm_island *island, double h) {
    EACH_PILED_BY_FIXTURES(island, body) {
        crm_body *own = &island->bodies.items[body];
        vec v;
        crm_motion_state free = free_motion(island, body, h, &v);
        vec at = crm_float_place(&island->solver, body);
        crm_near_part *sole = crm_sole_part(island, own);
        crm_motion_state placed = sole ? crm_sole_place(island, body, sole, at, v, free, h)
                                       : crm_fixtures_place(island, body, at, v, free, h, h);
        own->held = vec_scale(vec_sub(placed.v, free.v), 1 / h);
        own->held_rim = (placed.rim - free.rim) / h;
        set_motion(island, body, placed);
    }
}

void crm_pile_relax_body(crm_island *island, crm_placed placed) {
    crm_fixtures_relax(island, placed.body, placed.at, &placed.free, placed.h);
    set_motion(island, placed.body, placed.free);
}

static void relax_by_fixtures(crm_island *island, double h) {
    const bool hinged = island->context->features & CRM_USES_HINGES;
    EACH_PILED_BY_FIXTURES(island, body) {
        vec v;
        crm_placed placed = {body, crm_float_place(&island->solver, body),
                             free_motion(island, body, h, &v), h};
        crm_near_part *sole = crm_sole_part(island, &island->bodies.items[body]);
        if (sole) {
            set_motion(island, body,
                       crm_sole_relax(island, body, sole, placed.at, placed.free, 1 / h));
        } else if (!hinged || !crm_waits_for_hinge(island, placed)) {
            crm_pile_relax_body(island, placed);
        }
    }
}

static double pressing_force(const crm_body *own, const crm_near_part *near) {
    bool presses =
        near->mover != CRM_NOBODY && vec_dot(near->touch.normal, near->touch.surface) > 0;
    return presses && near->part->fixture->motion.type != CAROM_MOTION_HINGE
               ? own->mass * near->normal
               : 0;
}

/* A pile that a moving fixture presses against another can give no more, so the fixture goes
 * through the bodies that it presses hardest. */
static void crush(crm_island *island) {
    const crm_fixture *press = NULL;
    double hardest = 0, backing = 0;
    EACH_PILED_BY_FIXTURES(island, body) {
        const crm_body *own = &island->bodies.items[body];
        for (const crm_near_part *near = crm_parts_of(island, body);
             near < crm_parts_of(island, body) + own->parts.count; near++) {
            press = pressing_force(own, near) > hardest ? near->part->fixture : press;
            hardest = greater(hardest, pressing_force(own, near));
        }
    }
    EACH_PILED_BY_FIXTURES(island, body) {
        const crm_body *own = &island->bodies.items[body];
        for (const crm_near_part *near = crm_parts_of(island, body);
             near < crm_parts_of(island, body) + own->parts.count; near++) {
            backing += near->part->fixture == press ? 0 : own->mass * near->normal;
        }
    }
    EACH_PILED_BY_FIXTURES(island, body) {
        const crm_body *own = &island->bodies.items[body];
        for (uint32_t i = 0; press && backing > 0.5 * hardest && i < own->parts.count; i++) {
            if (pressing_force(own, &crm_parts_of(island, body)[i]) > 0.5 * hardest) {
                crm_let_pass(island, body, i);
            }
        }
    }
}

/* Keeps the forces as they are, and only keeps the bodies out of the fixtures. */
static void drift(crm_island *island, double h) {
    crm_solver *solver = &island->solver;
    float steps = (float)(h / island->context->dt);
    crm_floats_drift(island, steps, (float)lesser(h / solver->warm_length, 4 * CRM_MOST_GROWTH));
    crm_floats_move(island, steps);
    solver->reading++;
    EACH_PILED_BY_FIXTURES(island, body) {
        crm_near_part *parts = crm_parts_of(island, body);
        for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
            parts[i].touch = crm_measure(island, parts[i].part, crm_present_leg(island, &parts[i]),
                                         crm_float_place(solver, body), crm_radius(island, body))
                                 .touch;
        }
        vec shift = crm_fixtures_correct(island, body, (vec){0, 0}, 0);
        solver->place.items[body] += in_units(shift, solver->unit);
        crm_fixtures_absorb(island, body, shift);
    }
    crm_iteration measure = {.pass = CRM_PASS_MEASURE};
    crm_extremes found = crm_rows_iterate(island, &measure);
    take_rates(island, found);
    add_virial(island, &found, h / solver->warm_length);
}

/* A warm start repeats a load, but must not repeat a blow. A line search along all the last
 * impulses tells them apart. */
static double warm_share(crm_island *island, const crm_iteration *iteration, double h) {
    vec impulse = {0, 0};
    double work = 0;
    bool driven = island->movers.count || island->context->features & CRM_USES_BELTS;
    EACH_PILED_BY_FIXTURES(island, body) {
        const crm_body *own = &island->bodies.items[body];
        const crm_near_part *parts = crm_parts_of(island, body);
        impulse = vec_step(impulse, own->held, own->mass * h);
        for (uint32_t i = 0; driven && i < own->parts.count; i++) {
            if (parts[i].touching) {
                double spin = parts[i].mover == CRM_NOBODY
                                  ? 0
                                  : crm_mover_arrival(island, parts[i].mover)->spin;
                vec force =
                    vec_turn((vec){parts[i].normal, parts[i].tangent}, parts[i].touch.normal);
                work += own->mass * h *
                        (vec_dot(force, parts[i].touch.surface) +
                         parts[i].rolling * spin * crm_radius(island, body));
            }
        }
    }
    double share = crm_floats_warm_share(island, iteration->h, iteration->warm, impulse, work);
    /* Forces from a far shorter substep, as when the bound on work is reached, were blows. */
    share = lesser(share, 4 * CRM_MOST_GROWTH / iteration->warm);
    for (size_t i = 0; share < 1 && i < island->solver.by_fixtures.count; i++) {
        crm_body *own = &island->bodies.items[island->solver.by_fixtures.items[i]];
        if (own->regime == CRM_PILED) {
            own->held = vec_scale(own->held, share);
            own->held_rim *= share;
        }
    }
    return share;
}

static void set_springs(const crm_island *island, crm_iteration *iteration) {
    const crm_solver *solver = &island->solver;
    double dt = island->context->dt, h = iteration->h;
    double omega = 2 * CRM_PI * CRM_HERTZ * dt / solver->wanted;
    double usual = 2 * DAMPING_RATIO + h * omega;
    /* A stiff spring is damped more, so that it parts its bodies no faster than they fall or move
     * already. Or one that is stiffened where it lies would throw them. It yields to a crush. */
    double fastest = 0.5 * solver->characteristic + 2 * solver->agitation;
    double damped = greater(omega * CRM_DEEP / (fastest * dt), usual);
    double stiffness = h * omega * (solver->overlap > 0.5 * CRM_CRUSHED ? usual : damped);
    iteration->bias_rate = (float)(omega / damped);
    iteration->mass_scale = (float)(stiffness / (1 + stiffness));
    iteration->impulse_scale = (float)(1 / (1 + stiffness));
}

bool crm_pile_solve(crm_island *island) {
    crm_solver *solver = &island->solver;
    double h = solver->end - solver->start;
    update(island);
    if (island->failed) {
        return false;
    }
    if (island->context->varied && h > 0) {
        crm_floats_take_media(island, h);
    }
    if (h < SHORTEST_SOLVED * solver->wanted) {
        drift(island, h);
        return false;
    }
    if (solver->offset > 0 || fixtures_have_offsets(island)) {
        correct_positions(island, h);
    }
    crm_iteration iteration = {.pass = CRM_PASS_SOFT,
                               .h = (float)(h / island->context->dt),
                               .warm = (float)(h / solver->warm_length)};
    iteration.per_h = 1 / iteration.h;
    iteration.warm *= (float)warm_share(island, &iteration, h);
    set_springs(island, &iteration);
    solver->warm_length = h;
    crm_floats_accelerate(island, iteration.h, iteration.warm);
    crm_rows_iterate(island, &iteration);
    place_by_fixtures(island, h);
    double fastest = crm_floats_move(island, iteration.h);
    solver->rates.speed = greater(solver->rates.speed, 0.5 * fastest);
    iteration.pass = CRM_PASS_RELAX;
    crm_extremes found = crm_rows_iterate(island, &iteration);
    take_rates(island, found);
    add_virial(island, &found, 1);
    relax_by_fixtures(island, h);
    if (solver->overlap > CRM_CRUSHED && solver->overloaded) {
        crush(island);
    }
    /* Circles that grow on when they are jammed can only overlap. */
    island->counts.limited_steps |=
        island->context->grows && solver->overloaded && solver->overlap > 2 * CRM_DEEP;
    solver->reading++;
    return true;
}
