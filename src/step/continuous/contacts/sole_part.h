/* The two stages of fixtures.h, for a piled body that is near one simple part. Nearly all at a
 * pile's edge are, and they need no lists and no iterations. */
#ifndef CRM_CONTACTS_SOLE_PART_H
#define CRM_CONTACTS_SOLE_PART_H

#include "step/continuous/contacts/support.h"
#include "step/continuous/islands/movers.h"

/* NULL if the body is not such a one. */
static inline crm_near_part *crm_sole_part(const crm_island *island, const crm_body *own) {
    crm_near_part *near = island->parts.items + own->parts.first;
    return own->parts.count == 1 && near->simple && !own->passing ? near : NULL;
}

static inline crm_touch crm_sole_touch(crm_island *island, const crm_near_part *near, vec at,
                                       double r) {
    if (near->part->piece.shape == CRM_PIECE_PLANE) {
        return (crm_touch){
            near->part->piece.axis, {0, 0}, crm_plane_nearest(&near->part->piece, at).distance - r};
    }
    return crm_measure(island, near->part, crm_arrival_leg(island, near), at, r).touch;
}

static inline crm_motion_state crm_sole_solve(const crm_island *island, const crm_body *own,
                                              const crm_near_part *near, double least,
                                              crm_motion_state free, crm_support *impulses) {
    return crm_solve_one(impulses, (crm_half_plane){near->touch.normal, least}, near->touch.surface,
                         crm_material_of(island, own, near->part)->friction,
                         island->context->per_inertia, free);
}

static inline crm_motion_state crm_sole_place(crm_island *island, uint32_t body,
                                              crm_near_part *near, vec at, vec guess,
                                              crm_motion_state free, double h) {
    double r = crm_radius(island, body), fastest = CRM_LONGEST_MOVE * r / h;
    vec slowed = crm_no_faster_than(guess, fastest);
    free.v = vec_add(free.v, vec_sub(slowed, guess));
    near->touch = crm_sole_touch(island, near, vec_step(at, slowed, h), r);
    double gap = near->touch.gap + near->offset;
    if (!(gap < r)) {
        return (crm_motion_state){crm_no_faster_than(free.v, fastest), free.rim};
    }
    crm_support impulses;
    crm_motion_state motion =
        crm_sole_solve(island, &island->bodies.items[body], near,
                       vec_dot(near->touch.normal, slowed) - gap / h, free, &impulses);
    motion.v = crm_no_faster_than(motion.v, fastest);
    near->touch.gap += vec_dot(near->touch.normal, vec_sub(motion.v, slowed)) * h;
    near->landed = impulses.normal > 0;
    near->offset = clamp(-near->touch.gap, 0, near->offset);
    return motion;
}

static inline crm_motion_state crm_sole_relax(crm_island *island, uint32_t body,
                                              crm_near_part *near, vec at, crm_motion_state free,
                                              double per_h) {
    crm_body *own = &island->bodies.items[body];
    double r = crm_radius(island, body);
    crm_support impulses = {0};
    crm_motion_state motion = free;
    if (crm_has_reached(near, r)) {
        if (!near->touching) {
            near->touch = crm_sole_touch(island, near, at, r);
        }
        motion = crm_sole_solve(island, own, near, vec_dot(near->touch.normal, near->touch.surface),
                                free, &impulses);
    }
    if (near->part->piece.shape != CRM_PIECE_PLANE) {
        bool curves = near->mover == CRM_NOBODY && impulses.normal > 0;
        crm_follow_curve(own,
                         vec_step((vec){0, 0}, near->touch.normal, curves ? impulses.normal : 0),
                         free.v, &motion);
    }
    crm_keep_forces(near, &impulses, per_h);
    own->held = vec_scale(vec_sub(motion.v, free.v), per_h);
    own->held_rim = (motion.rim - free.rim) * per_h;
    return motion;
}

#endif
