/* Impacts: each ends in a bounce or in a resting contact. */
#include "step/continuous/contacts.h"
#include "step/continuous/forecast.h"
#include "step/continuous/happen.h"
#include "step/continuous/links.h"

/* An impact on a resting contact costs this much of the group's bound on work, since a blow to a
 * pile brings on a storm of them, and loses little by being cut short. */
enum {
    OVERRUN_WORK = 16
};

static double restitution(const carom_material *material, double speed) {
    return material->restitution / (1 + material->falloff * speed);
}

/* Notes how closely this impact follows the body's last. */
static void count_rattles(const crm_group *group, crm_body *body, crm_approach *approach) {
    double gap = (group->now - body->last_impact) * approach->speed;
    body->rattles = gap < CRM_RATTLE_GAP * approach->r ? body->rattles + 1 : 0;
    body->jams = gap < CRM_JAM_GAP * approach->r ? body->jams + 1 : 0;
    body->last_impact = group->now;
    body->backing = body->rattles ? body->backing : (vec){0, 0};
    approach->rattles = body->rattles > approach->rattles ? body->rattles : approach->rattles;
    approach->jams = body->jams > approach->jams ? body->jams : approach->jams;
}

/* The rest of an approach. `pull` and `gained` are the first body's less the second's. */
static void weigh(crm_group *group, crm_approach *approach, const crm_body *smaller, vec normal,
                  vec pull, vec gained) {
    approach->closing -= vec_dot(pull, normal);
    if (!vec_is_zero(gained)) {
        approach->gained = -vec_dot(gained, normal);
        approach->closing = greater(approach->closing, approach->gained / group->substep_length);
    }
    if (approach->rattles > CRM_RATTLES_TO_REST) {
        crm_group_choose_substeps(group);
        approach->guard = crm_guard_speed(smaller->pace, smaller->r, group->substep_length);
    }
}

/* The change in sliding speed that friction can make, for a change in normal speed. */
static double grip(const crm_group *group, double sliding, double friction, double change) {
    return clamp(-sliding / (1 + group->setting->per_inertia), -friction * change,
                 friction * change);
}

static void apply(const crm_group *group, crm_kinetics *k, vec normal, double push, double drag) {
    k->v = vec_step(vec_step(k->v, normal, push), vec_left(normal), drag);
    k->rim -= drag * group->setting->per_inertia;
}

/* A wall takes up momentum that heads squarely into it, but none that a mover sends along it. */
static bool backs(const crm_group *group, vec backing, vec push) {
    const double squarely = -0.7;
    return vec_dot(backing, push) < squarely &&
           vec_dot(backing, group->drive) <= squarely * vec_length(group->drive);
}

/* Whether one of two bodies is pushed towards a static fixture that it cannot get any nearer to.
 * The other then has that fixture behind it too. */
static bool is_blocked(const crm_group *group, crm_body *a, crm_body *b, vec normal) {
    if (backs(group, a->backing, normal)) {
        b->backing = a->backing;
        return true;
    }
    if (backs(group, b->backing, vec_scale(normal, -1))) {
        a->backing = b->backing;
        return true;
    }
    return false;
}

static void note_hit(crm_group *group, uint32_t body) {
    group->bodies.items[body].hit_in = group->substep;
    crm_forecast_changed(group, body);
}

/* A speck between two heavy circles would take a million impacts to stop them. Once it is spent,
 * all three take their common speed along the line of centres, and once it is wedged, across it
 * too. */
static void pass_through_speck(crm_group *group, uint32_t speck, uint32_t heavy, bool spent) {
    crm_body *bodies = group->bodies.items;
    uint32_t far = bodies[speck].last_met - 1;
    bodies[speck].last_met = heavy + 1;
    if (!spent || far == CRM_NOBODY || far == heavy || bodies[far].gone ||
        CRM_SPECK_RATIO * bodies[speck].mass > lesser(bodies[heavy].mass, bodies[far].mass)) {
        return;
    }
    const uint32_t three[] = {heavy, speck, far};
    crm_kinetics *k[3];
    vec momentum = {0, 0};
    double mass = 0;
    for (int i = 0; i < 3; i++) {
        k[i] = crm_body_sync(group, three[i]);
        momentum = vec_step(momentum, k[i]->v, bodies[three[i]].mass);
        mass += bodies[three[i]].mass;
    }
    vec behind = crm_group_offset(group, k[2]->at, k[1]->at);
    vec axis = crm_group_offset(group, k[2]->at, k[0]->at);
    bool wedged = bodies[speck].jams > CRM_JAMS_TO_YIELD;
    if ((!wedged && vec_dot(axis, vec_sub(k[0]->v, k[2]->v)) <= 0) ||
        vec_length(behind) > bodies[far].r + (1 + CRM_RATTLE_GAP) * bodies[speck].r) {
        return;
    }
    axis = vec_scale(axis, 1 / vec_length(axis));
    vec common = vec_scale(momentum, 1 / mass);
    for (int i = 0; i < 3; i++) {
        k[i]->v =
            wedged ? common : vec_step(k[i]->v, axis, vec_dot(vec_sub(common, k[i]->v), axis));
    }
    note_hit(group, far);
}

void crm_hit_circles(crm_group *group, uint32_t id) {
    const crm_link *link = &group->links.items[id];
    uint32_t first = link->body[0];
    uint32_t second = link->body[1];
    crm_body *a = &group->bodies.items[first];
    crm_body *b = &group->bodies.items[second];
    crm_kinetics *ka = crm_body_sync(group, first);
    crm_kinetics *kb = crm_body_sync(group, second);
    vec offset = crm_group_offset(group, ka->at, kb->at);
    double apart = vec_length(offset);
    vec v = vec_sub(ka->v, kb->v);
    vec normal = vec_scale(offset, apart > 0 ? 1 / apart : 0);
    const crm_body *smaller = a->r <= b->r ? a : b;
    crm_approach approach = {.speed = -vec_dot(v, normal), .r = smaller->r};
    if (approach.speed > 0) {
        const carom_material *own = crm_touch_material(group, first, NULL);
        const carom_material *theirs = crm_touch_material(group, second, NULL);
        double sliding = vec_cross(normal, v);
        approach.elasticity =
            lesser(restitution(own, approach.speed), restitution(theirs, approach.speed));
        approach.closing = -sliding * sliding / apart;
        count_rattles(group, a, &approach);
        count_rattles(group, b, &approach);
        weigh(group, &approach, smaller, normal, vec_sub(ka->a, kb->a),
              vec_sub(group->tethers.items[first].gained, group->tethers.items[second].gained));
        bool blocked = is_blocked(group, a, b, normal) && crm_approach_is_spent(&approach);
        bool rests = blocked || crm_approach_rests(&approach);
        double change = approach.speed * (rests ? 1 : 1 + approach.elasticity);
        /* Friction would drag a wedged circle further in, for ever. */
        double friction =
            approach.jams > CRM_JAMS_TO_YIELD ? 0 : greater(own->friction, theirs->friction);
        double drag = grip(group, sliding - ka->rim - kb->rim, friction, change);
        bool speck = CRM_SPECK_RATIO * lesser(a->mass, b->mass) < greater(a->mass, b->mass);
        if (approach.jams > (blocked && speck ? CRM_JAMS_TO_YIELD : CRM_JAMS_TO_REST)) {
            /* One is wedged under the other, and frees itself only by going along with it. */
            vec both = vec_step(ka->v, v, -b->mass / (a->mass + b->mass));
            double into_wall = blocked ? lesser(vec_dot(both, a->backing), 0) : 0;
            ka->v = kb->v = vec_step(both, a->backing, -into_wall);
            change = drag = 0;
        }
        double share_a = b->mass / (a->mass + b->mass);
        double share_b = a->mass / (a->mass + b->mass);
        /* Blocked bodies both take the speed between their own two that is nearest to rest. */
        double push_a = blocked ? clamp(-vec_dot(ka->v, normal), 0, change) : change * share_a;
        apply(group, ka, normal, push_a, drag * share_a);
        apply(group, kb, vec_scale(normal, -1), blocked ? change - push_a : change * share_b,
              drag * share_b);
        bool resting = crm_link_rests(link);
        if (approach.speed > CRM_GRAZING_ANGLE * fabs(sliding) &&
            (!rests || (!resting && crm_approach_is_blow(&approach, CRM_LEAST_HOP)))) {
            carom_event event = {.type = CAROM_EVENT_HIT,
                                 .at = vec_step(ka->at, offset, -a->r / (a->r + b->r)),
                                 .normal = normal,
                                 .speed = approach.speed,
                                 .impulse = push_a * a->mass};
            crm_group_report(group, &event, first, second, NULL);
        }
        if (rests && !resting) {
            crm_contact_make(group, id, normal, apart - a->r - b->r);
        }
        group->work_left -= resting ? OVERRUN_WORK : 0;
        pass_through_speck(group, a->mass < b->mass ? first : second,
                           a->mass < b->mass ? second : first, crm_approach_is_spent(&approach));
    }
    b->hit_in = group->substep;
    b->version++;
    note_hit(group, first);
    note_hit(group, second);
}

/* An impact on a part, as it is worked out. */
typedef struct strike {
    uint32_t link, body;
    const crm_part *part;
    const carom_material *material;
    crm_touch touch;
    crm_approach approach;
    double sliding; /* of the centre along the surface */
    double rebound; /* the speed at which the two will part */
    bool blow;      /* it is a hit, with damping and kick */
} strike;

static void rest_on(crm_group *group, const strike *hit, bool shadowed) {
    if (crm_link_rests(&group->links.items[hit->link]) ||
        crm_contact_make(group, hit->link, hit->touch.near.normal, hit->touch.gap)) {
        group->links.items[hit->link].shadowed = shadowed;
        crm_contact_place_stand_in(group, hit->link, &hit->touch);
    }
}

/* The speed that lifts the body by a skim's height against an acceleration. */
static double skim_speed(const strike *hit, double closing) {
    return sqrt(2 * closing * hit->approach.r * CRM_SKIM_HOP);
}

/* Turns the velocity a little off the rail, and keeps its length. */
static void skim_rail(crm_group *group, strike *hit) {
    const crm_approach *approach = &hit->approach;
    crm_kinetics *k = &group->kinetics.items[hit->body];
    vec normal = hit->touch.near.normal;
    vec v = k->v;
    if (hit->part->fixture->def.motion) {
        const crm_leg *leg = &hit->touch.course.leg;
        v = vec_sub(v, crm_leg_velocity(leg, crm_leg_to_world(leg, hit->part->piece.a)));
    }
    double along = vec_cross(normal, v);
    double bend = hit->touch.near.bend < 0 ? -hit->touch.near.bend : CRM_FACET_BEND / approach->r;
    double turning =
        greater(along * along * bend, vec_length(group->tethers.items[hit->body].pull));
    double least = lesser(skim_speed(hit, turning), 0.5 * fabs(along));
    hit->blow = approach->speed * approach->speed > 2 * turning * approach->r * CRM_LEAST_HOP;
    double kept = hit->blow ? approach->elasticity * approach->speed : approach->speed;
    hit->rebound = hit->blow || approach->elasticity >= 1 ? greater(kept, least) : least;
    double spare = (kept * kept - hit->rebound * hit->rebound) / (along * along);
    double change = along * (sqrt(1 + spare) - 1);
    k->v = vec_step(k->v, vec_left(normal), change);
    hit->sliding += change;
}

/* The push takes as much from the flipper as it gives the body. Returns the body's share of it. */
static double push_flipper(crm_group *group, const strike *hit, double change) {
    const crm_fixture *fixture = hit->part->fixture;
    const crm_course *course = &hit->touch.course;
    if (fixture->motion.type != CAROM_MOTION_FLIPPER || !crm_leg_moves(&course->leg)) {
        return 1;
    }
    double lever = vec_cross(hit->touch.arm, hit->touch.near.normal);
    double mass = group->bodies.items[hit->body].mass;
    double share = fixture->motion.inertia / (fixture->motion.inertia + mass * lever * lever);
    double spin = course->leg.spin - change * share * mass * lever / fixture->motion.inertia;
    crm_course pushed = crm_course_with_spin(group->setting->state, fixture, course, spin);
    if (pushed.leg.spin != spin) {
        return 1; /* a stop takes the blow */
    }
    crm_group_push_flipper(group, fixture, &pushed);
    return share;
}

static void ride_flipper(const crm_group *group, strike *hit) {
    const crm_leg *leg = &hit->touch.course.leg;
    vec arm = hit->touch.arm;
    double driving = leg->spin_rate * vec_cross(arm, hit->touch.near.normal);
    double closing = greater(hit->approach.closing, 0) + greater(driving, 0) +
                     leg->spin * leg->spin * vec_length(arm);
    hit->blow = crm_approach_is_blow(&hit->approach, CRM_LEAST_HOP) ||
                driving > vec_length(group->tethers.items[hit->body].pull);
    hit->rebound =
        greater(hit->approach.elasticity * hit->approach.speed, skim_speed(hit, closing));
}

/* A mover that stays on a body through many small impacts makes one hit of them. */
static bool is_carried(crm_group *group, const strike *hit, double impulse) {
    crm_body *body = &group->bodies.items[hit->body];
    const crm_fixture *fixture = hit->part->fixture;
    bool carried = body->carried_by == fixture && group->now < body->carried_until;
    bool moving = fixture->def.motion && crm_leg_moves(&hit->touch.course.leg);
    if (carried && body->carried_event) {
        group->outcome.events.items[body->carried_event - 1].impulse += impulse;
    }
    if (moving && (carried || hit->blow)) {
        body->carried_by = fixture;
        body->carried_until =
            group->now + lesser(2 * body->r / hit->rebound, 4 * group->setting->dt);
    } else if (hit->blow && !carried) {
        body->carried_by = NULL;
    }
    return carried;
}

static void bounce_off(crm_group *group, const strike *hit) {
    crm_body *body = &group->bodies.items[hit->body];
    crm_kinetics *k = &group->kinetics.items[hit->body];
    vec normal = hit->touch.near.normal;
    double change = hit->approach.speed + hit->rebound;
    change *= push_flipper(group, hit, change);
    apply(group, k, normal, change,
          grip(group, hit->sliding - k->rim, hit->material->friction, change));
    if (is_carried(group, hit, change * body->mass) || !hit->blow) {
        return;
    }
    vec before = k->v;
    if (hit->material->damping != 1) {
        k->v =
            vec_step(hit->touch.surface, vec_sub(k->v, hit->touch.surface), hit->material->damping);
    }
    k->v = vec_step(k->v, normal, hit->approach.kick);
    carom_event event = {.type = CAROM_EVENT_HIT,
                         .at = hit->touch.point,
                         .normal = normal,
                         .speed = hit->approach.speed,
                         .impulse = (change + vec_dot(vec_sub(k->v, before), normal)) * body->mass};
    crm_group_report(group, &event, hit->body, CRM_NOBODY, hit->part->fixture);
    body->carried_event =
        group->setting->recorded & CAROM_EVENT_HIT ? group->outcome.events.count : 0;
}

/* A static fixture always wins. A mover sinks in by stages, and in the end goes through. */
static void break_jam(crm_group *group, const strike *hit) {
    crm_body *body = &group->bodies.items[hit->body];
    crm_link *link = &group->links.items[hit->link];
    if ((hit->approach.against_mover ? body->rattles : body->jams) <= CRM_JAMS_TO_YIELD) {
        return;
    }
    if (!hit->approach.against_mover) {
        if (hit->rebound == 0 && body->footings > 1) {
            group->kinetics.items[hit->body].v = (vec){0, 0};
        }
        return;
    }
    if (hit->touch.gap < -CRM_CRUSHED * body->r) {
        crm_contact_let_pass(group, hit->body, hit->part->fixture);
    } else if (crm_link_rests(link)) {
        link->yielding = true;
    }
}

static void strike_part(crm_group *group, strike *hit) {
    crm_body *body = &group->bodies.items[hit->body];
    crm_approach *approach = &hit->approach;
    const crm_link *link = &group->links.items[hit->link];
    bool resting = crm_link_rests(link);
    approach->elasticity = restitution(hit->material, approach->speed);
    approach->against_mover = !vec_is_zero(hit->touch.surface);
    approach->closing = -hit->sliding * hit->sliding * hit->touch.near.bend;
    count_rattles(group, body, approach);
    group->drive = approach->against_mover ? hit->touch.surface : group->drive;
    body->backing = approach->against_mover ? body->backing : hit->touch.near.normal;
    weigh(group, approach, body, hit->touch.near.normal, group->kinetics.items[hit->body].a,
          group->tethers.items[hit->body].gained);
    bool sinking = resting && !crm_contact_is_overrun(group, link, approach->speed);
    if (!sinking && approach->speed > hit->material->kick_above &&
        crm_approach_is_blow(approach, CRM_LEAST_ELASTIC_HOP)) {
        approach->kick = hit->material->kick;
    }
    crm_approach damped = *approach;
    damped.elasticity *= hit->material->damping;
    bool grazing = approach->speed <= CRM_GRAZING_ANGLE * fabs(hit->sliding);
    bool rests = false;
    bool hops = body->jams <= CRM_JAMS_TO_YIELD;
    if (hops && crm_touch_rides_flipper(group, hit->part, &hit->touch)) {
        ride_flipper(group, hit);
    } else if (hops && crm_touch_skims_rail(group, hit->body, hit->part, &hit->touch)) {
        skim_rail(group, hit);
    } else if (sinking || crm_approach_rests(&damped)) {
        rests = true;
        approach->kick = 0;
        hit->blow = (!resting || (approach->against_mover && !sinking)) && !grazing &&
                    crm_approach_is_blow(approach, CRM_LEAST_HOP);
    } else {
        hit->blow = !grazing;
        hit->rebound = (grazing ? 1 : approach->elasticity) * approach->speed;
    }
    bounce_off(group, hit);
    if (rests) {
        rest_on(group, hit, false);
    } else if (resting && hit->touch.near.bend < 0) {
        /* Even a straight path comes back to the inside of a rail. */
        crm_contact_release(group, hit->link);
    }
    group->work_left -= resting ? OVERRUN_WORK : 0;
    break_jam(group, hit);
}

/* Whoever else is near a flipper that has been pushed must look again. */
static void warn_of_flipper(crm_group *group, uint32_t body, const crm_fixture *fixture) {
    if (group->bodies.count == 1) {
        return;
    }
    group->work_left -= (int64_t)group->links.count / 16;
    for (size_t id = 0; id < group->links.count; id++) {
        const crm_link *link = &group->links.items[id];
        if (link->type != CRM_LINK_UNUSED && link->part && link->part->fixture == fixture &&
            link->body[0] != body) {
            crm_forecast(group, link->body[0]);
        }
    }
}

void crm_hit_part(crm_group *group, uint32_t id) {
    strike hit = {
        .link = id, .body = group->links.items[id].body[0], .part = group->links.items[id].part};
    const crm_fixture *fixture = hit.part->fixture;
    vec v = crm_body_sync(group, hit.body)->v;
    crm_touch_measure_image(group, hit.body, hit.part, group->links.items[id].image, &hit.touch);
    v = vec_sub(v, hit.touch.surface);
    hit.material = crm_touch_material(group, hit.body, hit.part);
    hit.sliding = vec_cross(hit.touch.near.normal, v);
    hit.approach = (crm_approach){.speed = -vec_dot(v, hit.touch.near.normal),
                                  .r = group->bodies.items[hit.body].r};
    if (hit.approach.speed <= 0 || hit.touch.gap == INFINITY) {
        crm_forecast_changed(group, hit.body);
        return;
    }
    if (crm_gate_is_open(fixture, &hit.touch)) {
        crm_contact_let_pass(group, hit.body, fixture);
    } else if (crm_touch_is_flush(group, hit.body, &hit.touch)) {
        rest_on(group, &hit, true);
    } else {
        strike_part(group, &hit);
    }
    note_hit(group, hit.body);
    if (fixture->motion.type == CAROM_MOTION_FLIPPER && crm_leg_moves(&hit.touch.course.leg)) {
        warn_of_flipper(group, hit.body, fixture);
    }
}
