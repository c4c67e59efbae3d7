#include "geometry/leg.h"

#include "base/maths.h"

static crm_leg oscillated(const crm_leg *leg, double time) {
    crm_leg later = *leg;
    double rate = leg->frequency;
    /* By the half angle, 1 - cos does not cancel. */
    vec half = crm_turn(0.5 * rate * time);
    double sine = 2 * half.x * half.y;
    double versine = 2 * half.y * half.y;
    later.offset = vec_step(vec_step(leg->offset, leg->velocity, sine / rate), leg->acceleration,
                            versine / rate / rate);
    later.velocity =
        vec_step(vec_scale(leg->velocity, 1 - versine), leg->acceleration, sine / rate);
    later.acceleration =
        vec_step(vec_scale(leg->acceleration, 1 - versine), leg->velocity, -sine * rate);
    return later;
}

crm_leg crm_leg_after(const crm_leg *leg, double time) {
    if (leg->frequency != 0) {
        return oscillated(leg, time);
    }
    crm_leg later = *leg;
    later.offset = vec_step(leg->offset, leg->velocity, time);
    later.angle += (leg->spin + 0.5 * leg->spin_rate * time) * time;
    later.spin += leg->spin_rate * time;
    if (later.angle != leg->angle) {
        later.turn = crm_turn(later.angle);
    }
    return later;
}

crm_box crm_leg_box(const crm_leg *leg, crm_box local) {
    vec half = vec_scale(vec_sub(local.max, local.min), 0.5);
    vec centre = crm_leg_to_world(leg, vec_add(local.min, half));
    double cosine = fabs(leg->turn.x);
    double sine = fabs(leg->turn.y);
    vec turned = {half.x * cosine + half.y * sine, half.x * sine + half.y * cosine};
    return (crm_box){vec_sub(centre, turned), vec_add(centre, turned)};
}
