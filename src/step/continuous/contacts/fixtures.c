/* The two stages are those of RATTLE (Andersen, 1983): one impulse lands the body on its surfaces,
 * and a second makes its velocity follow them. */
#include "step/continuous/contacts/fixtures.h"

#include "step/continuous/contacts/regimes.h"
#include "step/continuous/contacts/support.h"
#include "step/continuous/events/report.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"

/* A closing wedge that would shoot a body out at this many times its own speed has jammed. */
#define MOST_LEVERAGE 8

enum {
    FRICTION_ITERATIONS = 4
};

bool crm_continues_surface(const crm_island *island, uint32_t body, const crm_near_part *near) {
    const crm_body *own = &island->bodies.items[body];
    const crm_piece *piece = &near->part->piece;
    if (near->part->fixture->part_count == 1 ||
        (piece->shape == CRM_PIECE_CAPSULE && piece->length > crm_radius(island, body))) {
        return false;
    }
    const crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        if (parts[i].touching && parts[i].part->fixture == near->part->fixture &&
            vec_dot(parts[i].touch.normal, near->touch.normal) > CRM_SMOOTH) {
            return true;
        }
    }
    return false;
}

static bool open_supports(crm_island *island, uint32_t body) {
    crm_supports *supports = &island->solver.supports;
    size_t most = island->bodies.items[body].parts.count;
    bool fits =
        CRM_FIT(island, supports->planes, most) && CRM_FIT(island, supports->contacts, most);
    supports->planes.count = supports->contacts.count = 0;
    return fits;
}

static void add_support(crm_island *island, uint32_t body, uint32_t part, double least,
                        double pushed) {
    crm_supports *supports = &island->solver.supports;
    const crm_near_part *near = &crm_parts_of(island, body)[part];
    const crm_leg *leg = crm_arrival_leg(island, near);
    supports->planes.items[supports->planes.count++] = (crm_half_plane){near->touch.normal, least};
    supports->contacts.items[supports->contacts.count++] =
        (crm_support){part, 0, near->tangent * pushed, near->rolling * pushed,
                      leg ? leg->spin * crm_radius(island, body) : 0};
}

/* One iteration of friction and rolling resistance. Returns whether they act on each other, or on
 * the normal impulses, and so need more. */
static bool rub(const crm_island *island, uint32_t body, crm_motion_state motion, bool *changed) {
    const crm_supports *supports = &island->solver.supports;
    const double per_inertia = island->context->per_inertia;
    int coupled = 0;
    for (size_t i = 0; i < supports->contacts.count; i++) {
        crm_support *contact = &supports->contacts.items[i];
        if (contact->normal == 0 && contact->tangent == 0 && contact->rolling == 0) {
            continue;
        }
        const crm_near_part *near = &crm_parts_of(island, body)[contact->part];
        const carom_material *material =
            crm_material_of(island, &island->bodies.items[body], near->part);
        vec normal = near->touch.normal;
        double slip = vec_cross(normal, vec_sub(motion.v, near->touch.surface)) - motion.rim;
        double limit = material->friction * contact->normal;
        double tangent = clamp(contact->tangent - slip / (1 + per_inertia), -limit, limit);
        motion.v = vec_step(motion.v, vec_left(normal), tangent - contact->tangent);
        motion.rim -= (tangent - contact->tangent) * per_inertia;
        limit = material->rolling * contact->normal;
        double rolling =
            clamp(contact->rolling - (motion.rim - contact->rim) / per_inertia, -limit, limit);
        motion.rim += (rolling - contact->rolling) * per_inertia;
        *changed |= tangent != contact->tangent || rolling != contact->rolling;
        contact->tangent = tangent;
        contact->rolling = rolling;
        coupled += 1 + (limit > 0);
    }
    return coupled > 1;
}

static bool solve(const crm_island *island, uint32_t body, crm_motion_state free, double tolerance,
                  crm_motion_state *motion) {
    const crm_supports *supports = &island->solver.supports;
    for (int left = FRICTION_ITERATIONS;; left--) {
        *motion = free;
        for (size_t i = 0; i < supports->contacts.count; i++) {
            crm_support *contact = &supports->contacts.items[i];
            motion->v =
                vec_step(motion->v, vec_left(supports->planes.items[i].normal), contact->tangent);
            motion->rim += (contact->rolling - contact->tangent) * island->context->per_inertia;
            contact->normal = 0;
        }
        crm_projection nearest;
        if (!crm_project(supports->planes.items, supports->planes.count, motion->v, tolerance,
                         &nearest)) {
            return false;
        }
        motion->v = nearest.at;
        for (int i = 0; i < nearest.count; i++) {
            supports->contacts.items[nearest.planes[i]].normal = nearest.weights[i];
        }
        bool changed = false;
        if (left && !rub(island, body, *motion, &changed)) {
            left = 1;
        }
        if (!changed) {
            return true;
        }
    }
}

static bool solve_unless_jammed(const crm_island *island, uint32_t body, crm_motion_state free,
                                double tolerance, crm_motion_state *motion) {
    const crm_supports *supports = &island->solver.supports;
    if (!solve(island, body, free, tolerance, motion)) {
        return false;
    }
    double driving = tolerance;
    for (size_t i = 0; supports->planes.count > 1 && i < supports->planes.count; i++) {
        vec surface = crm_parts_of(island, body)[supports->contacts.items[i].part].touch.surface;
        driving = greater(driving, greater(vec_span(surface), supports->planes.items[i].least));
    }
    return supports->planes.count < 2 ||
           vec_span(motion->v) <= 2 * (vec_span(free.v) + fabs(free.rim)) + MOST_LEVERAGE * driving;
}

/* A body that is jammed first keeps its overlaps. If that is not enough, what moves sinks into it.
 * Returns whether it was jammed. */
static bool solve_or_yield(const crm_island *island, uint32_t body, crm_motion_state free, double h,
                           crm_motion_state *motion) {
    const crm_supports *supports = &island->solver.supports;
    if (supports->planes.count == 1 && !island->context->rolling) {
        const crm_near_part *near = &crm_parts_of(island, body)[supports->contacts.items[0].part];
        *motion = crm_solve_one(
            supports->contacts.items, supports->planes.items[0], near->touch.surface,
            crm_material_of(island, &island->bodies.items[body], near->part)->friction,
            island->context->per_inertia, free);
        return false;
    }
    double tolerance = 1e-12 * (crm_radius(island, body) / h + vec_span(free.v));
    if (solve_unless_jammed(island, body, free, tolerance, motion)) {
        return false;
    }
    for (int crushed = 0; crushed < 2; crushed++) {
        for (size_t i = 0; i < supports->planes.count; i++) {
            crm_support *contact = &supports->contacts.items[i];
            crm_half_plane *plane = &supports->planes.items[i];
            vec surface = crm_parts_of(island, body)[contact->part].touch.surface;
            plane->least = lesser(plane->least, crushed ? 0 : vec_dot(plane->normal, surface));
            contact->tangent = contact->rolling = 0;
        }
        if (solve_unless_jammed(island, body, free, tolerance, motion)) {
            return true;
        }
    }
    motion->v = (vec){0, 0};
    return true;
}

/* Measures each part where the body would end. Taken there, the end of a piece that lies flush with
 * a face is never in its way. */
static void find_planes(crm_island *island, uint32_t body, vec end, vec guess, double h,
                        double pushed) {
    double r = crm_radius(island, body);
    crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        crm_near_part *near = &parts[i];
        if (!crm_is_solid(island, body, near)) {
            continue;
        }
        const crm_leg *leg = crm_arrival_leg(island, near);
        near->touch = crm_measure(island, near->part, leg, end, r).touch;
        double gap = near->touch.gap + near->offset;
        if (!near->touching && crm_gate_is_open(near->part->fixture, leg, near->touch.normal)) {
            if (gap < 0) {
                crm_let_pass(island, body, i);
            }
        } else if (gap < r) {
            add_support(island, body, i, vec_dot(near->touch.normal, guess) - gap / h, pushed);
        }
    }
}

/* Keeps a guess on this side of a gap, whose far side would push the body on through. */
static vec short_of_gaps(crm_island *island, uint32_t body, vec guess, double h) {
    crm_supports *supports = &island->solver.supports;
    const crm_near_part *parts = crm_parts_of(island, body);
    size_t count = 0;
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        const crm_touch *touch = &parts[i].touch;
        double gap = parts[i].touching ? 0 : greater(touch->gap, 0);
        if (touch->gap < crm_radius(island, body) && crm_is_solid(island, body, &parts[i])) {
            supports->planes.items[count++] =
                (crm_half_plane){touch->normal, vec_dot(touch->normal, touch->surface) - gap / h};
        }
    }
    crm_projection nearest;
    bool found = count > 1 && crm_project(supports->planes.items, count, guess,
                                          1e-12 * vec_span(guess), &nearest);
    return found ? nearest.at : guess;
}

crm_motion_state crm_fixtures_place(crm_island *island, uint32_t body, vec at, vec guess,
                                    crm_motion_state free, double h, double pushed) {
    const crm_supports *supports = &island->solver.supports;
    double r = crm_radius(island, body), fastest = CRM_LONGEST_MOVE * r / h;
    if (!open_supports(island, body)) {
        return free;
    }
    vec slowed = crm_no_faster_than(guess, fastest);
    free.v = vec_add(free.v, vec_sub(slowed, guess));
    if (island->bodies.items[body].parts.count > 1) {
        slowed = crm_no_faster_than(short_of_gaps(island, body, slowed, h), fastest);
    }
    find_planes(island, body, vec_step(at, slowed, h), slowed, h, pushed);
    crm_motion_state motion = free;
    bool jammed = supports->planes.count && solve_or_yield(island, body, free, h, &motion);
    motion.v = crm_no_faster_than(motion.v, fastest);
    for (size_t i = 0; i < supports->contacts.count; i++) {
        uint32_t part = supports->contacts.items[i].part;
        crm_near_part *near = &crm_parts_of(island, body)[part];
        near->touch.gap += vec_dot(near->touch.normal, vec_sub(motion.v, slowed)) * h;
        near->landed = supports->contacts.items[i].normal > 0;
        near->offset = clamp(-near->touch.gap, 0, jammed ? INFINITY : near->offset);
        if (!jammed || near->mover == CRM_NOBODY || vec_is_zero(near->touch.surface) ||
            vec_dot(near->touch.normal, vec_sub(motion.v, near->touch.surface)) >= 0) {
            continue;
        }
        if (crm_is_hinge(near)) {
            crm_mover_set_spin(island, near->mover, 0); /* nothing drives it on */
            near->touch.surface = (vec){0, 0};
        } else if (near->offset > CRM_CRUSHED * r) {
            crm_let_pass(island, body, part);
        }
    }
    return motion;
}

/* A sliding body that has come to a new part too fast keeps its speed, for an impact. */
static void find_contacts(crm_island *island, uint32_t body, vec at, vec v, double h) {
    const crm_body *own = &island->bodies.items[body];
    double r = crm_radius(island, body);
    crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        crm_near_part *near = &parts[i];
        bool reached = crm_has_reached(near, r);
        /* A light hinge would leap across the least gap, and strike the body. */
        bool follows = !reached && near->touching && crm_is_hinge(near);
        if (!(reached || follows) || !crm_is_solid(island, body, near)) {
            continue;
        }
        const crm_leg *leg = crm_arrival_leg(island, near);
        if (own->regime == CRM_SLIDING || !near->touching || crm_is_hinge(near)) {
            near->touch = crm_measure(island, near->part, leg, at, r).touch;
            double approach = vec_dot(near->touch.normal, vec_sub(near->touch.surface, v));
            bool hits = own->regime == CRM_SLIDING && approach > 0 &&
                        approach * approach > crm_impact_threshold(island, body, 0);
            if (!near->touching &&
                (crm_gate_is_open(near->part->fixture, leg, near->touch.normal) ||
                 (hits && !crm_continues_surface(island, body, near)))) {
                continue;
            }
        }
        double room = follows ? greater(near->touch.gap, 0) / h : 0;
        add_support(island, body, i, vec_dot(near->touch.normal, near->touch.surface) - room, h);
    }
}

double crm_fixtures_angular_impulse(crm_island *island, const crm_placed *placed, uint32_t mover) {
    const crm_supports *supports = &island->solver.supports;
    const crm_leg *leg = crm_mover_arrival(island, mover);
    double r = crm_radius(island, placed->body), sum = 0;
    crm_motion_state motion;
    if (!open_supports(island, placed->body)) {
        return 0;
    }
    find_contacts(island, placed->body, placed->at, placed->free.v, placed->h);
    bool jammed = supports->planes.count &&
                  solve_or_yield(island, placed->body, placed->free, placed->h, &motion);
    for (size_t i = 0; i < supports->contacts.count; i++) {
        const crm_support *contact = &supports->contacts.items[i];
        const crm_near_part *near = &crm_parts_of(island, placed->body)[contact->part];
        if (near->mover != mover) {
            continue;
        }
        vec normal = near->touch.normal,
            arm = crm_measure(island, near->part, leg, placed->at, r).arm;
        if (jammed && leg->spin * vec_cross(arm, normal) > 0) {
            return copysign(INFINITY, leg->spin);
        }
        sum += vec_cross(arm, vec_turn((vec){contact->normal, contact->tangent}, normal)) +
               contact->rolling * r;
    }
    return sum * island->bodies.items[placed->body].mass;
}

/* A flipper takes as much from a push as it gives. Returns whether any has slowed. */
static bool push_flippers(crm_island *island, uint32_t body, vec at) {
    const crm_supports *supports = &island->solver.supports;
    bool slowed = false;
    for (size_t i = 0; i < supports->contacts.count; i++) {
        const crm_support *contact = &supports->contacts.items[i];
        crm_near_part *near = &crm_parts_of(island, body)[contact->part];
        if (contact->normal == 0 || near->part->fixture->motion.type != CAROM_MOTION_FLIPPER) {
            continue;
        }
        vec arm = crm_measure(island, near->part, crm_arrival_leg(island, near), at,
                              crm_radius(island, body))
                      .arm;
        if (crm_mover_yield(island, near->mover, island->bodies.items[body].mass, arm,
                            near->touch.normal, contact->normal) < 1) {
            near->touch.surface = vec_scale(vec_left(arm), crm_arrival_leg(island, near)->spin);
            supports->planes.items[i].least = vec_dot(near->touch.normal, near->touch.surface);
            slowed = true;
        }
    }
    return slowed;
}

/* A flipper that starts under a body never closes a gap, but players count it as a hit. */
static void report_flip(crm_island *island, uint32_t body, vec at, const crm_near_part *near,
                        double change, double h) {
    const crm_body *own = &island->bodies.items[body];
    double r = crm_radius(island, body), firm = 4 * own->characteristic / r;
    double rising = vec_dot(near->touch.normal, near->touch.surface);
    if (near->part->fixture->motion.type == CAROM_MOTION_FLIPPER && !near->struck &&
        near->normal <= firm && change > firm * h && rising > 0 && change > 0.25 * rising) {
        carom_event event = {.type = CAROM_EVENT_HIT,
                             .at = vec_step(at, near->touch.normal, -r),
                             .normal = near->touch.normal,
                             .speed = change,
                             .impulse = change * own->mass};
        crm_island_report(island, &event, body, CRM_NOBODY, near->part->fixture);
    }
}

static void follow_curve(crm_island *island, uint32_t body, vec free, crm_motion_state *motion) {
    const crm_supports *supports = &island->solver.supports;
    crm_body *own = &island->bodies.items[body];
    vec push = {0, 0}, first = {0, 0};
    bool smooth = true;
    for (size_t i = 0; i < supports->contacts.count; i++) {
        if (supports->contacts.items[i].normal > 0) {
            vec normal = supports->planes.items[i].normal;
            /* A load that shifts between two faces is no curve. */
            smooth &= own->regime == CRM_SLIDING || vec_is_zero(first);
            first = vec_is_zero(first) ? normal : first;
            const crm_near_part *near =
                &crm_parts_of(island, body)[supports->contacts.items[i].part];
            smooth &= vec_dot(first, normal) > CRM_SMOOTH && !crm_is_hinge(near) &&
                      (own->regime == CRM_SLIDING || near->mover == CRM_NOBODY);
            push = vec_step(push, normal, supports->contacts.items[i].normal);
        }
    }
    crm_follow_curve(own, smooth ? push : (vec){0, 0}, free, motion);
}

static bool is_by_curve(const crm_island *island, uint32_t body) {
    const crm_body *own = &island->bodies.items[body];
    return own->parts.count > 1 ||
           (own->parts.count && crm_parts_of(island, body)->part->piece.shape != CRM_PIECE_PLANE);
}

bool crm_fixtures_relax(crm_island *island, uint32_t body, vec at, crm_motion_state *motion,
                        double h) {
    const crm_supports *supports = &island->solver.supports;
    crm_body *own = &island->bodies.items[body];
    crm_motion_state free = *motion;
    if (!open_supports(island, body)) {
        return false;
    }
    find_contacts(island, body, at, free.v, h);
    if (supports->planes.count) {
        solve_or_yield(island, body, free, h, motion);
        if (island->movers.count && push_flippers(island, body, at)) {
            solve_or_yield(island, body, free, h, motion);
        }
    }
    if (own->regime == CRM_SLIDING || is_by_curve(island, body)) {
        follow_curve(island, body, free.v, motion);
    }
    bool any = false;
    double per_h = 1 / h;
    const crm_support *contact = supports->contacts.items;
    for (uint32_t i = 0; i < own->parts.count; i++) {
        crm_near_part *near = &crm_parts_of(island, body)[i];
        bool solved =
            contact < supports->contacts.items + supports->contacts.count && contact->part == i;
        crm_support impulses = solved ? *contact++ : (crm_support){0};
        if (near->mover != CRM_NOBODY) {
            report_flip(island, body, at, near, impulses.normal, h);
        }
        crm_keep_forces(near, &impulses, per_h);
        any |= near->touching;
    }
    own->held = vec_scale(vec_sub(motion->v, free.v), per_h);
    own->held_rim = (motion->rim - free.rim) * per_h;
    return any;
}

vec crm_fixtures_correct(crm_island *island, uint32_t body, vec shift, double share) {
    const crm_supports *supports = &island->solver.supports;
    double r = crm_radius(island, body);
    if (!open_supports(island, body)) {
        return shift;
    }
    const crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        const crm_near_part *near = &parts[i];
        if (near->touch.gap < r && crm_is_solid(island, body, near) &&
            (near->touching || vec_is_zero(near->part->fixture->def.one_way))) {
            double left = greater(near->offset - (near->offset + 0.25 * r) * share, 0);
            add_support(island, body, i, -near->touch.gap - left, 0);
        }
    }
    crm_projection nearest;
    if (!crm_project(supports->planes.items, supports->planes.count, shift, 1e-12 * r, &nearest)) {
        for (size_t i = 0; i < supports->planes.count; i++) {
            supports->planes.items[i].least = lesser(supports->planes.items[i].least, 0);
        }
        if (!crm_project(supports->planes.items, supports->planes.count, shift, 1e-12 * r,
                         &nearest)) {
            return (vec){0, 0};
        }
    }
    return crm_no_faster_than(nearest.at, CRM_TRAVEL * r);
}

bool crm_fixtures_absorb(crm_island *island, uint32_t body, vec shift) {
    bool any = false;
    crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
        crm_near_part *near = &parts[i];
        near->touch.gap += vec_dot(near->touch.normal, shift);
        near->offset = clamp(-near->touch.gap, 0, near->offset);
        near->offset = near->offset > 1e-6 * CRM_SLOP * crm_radius(island, body) ? near->offset : 0;
        any |= near->offset > 0;
    }
    return any;
}
