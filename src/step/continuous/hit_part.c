/* An impact on a fixture or a wall. */
#include "step/continuous/happen.h"
#include "step/continuous/hit.h"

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
    crm_body *body = &group->bodies.items[hit->body];
    if (!hit->blow && !hit->part->fixture->def.motion) {
        body->carried_by = hit->part->fixture;
        body->carried_until = group->now + body->r / fabs(along);
    }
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
    bool carried =
        fixture->def.motion && body->carried_by == fixture && group->now < body->carried_until;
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
    crm_apply_impulse(group, k, normal, change,
                      crm_grip(group, hit->sliding - k->rim, hit->material->friction, change));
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
    approach->elasticity = crm_restitution(hit->material, approach->speed);
    approach->against_mover = !vec_is_zero(hit->touch.surface);
    approach->closing = -hit->sliding * hit->sliding * hit->touch.near.bend;
    crm_count_rattles(group, body, approach);
    group->drive = approach->against_mover ? hit->touch.surface : group->drive;
    body->backing = approach->against_mover ? body->backing : hit->touch.near.normal;
    crm_weigh_approach(group, approach, body, hit->touch.near.normal,
                       group->kinetics.items[hit->body].a, group->tethers.items[hit->body].gained);
    bool sinking = resting && !crm_contact_is_overrun(group, link, approach->speed);
    if (!sinking && approach->speed > hit->material->kick_above &&
        crm_approach_is_blow(approach, CRM_LEAST_ELASTIC_HOP)) {
        approach->kick = hit->material->kick;
    }
    crm_approach damped = *approach;
    damped.elasticity *= hit->material->damping;
    bool landing = body->carried_by && !body->carried_by->def.motion &&
                   group->now < body->carried_until &&
                   approach->speed < CRM_LANDING_ANGLE * fabs(hit->sliding);
    bool grazing = landing || approach->speed <= CRM_GRAZING_ANGLE * fabs(hit->sliding);
    approach->kick = damped.kick = landing ? 0 : approach->kick;
    bool rests = false;
    bool hops = body->jams <= CRM_JAMS_TO_YIELD;
    if (hops && crm_touch_rides_flipper(group, hit->part, &hit->touch)) {
        ride_flipper(group, hit);
    } else if (hops && crm_touch_skims_rail(group, hit->body, hit->part, &hit->touch)) {
        skim_rail(group, hit);
    } else if (sinking || (landing && hit->touch.near.bend < 0) || crm_approach_rests(&damped)) {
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
    group->work_left -= resting ? CRM_OVERRUN_WORK : 0;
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
    crm_note_hit(group, hit.body);
    if (fixture->motion.type == CAROM_MOTION_FLIPPER && crm_leg_moves(&hit.touch.course.leg)) {
        warn_of_flipper(group, hit.body, fixture);
    }
}
