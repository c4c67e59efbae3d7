/* Pushing, resizing and splitting a circle. */
#include "base/maths.h"
#include "world/check.h"
#include "world/circle.h"

/* Of the old radius: how far from the old centre a part's centre may lie. */
#define SPLIT_REACH 0.9

carom_status carom_world_push(carom_world *world, carom_id id, double impulse_x, double impulse_y) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    crm_circles *all = &world->state.circles;
    vec v = vec_add(all->v[slot], (vec){impulse_x / all->mass[slot], impulse_y / all->mass[slot]});
    if (!crm_bounded_vec(v)) {
        return crm_refuse(world, "the impulse must be finite, and leave v from -1e30 to 1e30");
    }
    all->v[slot] = v;
    all->sleep_timer[slot] = 0;
    world->stepper.edited = true;
    return CAROM_OK;
}

carom_status carom_world_resize(carom_world *world, carom_id id, double r) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    if (!crm_positive(r)) {
        return crm_refuse(world, "r" CRM_POSITIVE);
    }
    crm_circles *all = &world->state.circles;
    int32_t solid = world->state.settings.solid;
    double mass = all->mass[slot] * (crm_volume(solid, r) / crm_volume(solid, all->r[slot]));
    if (!crm_is_mass(mass)) {
        return crm_refuse(world, "r must leave the mass from 1e-100 to 1e100");
    }
    crm_scale_contact_forces(&world->state, slot, mass);
    all->r[slot] = r;
    all->mass[slot] = mass;
    all->sleep_timer[slot] = 0;
    crm_circles_edited(world);
    return CAROM_OK;
}

static const char *take_split(carom_split *whole, const carom_split *split) {
    if (!CRM_TAKE(carom_split_init, *whole, split) && split) {
        return CRM_UNFILLED(split);
    }
    const crm_demand demands[] = {
        {whole->share > 0 && whole->share < 1, "share must be between 0 and 1"},
        {crm_bounded_vec(whole->direction), "direction" CRM_BOUNDED},
        {vec_span(whole->direction) >= CAROM_MIN_MAGNITUDE, "direction must not be zero"},
        {crm_unsigned(whole->speed), "speed" CRM_UNSIGNED},
        {crm_unsigned(whole->rejoin_after), "rejoin_after" CRM_UNSIGNED},
    };
    return CRM_FIRST_UNMET(demands);
}

static crm_circle part_of(const crm_circle *whole, double share, int32_t solid) {
    crm_circle part = *whole;
    part.r *= solid == CAROM_SOLID_DISC ? sqrt(share) : crm_cbrt(share);
    part.mass *= share;
    part.sleep_timer = 0;
    return part;
}

/* The part that stays, and the part that leaves. They touch, or overlap if they must. */
static void divide(const crm_state *state, const crm_circle *whole, const carom_split *split,
                   crm_circle parts[2]) {
    double share = split->share;
    parts[0] = part_of(whole, 1 - share, state->settings.solid);
    parts[1] = part_of(whole, share, state->settings.solid);
    double apart =
        lesser(parts[0].r + parts[1].r, SPLIT_REACH * whole->r / greater(share, 1 - share));
    vec direction = vec_scale(split->direction, 1 / vec_length(split->direction));
    for (int i = 0; i < 2; i++) {
        vec away = vec_scale(direction, i - share);
        parts[i].at =
            crm_wrap_counting(&state->settings, vec_step(whole->at, away, apart), &parts[i].image);
        parts[i].v = vec_step(whole->v, away, split->speed);
        parts[i].extras.apart_until = crm_now(state) + split->rejoin_after;
    }
}

carom_status carom_world_split(carom_world *world, carom_id id, const carom_split *split,
                               carom_id *new_id) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    carom_split whole;
    const char *fault = take_split(&whole, split);
    if (fault) {
        return crm_refuse(world, fault);
    }
    status = crm_world_make_room(world, 1);
    if (status != CAROM_OK) {
        return status;
    }
    crm_circles *all = &world->state.circles;
    if (!crm_circles_add_columns(&world->runtime, all, crm_columns_for_step(&world->state))) {
        return crm_no_memory(world);
    }
    crm_circle old = crm_circles_get(all, slot);
    crm_circle parts[2];
    divide(&world->state, &old, &whole, parts);
    if (lesser(parts[0].r, parts[1].r) < CAROM_MIN_MAGNITUDE ||
        lesser(parts[0].mass, parts[1].mass) < CRM_MIN_MASS) {
        return crm_refuse(world, "share must leave each part r of 1e-30 and mass of 1e-100");
    }
    if (new_id) {
        *new_id = all->next_id;
    }
    crm_scale_contact_forces(&world->state, slot, parts[0].mass);
    crm_circles_put(all, slot, &parts[0]);
    crm_circles_append(all, &parts[1]);
    crm_circles_edited(world);
    return CAROM_OK;
}
