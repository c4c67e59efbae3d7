/* An impact between two circles. */
#include "step/continuous/happen.h"
#include "step/continuous/hit.h"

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
    crm_note_hit(group, far);
}

static void collide(crm_group *group, uint32_t id) {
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
    if (approach.speed <= 0) {
        return;
    }
    const carom_material *own = crm_touch_material(group, first, NULL);
    const carom_material *theirs = crm_touch_material(group, second, NULL);
    double sliding = vec_cross(normal, v);
    approach.elasticity =
        lesser(crm_restitution(own, approach.speed), crm_restitution(theirs, approach.speed));
    approach.closing = -sliding * sliding / apart;
    crm_count_rattles(group, a, &approach);
    crm_count_rattles(group, b, &approach);
    crm_weigh_approach(
        group, &approach, smaller, normal, vec_sub(ka->a, kb->a),
        vec_sub(group->tethers.items[first].gained, group->tethers.items[second].gained));
    bool blocked = is_blocked(group, a, b, normal) && crm_approach_is_spent(&approach);
    bool rests = blocked || crm_approach_rests(&approach);
    double change = approach.speed * (rests ? 1 : 1 + approach.elasticity);
    /* Friction would drag a wedged circle further in, for ever. */
    double friction =
        approach.jams > CRM_JAMS_TO_YIELD ? 0 : greater(own->friction, theirs->friction);
    double drag = crm_grip(group, sliding - ka->rim - kb->rim, friction, change);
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
    crm_apply_impulse(group, ka, normal, push_a, drag * share_a);
    crm_apply_impulse(group, kb, vec_scale(normal, -1),
                      blocked ? change - push_a : change * share_b, drag * share_b);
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
    group->work_left -= resting ? CRM_OVERRUN_WORK : 0;
    pass_through_speck(group, a->mass < b->mass ? first : second,
                       a->mass < b->mass ? second : first, crm_approach_is_spent(&approach));
}

void crm_hit_circles(crm_group *group, uint32_t id) {
    uint32_t first = group->links.items[id].body[0];
    uint32_t second = group->links.items[id].body[1];
    collide(group, id);
    group->bodies.items[second].hit_in = group->substep;
    group->bodies.items[second].version++;
    crm_note_hit(group, first);
    crm_note_hit(group, second);
}
