/* How a body and a fixture's part lie to each other at the present time. */
#include "step/continuous/contacts.h"

/* Groups that have seen the same flipper are joined if one of them pushes it. */
static crm_flipper_seen *see_flipper(crm_group *group, const crm_fixture *fixture) {
    crm_outcome *outcome = &group->outcome;
    for (size_t i = group->began.flippers; i < outcome->flippers.count; i++) {
        if (outcome->flippers.items[i].now.fixture == fixture) {
            return &outcome->flippers.items[i];
        }
    }
    crm_flipper_seen seen = {{fixture, crm_course_first(group->setting->state, fixture)}, false};
    return CRM_KEEP(group, outcome->flippers, seen)
               ? &outcome->flippers.items[outcome->flippers.count - 1]
               : NULL;
}

crm_course crm_group_course(crm_group *group, const crm_fixture *fixture) {
    const crm_state *state = group->setting->state;
    const crm_flipper_seen *seen =
        fixture->motion.type == CAROM_MOTION_FLIPPER ? see_flipper(group, fixture) : NULL;
    crm_course course = seen ? seen->now.course : crm_course_first(state, fixture);
    return crm_course_at(state, fixture, &course, group->now);
}

void crm_group_push_flipper(crm_group *group, const crm_fixture *fixture,
                            const crm_course *course) {
    crm_flipper_seen *seen = see_flipper(group, fixture);
    if (seen) {
        *seen = (crm_flipper_seen){{fixture, *course}, true};
    }
}

void crm_touch_measure_image(crm_group *group, uint32_t body, const crm_part *part, crm_image shift,
                             crm_touch *touch) {
    const crm_fixture *fixture = part->fixture;
    vec at = crm_body_flight(group, body).at;
    vec image = crm_image_of(at, shift, group->setting->period);
    const crm_leg *leg = &fixture->leg;
    if (fixture->def.motion) {
        touch->course = crm_group_course(group, fixture);
        leg = &touch->course.leg;
    }
    touch->near =
        crm_piece_nearest(&part->piece, fixture->posed ? crm_leg_to_local(leg, image) : image);
    if (fixture->posed) {
        touch->near.normal = vec_turn(touch->near.normal, leg->turn);
    }
    touch->gap = touch->near.distance - group->bodies.items[body].r;
    /* Beside a rail's span the distance is infinite. */
    vec towards = vec_scale(touch->near.normal, touch->gap < INFINITY ? -touch->near.distance : 0);
    touch->point = vec_add(at, towards);
    touch->arm = vec_sub(vec_add(image, towards), vec_add(leg->pivot, leg->offset));
    touch->surface = fixture->def.motion ? vec_step(leg->velocity, vec_left(touch->arm), leg->spin)
                                         : (vec){0, 0};
}

void crm_touch_measure(crm_group *group, uint32_t body, const crm_part *part, crm_touch *touch) {
    vec period = group->setting->period;
    crm_touch_measure_image(group, body, part, (crm_image){0, 0}, touch);
    for (int number = 1; number < crm_image_count(part, period); number++) {
        crm_touch other;
        crm_touch_measure_image(group, body, part, crm_image_at(number, period), &other);
        *touch = other.gap < touch->gap ? other : *touch;
    }
}

bool crm_touch_is_flush(crm_group *group, uint32_t body, const crm_touch *touch) {
    const crm_body *own = &group->bodies.items[body];
    if (!touch->near.on_end || own->footings == 0) {
        return false;
    }
    CRM_EACH_LINK(group, body, id) {
        const crm_link *link = &group->links.items[id];
        if (link->part && crm_link_rests(link) && link->on_face) {
            crm_row row = crm_contact_row(group, link);
            const crm_kinetics *behind = &group->kinetics.items[row.block->b[row.lane]];
            vec face = {row.block->nx[row.lane], row.block->ny[row.lane]};
            vec from = vec_step(behind->at, behind->v, group->now - behind->since);
            double height = vec_dot(crm_group_offset(group, touch->point, from), face) - own->r;
            /* A rail rises ahead of the plane of its contact, and its end with it. */
            bool on_rail = link->part->piece.shape == CRM_PIECE_RAIL &&
                           vec_dot(face, touch->near.normal) > 1 - CRM_HARD_FLOOR;
            /* A body keeps a contact until the substep ends, even if it has bounced far away. */
            double gap =
                vec_dot(crm_group_offset(group, crm_body_flight(group, body).at, from), face) -
                2 * own->r;
            if (fabs(gap) <= 2 * CRM_HARD_FLOOR * own->r &&
                (height <= CRM_FLUSH * own->r || on_rail)) {
                return true;
            }
        }
    }
    return false;
}

bool crm_touch_skims_rail(const crm_group *group, uint32_t body, const crm_part *part,
                          const crm_touch *touch) {
    const crm_body *own = &group->bodies.items[body];
    bool faceted = part->piece.shape == CRM_PIECE_CAPSULE && part->fixture->part_count > 1 &&
                   part->piece.length < CRM_FACET * own->r;
    if (touch->near.bend >= 0 && !faceted) {
        return false;
    }
    vec v = crm_body_flight(group, body).v;
    if (part->fixture->def.motion) {
        const crm_leg *leg = &touch->course.leg;
        v = vec_sub(v, crm_leg_velocity(leg, crm_leg_to_world(leg, part->piece.a)));
    }
    double along = vec_cross(touch->near.normal, v);
    if (faceted) {
        return own->contacts == own->footings && !touch->near.on_end &&
               fabs(along) * group->setting->dt > 0.1 * part->piece.length &&
               along * along >
                   CRM_FACET_SPEED * vec_length(group->tethers.items[body].pull) * own->r;
    }
    double turning = along * along * -touch->near.bend;
    /* In a pile, a contact serves as long as it can follow the rail. */
    bool piled = own->contacts > own->footings &&
                 turning * group->substep_length * group->substep_length < 2 * CRM_FLUSH * own->r;
    return !piled && turning > vec_length(group->tethers.items[body].pull);
}

bool crm_touch_rides_flipper(crm_group *group, const crm_part *part, const crm_touch *touch) {
    if (part->fixture->motion.type != CAROM_MOTION_FLIPPER) {
        return false;
    }
    crm_group_choose_substeps(group);
    return crm_leg_moves(&touch->course.leg) ||
           touch->course.until < group->now + group->substep_length;
}

bool crm_gate_is_open(const crm_fixture *fixture, const crm_touch *touch) {
    vec facing = fixture->def.one_way;
    if (vec_is_zero(facing)) {
        return false;
    }
    facing = vec_turn(facing, fixture->def.motion ? touch->course.leg.turn : fixture->leg.turn);
    return vec_dot(facing, touch->near.normal) <= 0;
}
