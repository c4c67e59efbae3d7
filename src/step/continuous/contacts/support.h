/* The mechanics of one body on one fixture. */
#ifndef CRM_CONTACTS_SUPPORT_H
#define CRM_CONTACTS_SUPPORT_H

#include "step/continuous/islands/island.h"
#include "step/dynamics/impact_rule.h"

/* The cosine of the most that one smooth surface turns under a body in a substep. */
#define CRM_SMOOTH 0.95
/* Makes a piled body on a curve err towards losing energy. */
#define CRM_NEARLY_ALL 0.96

static inline vec crm_no_faster_than(vec v, double speed) {
    double square = vec_dot(v, v);
    return square > speed * speed ? vec_scale(v, speed / sqrt(square)) : v;
}

static inline bool crm_has_reached(const crm_near_part *near, double r) {
    return near->landed || near->touch.gap + near->offset < 1e-3 * CRM_SLOP * r;
}

/* One plane's friction does not change its normal impulse, so it needs no iterations. */
static inline crm_motion_state crm_solve_one(crm_support *contact, crm_half_plane plane,
                                             vec surface, double friction, double per_inertia,
                                             crm_motion_state free) {
    double slip = vec_cross(plane.normal, vec_sub(free.v, surface)) - free.rim;
    contact->normal = greater(plane.least - vec_dot(plane.normal, free.v), 0);
    contact->tangent = crm_friction_change(slip, friction, contact->normal, per_inertia);
    return (crm_motion_state){
        vec_add(free.v, vec_turn((vec){contact->normal, contact->tangent}, plane.normal)),
        free.rim - contact->tangent * per_inertia};
}

/* On a curve, the normal impulse acts along the mean of the substep's first and last normals. Along
 * the last alone, it would take speed away. A piled body has its pull before it moves, so the part
 * that bears its load acts along the first. */
static inline void crm_follow_curve(crm_body *own, vec push, vec free, crm_motion_state *motion) {
    double length = vec_length(push);
    vec normal = length > 0 ? vec_scale(push, 1 / length) : (vec){0, 0};
    if (vec_dot(normal, own->support) > CRM_SMOOTH) {
        double sine = vec_cross(normal, own->support);
        double turning = -vec_cross(own->support, free) * vec_cross(own->support, normal);
        double share = own->regime == CRM_SLIDING
                           ? 0.5 * length
                           : 0.5 * turning + CRM_NEARLY_ALL * (length - turning);
        motion->v = vec_step(motion->v, vec_left(normal), share * sine);
    }
    own->support = normal;
}

/* At a substep's end. */
static inline void crm_keep_forces(crm_near_part *near, const crm_support *impulses, double per_h) {
    near->normal = impulses->normal * per_h;
    near->tangent = impulses->tangent * per_h;
    near->rolling = impulses->rolling * per_h;
    near->touching = impulses->normal > 0 || near->offset > 0;
    near->struck = near->acted = near->landed = false;
}

#endif
