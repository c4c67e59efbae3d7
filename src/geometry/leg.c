#include "geometry/leg.h"

#include "base/maths.h"

crm_leg crm_leg_after(const crm_leg *leg, double time) {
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
