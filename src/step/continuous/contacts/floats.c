#include "step/continuous/contacts/floats.h"

/* Keeps the product of two masses within a float. */
#define MASS_RANGE 1e18
/* Radii a step. Keeps the square of a speed within a float; no substep could follow more. */
#define SPEED_RANGE 1e14
/* The share of a speed that drag may take before its force is worked out anew. */
#define STEADY_DECAY (1.0 / 64)

static crm_f4 floats_of(vec v, double rim, double per_unit) {
    return (crm_f4){(float)(v.x * per_unit), (float)(v.y * per_unit), (float)(rim * per_unit), 0};
}

static inline void set_skin(crm_island *island, uint32_t body) {
    crm_solver *solver = &island->solver;
    const crm_body *own = &island->bodies.items[body];
    if (own->regime != CRM_PILED) {
        solver->skins.items[body] = (crm_f4){0, 0, INFINITY, 0};
        return;
    }
    double per_unit = solver->per_unit;
    double skin = own->skin * per_unit, r = crm_radius(island, body) * per_unit;
    if (island->context->grows) {
        double growing = greater(crm_growth(island, body), 0) * 2 * solver->wanted;
        skin = greater((crm_skin_reach(island, body) - growing) * per_unit - r, 0);
    }
    solver->skins.items[body] =
        floats_of(vec_sub(own->centre, solver->origins.items[body].at), 0, per_unit) +
        (crm_f4){0, 0, (float)(skin * skin), (float)(1 / (r * r))};
}

void crm_floats_set_skin(crm_island *island, uint32_t body) {
    set_skin(island, body);
}

/* Writes a body as of the substep's start. The first time, its place there becomes its origin. */
static inline __attribute__((always_inline)) void write_body(crm_island *island, uint32_t body,
                                                             bool first) {
    crm_solver *solver = &island->solver;
    double lag = solver->start - island->trajectories.items[body].since;
    crm_flight flight = island->trajectories.items[body].flight;
    if (lag != 0) {
        flight = crm_flight_after(&flight, lag);
    }
    crm_body *own = &island->bodies.items[body];
    crm_origin *origin = &solver->origins.items[body];
    double per_speed = solver->per_speed_unit, per_length = solver->per_unit;
    bool piled = own->regime == CRM_PILED;
    vec pull = piled ? crm_free_acceleration(island, body) : flight.a;
    /* The solver moves a body by its velocity at a substep's end, and a parabola by its mean. */
    vec v = piled ? flight.v : vec_step(flight.v, pull, -0.5 * (solver->end - solver->start));
    double most = SPEED_RANGE * solver->speed_unit;
    v = (vec){clamp(v.x, -most, most), clamp(v.y, -most, most)};
    own->rim = piled ? clamp(own->rim, -most, most) : own->rim;
    crm_f4 velocity = floats_of(v, clamp(own->rim, -most, most), per_speed);
    if (first) {
        origin->at.x = flight.at.x;
        origin->at.y = flight.at.y;
        solver->before.items[body] = velocity;
        solver->outside.items[body] = 0;
    } else {
        solver->before.items[body] += velocity - solver->velocity.items[body];
    }
    solver->velocity.items[body] = velocity;
    solver->place.items[body] =
        first ? (crm_f4){0} : floats_of(vec_sub(flight.at, origin->at), 0, per_length);
    solver->pull.items[body] = floats_of(pull, 0, island->context->dt * per_speed);
    origin->v = vec_step(v, (vec){velocity[0], velocity[1]}, -solver->speed_unit);
    origin->rim = own->rim - velocity[2] * solver->speed_unit;
    origin->angle = own->angle;
    if (lag != 0) {
        origin->angle += own->rim * lag / crm_radius(island, body);
    }
    const carom_material *material = crm_material_of(island, own, NULL);
    double threshold = piled ? crm_pile_threshold(island, body, material->restitution, 0) : 0;
    solver->traits.items[body] = (crm_traits){
        (float)(crm_radius(island, body) * per_length), (float)material->friction,
        piled ? (float)clamp(own->mass * solver->per_mass_unit, 1 / MASS_RANGE, MASS_RANGE) : 0,
        (float)(threshold * per_speed * per_speed)};
    own->stale = false;
    set_skin(island, body);
}

static void open_bodies(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        write_body(island, body, true);
    }
}

void crm_floats_open(crm_island *island) {
    crm_solver *solver = &island->solver;
    size_t count = island->bodies.count;
    /* Each zone's blank rows name a body of their own. */
    size_t padded = count + count / CRM_ZONE_BODIES + CRM_LANES;
    if (!CRM_FIT(island, solver->origins, count) || !CRM_FIT(island, solver->velocity, padded) ||
        !CRM_FIT(island, solver->before, padded) || !CRM_FIT(island, solver->place, padded) ||
        !CRM_FIT(island, solver->shift, padded) || !CRM_FIT(island, solver->pull, padded) ||
        !CRM_FIT(island, solver->skins, padded) || !CRM_FIT(island, solver->outside, count) ||
        !CRM_FIT(island, solver->traits, padded) ||
        !CRM_FIT(island, solver->sums, (count + CRM_ZONE_BODIES - 1) / CRM_ZONE_BODIES)) {
        return;
    }
    for (size_t blank = count; blank < padded; blank++) {
        solver->velocity.items[blank] = solver->before.items[blank] = solver->place.items[blank] =
            solver->pull.items[blank] = (crm_f4){0};
        solver->traits.items[blank] = (crm_traits){.r = 1};
        solver->skins.items[blank] = (crm_f4){0, 0, INFINITY, 0};
    }
    uint32_t first = 0;
    while (island->bodies.items[first].regime != CRM_PILED) {
        first++;
    }
    solver->unit = crm_radius(island, first);
    solver->per_mass_unit = 1 / island->bodies.items[first].mass;
    solver->speed_unit = solver->unit / island->context->dt;
    solver->per_unit = 1 / solver->unit;
    solver->per_speed_unit = 1 / solver->speed_unit;
    solver->stale.count = 0;
    crm_island_for(island, open_bodies, NULL, count, CRM_CIRCLES_A_THREAD);
}

void crm_floats_update(crm_island *island) {
    crm_u32s *stale = &island->solver.stale;
    for (size_t i = 0; i < stale->count; i++) {
        write_body(island, stale->items[i], false);
    }
    stale->count = 0;
}

void crm_floats_take_media(crm_island *island, double h) {
    crm_solver *solver = &island->solver;
    if (solver->end <= solver->media_until) {
        return;
    }
    double drag = 0;
    for (uint32_t body = 0; body < island->bodies.count; body++) {
        if (island->bodies.items[body].regime == CRM_PILED) {
            double rim = 0;
            vec v = crm_float_velocity(island, body, &rim);
            double rate = crm_medium_act(island, body, v, rim, crm_last_contacts(island, body), h);
            solver->pull.items[body] = floats_of(crm_free_acceleration(island, body), rate,
                                                 island->context->dt * solver->per_speed_unit);
            drag = greater(island->media.items[body].medium.drag, drag);
        }
    }
    bool lasts = !(island->context->features & (CRM_USES_FLOOR | CRM_USES_ZONES));
    solver->media_until = lasts ? solver->start + STEADY_DECAY / drag : 0;
}

void crm_floats_hold(crm_island *island, uint32_t body) {
    crm_solver *solver = &island->solver;
    const crm_body *own = &island->bodies.items[body];
    solver->before.items[body] -=
        floats_of(own->held, own->held_rim, solver->warm_length / solver->speed_unit);
}

static void pass_over_zones(crm_island *island, const void *pass, size_t from, size_t to) {
    crm_body_kernel *kernel = CRM_KERNEL_FOR(island->runtime, crm_bodies);
    for (size_t zone = from; zone < to; zone++) {
        size_t end = (zone + 1) * CRM_ZONE_BODIES;
        kernel(pass, zone * CRM_ZONE_BODIES,
               end < island->bodies.count ? end : island->bodies.count,
               &island->solver.sums.items[zone]);
    }
}

static void pass_over_bodies(crm_island *island, crm_body_task task, float h, float warm) {
    const crm_solver *solver = &island->solver;
    crm_body_pass pass = {task,
                          h,
                          warm,
                          solver->velocity.items,
                          solver->before.items,
                          solver->place.items,
                          solver->pull.items,
                          solver->skins.items,
                          solver->traits.items,
                          solver->outside.items};
    crm_island_for(island, pass_over_zones, &pass, solver->sums.count, 2);
}

double crm_floats_warm_share(crm_island *island, float h, float warm, vec impulse, double work) {
    crm_solver *solver = &island->solver;
    pass_over_bodies(island, CRM_BODIES_SUM, h, warm);
    double per_inertia = island->context->per_inertia, mass = 0, gain = 0, square = 0;
    double vv = 0, rr = 0;
    vec momentum = {0, 0}, pushed = {0, 0};
    for (const crm_sums *sum = solver->sums.items; sum < solver->sums.items + solver->sums.count;
         sum++) {
        mass += sum->mass;
        vv += (double)sum->vv[0] + sum->vv[1];
        rr += sum->rr;
        momentum = vec_add(momentum, (vec){sum->v[0], sum->v[1]});
        pushed = vec_add(pushed, (vec){sum->u[0], sum->u[1]});
        gain += warm * ((double)sum->vu[0] + sum->vu[1] + sum->vu[2] / per_inertia);
        square +=
            (double)warm * warm * ((double)sum->uu[0] + sum->uu[1] + sum->uu[2] / per_inertia);
    }
    solver->agitation =
        sqrt(greater(vv - vec_dot(momentum, momentum) / mass, 0) / rr) / island->context->dt;
    double per_impulse = solver->per_mass_unit * solver->per_speed_unit;
    /* The two sums of impulses differ only by rounding, which a fast pile would magnify. */
    vec error = vec_sub(vec_scale(pushed, warm), vec_scale(impulse, per_impulse));
    gain -= work * per_impulse / solver->speed_unit + vec_dot(error, momentum) / mass;
    /* Springs that have sunk too far may lift the pile, but slowly. */
    double characteristic =
        sqrt(crm_characteristic_square(solver->pile_pull, 1, island->context->dt));
    gain -= greater(solver->overlap - CRM_SAG, 0) * characteristic * island->context->dt *
            sqrt(mass * square);
    /* Sums that have overflowed give no number, and so no warm start. */
    return gain + square <= 0 || square == 0 ? 1 : greater(-gain / square, 0);
}

void crm_floats_accelerate(crm_island *island, float h, float warm) {
    pass_over_bodies(island, CRM_BODIES_ACCELERATE, h, warm);
}

void crm_floats_drift(crm_island *island, float h, float warm) {
    crm_solver *solver = &island->solver;
    for (size_t body = 0; body < island->bodies.count; body++) {
        crm_f4 change = (solver->velocity.items[body] - solver->before.items[body]) * warm +
                        solver->pull.items[body] * h;
        solver->velocity.items[body] += change;
        solver->before.items[body] += change;
    }
}

double crm_floats_move(crm_island *island, float h) {
    pass_over_bodies(island, CRM_BODIES_MOVE, h, 0);
    double fastest = 0;
    for (size_t zone = 0; zone < island->solver.sums.count; zone++) {
        fastest = greater(island->solver.sums.items[zone].fastest, fastest);
    }
    return h > 0 ? sqrt(fastest) / (h * island->context->dt) : 0;
}
