/* One impact: how the two sides meet, and whether they bounce or come to rest. */
#ifndef CRM_EVENTS_HIT_H
#define CRM_EVENTS_HIT_H

#include "step/continuous/contacts/floats.h"
#include "step/continuous/islands/movers.h"
#include "step/dynamics/impact_rule.h"

static inline void crm_hit_measure_circles(crm_island *island, crm_hit *hit) {
    crm_flight a = crm_flight_now(island, hit->body), b = crm_flight_now(island, hit->other);
    const crm_body *first = &island->bodies.items[hit->body];
    const crm_body *second = &island->bodies.items[hit->other];
    double r_a = crm_radius(island, hit->body), r_b = crm_radius(island, hit->other);
    vec apart = crm_island_offset(island, a.at, b.at), v = vec_sub(a.v, b.v);
    double distance = vec_length(apart), per_distance = distance > 0 ? 1 / distance : 0;
    vec normal = vec_scale(apart, per_distance);
    const carom_material *own = crm_material_of(island, first, NULL);
    const carom_material *theirs = crm_material_of(island, second, NULL);
    hit->touch = (crm_touch){normal, b.v, distance - r_a - r_b};
    hit->r = lesser(r_a, r_b);
    hit->growth = crm_growth(island, hit->body) + crm_growth(island, hit->other);
    hit->speed = hit->growth - vec_dot(v, normal);
    hit->sliding = vec_cross(normal, v);
    hit->closing = -vec_dot(vec_sub(a.a, b.a), normal) - hit->sliding * hit->sliding * per_distance;
    hit->restitution = crm_pair_restitution(own, theirs, greater(hit->speed, 0));
    hit->friction = greater(own->friction, theirs->friction);
}

static inline void crm_hit_measure_part(crm_island *island, crm_hit *hit) {
    crm_flight flight = crm_flight_now(island, hit->body);
    const crm_body *own = &island->bodies.items[hit->body];
    const crm_near_part *near = &crm_parts_of(island, hit->body)[hit->part];
    const crm_leg *leg = crm_present_leg(island, near);
    hit->r = crm_radius(island, hit->body);
    crm_geometry found = crm_measure(island, near->part, leg, flight.at, hit->r);
    vec normal = found.touch.normal, v = vec_sub(flight.v, found.touch.surface);
    hit->touch = found.touch;
    hit->arm = found.arm;
    hit->growth = crm_growth(island, hit->body);
    hit->speed = found.touch.gap < INFINITY ? hit->growth - vec_dot(v, normal) : 0;
    hit->sliding = vec_cross(normal, v);
    double along = hit->sliding + found.belt;
    hit->closing =
        -vec_dot(crm_free_acceleration(island, hit->body), normal) - along * along * found.bend;
    if (leg) {
        /* The fixture's own acceleration there, and the Coriolis term. */
        hit->closing += vec_dot(leg->acceleration, normal) +
                        leg->spin_rate * vec_cross(found.arm, normal) -
                        leg->spin * (leg->spin * vec_dot(found.arm, normal) + 2 * along);
    }
    hit->material = crm_material_of(island, own, near->part);
    hit->restitution = crm_restitution(hit->material, greater(hit->speed, 0));
    hit->friction = hit->material->friction;
}

/* Of bodies that have been advanced to the present. */
static inline double crm_hit_upright_slip(const crm_island *island, const crm_hit *hit) {
    if (!(island->context->features & CRM_USES_FLOOR)) {
        return 0;
    }
    const crm_body_medium *media = island->media.items;
    vec theirs = hit->other == CRM_NOBODY ? (vec){0, 0} : media[hit->other].roll;
    return crm_upright_slip(vec_add(media[hit->body].roll, theirs), hit->touch.normal);
}

static inline void crm_hit_grip_roll(crm_island *island, const crm_hit *hit, uint32_t body,
                                     double upright) {
    if (upright != 0) {
        vec *roll = &island->media.items[body].roll;
        *roll = crm_roll_after_friction(*roll, hit->touch.normal, upright,
                                        island->context->per_inertia);
    }
}

static inline void crm_hit_add_virial(crm_island *island, const crm_hit *hit) {
    island->counts.virial += hit->impulse * (crm_radius(island, hit->body) +
                                             crm_radius(island, hit->other) + hit->touch.gap);
}

/* `other` is CRM_NOBODY for an impact on one of the body's parts. */
static inline void crm_hit_measure(crm_island *island, crm_hit *hit, uint32_t body, uint32_t other,
                                   uint32_t part) {
    hit->body = body;
    hit->other = other;
    hit->part = part;
    hit->kick = 0;
    if (other == CRM_NOBODY) {
        crm_hit_measure_part(island, hit);
    } else {
        crm_hit_measure_circles(island, hit);
    }
}

#endif
