#include "step/continuous/events/together.h"

#include "step/continuous/events/approach.h"
#include "step/continuous/events/fixture_rules.h"
#include "step/continuous/events/hit.h"
#include "step/continuous/events/touch.h"
#include "step/continuous/islands/skins.h"

typedef struct gathering {
    bool piled; /* it takes contacts between piled bodies, and not impacts between others */
    double gap; /* in radii */
    double least_speed;
} gathering;

static void enrol(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    if (own->mark != island->mark) {
        own->mark = island->mark;
        own->member = (uint32_t)island->members.count;
        CRM_KEEP(island, island->members, body);
    }
}

static void add_circle(crm_island *island, const gathering *rule, uint32_t body, uint32_t other,
                       double blur) {
    const crm_body *bodies = island->bodies.items;
    bool seen = bodies[other].mark == island->mark && bodies[other].member < bodies[body].member;
    bool in_order = bodies[body].rank < bodies[other].rank;
    if (seen || (bodies[other].regime == CRM_PILED) != rule->piled ||
        crm_bodies_action(island, body, other) != CAROM_TOUCH_BOUNCE) {
        return;
    }
    crm_hit hit;
    crm_hit_measure(island, &hit, in_order ? body : other, in_order ? other : body, 0);
    if (hit.touch.gap <= rule->gap * hit.r + blur && hit.speed > rule->least_speed &&
        CRM_KEEP(island, island->hits, hit)) {
        enrol(island, other);
    }
}

/* Two pieces that meet at the point of contact make one impact. */
static bool repeats(const crm_island *island, const crm_hit *hit, size_t from) {
    for (size_t i = 0; i < island->hits.count; i = i < from ? from : i + 1) {
        const crm_hit *other = &island->hits.items[i];
        if (other->body == hit->body && other->other == CRM_NOBODY &&
            vec_dot(other->touch.normal, hit->touch.normal) > 1 - CRM_SAME_MOMENT) {
            return true;
        }
    }
    return false;
}

/* `met` is a neighbour, or a part, whose hit is listed already. */
static void look_round(crm_island *island, const gathering *rule, uint32_t body, uint32_t met_body,
                       uint32_t met_part) {
    const crm_body *own = &island->bodies.items[body];
    const crm_neighbour *entries = crm_neighbours_of(island, body);
    crm_approach present;
    present.flight = crm_flight_now(island, body);
    double r = crm_radius(island, body), blur = 8 * DBL_EPSILON * vec_span(present.flight.at);
    present.r = r + rule->gap * r + blur;
    present.growth = present.horizon = 0;
    present.closing = false;
    for (uint32_t from = 0; from < own->neighbours.count; from += CRM_APPROACHES) {
        for (uint32_t near =
                 crm_may_approach(island, &present, entries + from, own->neighbours.count - from);
             near; near &= near - 1) {
            uint32_t other = entries[from + (uint32_t)__builtin_ctz(near)].other;
            if (other != met_body) {
                add_circle(island, rule, body, other, blur);
            }
        }
    }
    size_t first = island->hits.count;
    for (uint32_t i = 0; i < own->parts.count; i++) {
        const crm_near_part *near = &crm_parts_of(island, body)[i];
        if (i == met_part || !crm_is_solid(island, body, near) ||
            crm_part_has_rules(island, near->part)) {
            continue;
        }
        crm_hit hit;
        crm_hit_measure(island, &hit, body, CRM_NOBODY, i);
        if (hit.touch.gap <= rule->gap * r + blur && hit.speed > rule->least_speed &&
            !crm_gate_is_open(near->part->fixture, crm_present_leg(island, near),
                              hit.touch.normal) &&
            !repeats(island, &hit, first)) {
            CRM_KEEP(island, island->hits, hit);
        }
    }
}

void crm_gather_simultaneous(crm_island *island) {
    const crm_hit *hit = island->hits.items;
    const crm_body *bodies = island->bodies.items;
    const uint32_t body = hit->body, other = hit->other, part = hit->part;
    gathering rule = {false, CRM_SAME_MOMENT, CRM_SAME_MOMENT * hit->speed};
    bool pair = other != CRM_NOBODY;
    island->mark++;
    island->members.count = 0;
    enrol(island, body);
    if (pair) {
        enrol(island, other);
    }
    if (bodies[body].regime == CRM_PILED ||
        (pair ? bodies[other].regime == CRM_PILED
              : crm_part_has_rules(island, crm_parts_of(island, body)[part].part))) {
        return;
    }
    for (size_t i = 0; i < island->members.count; i++) {
        uint32_t member = island->members.items[i];
        uint32_t met_body = i > pair ? CRM_NOBODY : body + other - member;
        uint32_t met_part = i || pair ? CRM_NOBODY : part;
        if (i > pair || bodies[member].rival != met_body + 1 ||
            bodies[member].parts.count > (met_part != CRM_NOBODY)) {
            look_round(island, &rule, member, met_body, met_part);
        }
    }
}

bool crm_gather_pile(crm_island *island, uint32_t body, size_t most) {
    gathering rule = {true, CRM_CONTACT_GAP, -INFINITY};
    island->mark++;
    island->members.count = island->hits.count = 0;
    enrol(island, body);
    for (size_t i = 0; i < island->members.count && island->hits.count <= most; i++) {
        look_round(island, &rule, island->members.items[i], CRM_NOBODY, CRM_NOBODY);
    }
    for (size_t i = 0; i < island->hits.count; i++) {
        island->hits.items[i].restitution = 0;
    }
    return island->hits.count <= most;
}

/* The friction that the level impulse has left over acts on the rolls. */
static void grip_upright(crm_island *island, const crm_hit *hit, double level) {
    double slip = crm_hit_upright_slip(island, hit), most = hit->friction * hit->impulse;
    if (slip == 0) {
        return;
    }
    double give_a = 1 / island->bodies.items[hit->body].mass;
    double give_b = hit->other == CRM_NOBODY ? 0 : 1 / island->bodies.items[hit->other].mass;
    double left = sqrt(greater(most * most - level * level, 0));
    double impulse = clamp(-slip / (island->context->per_inertia * (give_a + give_b)), -left, left);
    crm_hit_grip_roll(island, hit, hit->body, impulse * give_a);
    crm_hit_grip_roll(island, hit, hit->other, impulse * give_b);
}

int64_t crm_solve_together(crm_island *island, double tolerance, int64_t most_work) {
    crm_impact_problem *problem = &island->problem;
    crm_body *bodies = island->bodies.items;
    size_t members = island->members.count;
    if (island->failed || !CRM_FIT(island, problem->bodies, members + island->hits.count) ||
        !CRM_FIT(island, problem->rows, island->hits.count)) {
        return most_work;
    }
    problem->per_inertia = island->context->per_inertia;
    problem->tolerance = tolerance;
    for (size_t i = 0; i < members; i++) {
        uint32_t body = island->members.items[i];
        vec v = crm_advance(island, body)->v;
        problem->bodies.items[i] = (crm_impact_body){v, bodies[body].rim, 1 / bodies[body].mass};
    }
    for (size_t i = 0; i < island->hits.count; i++) {
        const crm_hit *hit = &island->hits.items[i];
        problem->bodies.items[members + i] = (crm_impact_body){hit->touch.surface, 0, 0};
        problem->rows.items[i] = (crm_impact_row){
            .a = bodies[hit->body].member,
            .b = hit->other == CRM_NOBODY ? (uint32_t)(members + i) : bodies[hit->other].member,
            .normal = hit->touch.normal,
            .friction = hit->friction,
            .growth = hit->growth,
            .rebound = hit->restitution * hit->speed};
    }
    int64_t work = crm_solve_impacts(problem, most_work);
    island->effort += work / 4;
    for (size_t i = 0; i < island->hits.count; i++) {
        crm_hit *hit = &island->hits.items[i];
        hit->impulse = problem->rows.items[i].impulse[0];
        grip_upright(island, hit, problem->rows.items[i].impulse[1]);
        if (hit->other != CRM_NOBODY) {
            crm_hit_add_virial(island, hit);
        }
    }
    for (size_t i = 0; i < members; i++) {
        uint32_t body = island->members.items[i];
        island->trajectories.items[body].flight.v = problem->bodies.items[i].v;
        bodies[body].rim = problem->bodies.items[i].rim;
        crm_changed(island, body);
    }
    return work;
}
