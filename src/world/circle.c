/* Circles one at a time. */
#include "world/circle.h"

#include "base/maths.h"
#include "world/check.h"

static int32_t first_given(int32_t own, int32_t preset, int32_t otherwise) {
    if (own != CAROM_NONE) {
        return own;
    }
    return preset != CAROM_NONE ? preset : otherwise;
}

int32_t crm_packed_color(const crm_extras *extras) {
    int32_t color = 0;
    for (int i = 0; i < 3; i++) {
        color = color << 8 | (int32_t)(extras->color[i] + 0.5);
    }
    return color;
}

crm_circle crm_circle_from(const crm_state *state, const carom_circle *def) {
    const carom_kind *kind = &state->kinds.items[def->kind];
    int32_t color = first_given(def->color, kind->color, CAROM_DEFAULT_COLOR);
    crm_circle circle = {
        .at = crm_wrap(&state->settings, def->at),
        .v = def->v,
        .r = def->r != 0 ? def->r : kind->r,
        .mass = def->mass != 0 ? def->mass : kind->mass,
        .spin = def->spin,
        .gravity_scale = isnan(def->gravity_scale) ? kind->gravity_scale : def->gravity_scale,
        .extras = {.user = def->user,
                   .color = {(float)(color >> 16), (float)(color >> 8 & 255), (float)(color & 255)},
                   .material = (uint16_t)first_given(def->material, kind->material, 0),
                   .kind = (uint16_t)def->kind},
    };
    if (circle.mass == 0) {
        circle.mass = crm_volume(state->settings.solid, circle.r);
    }
    return circle;
}

carom_circle crm_circle_describe(const crm_circles *all, uint32_t slot) {
    const crm_extras *extras = &all->extras[slot];
    return (carom_circle){.size = sizeof(carom_circle),
                          .kind = extras->kind,
                          .at = all->at[slot],
                          .v = all->v[slot],
                          .r = all->r[slot],
                          .mass = all->mass[slot],
                          .spin = all->spin[slot],
                          .gravity_scale = all->gravity_scale[slot],
                          .color = crm_packed_color(extras),
                          .material = extras->material,
                          .user = extras->user,
                          .asleep = all->calm[slot] >= CRM_ASLEEP};
}

static bool same_physics(const crm_circle *a, const crm_circle *b) {
    return vec_is_zero(vec_sub(a->at, b->at)) && vec_is_zero(vec_sub(a->v, b->v)) && a->r == b->r &&
           a->mass == b->mass && a->spin == b->spin && a->gravity_scale == b->gravity_scale &&
           a->extras.material == b->extras.material && a->extras.kind == b->extras.kind;
}

void crm_circle_redefine(carom_world *world, uint32_t slot, const carom_circle *def) {
    crm_circles *all = &world->state.circles;
    crm_circle old = crm_circles_get(all, slot);
    crm_circle circle = crm_circle_from(&world->state, def);
    circle.rank = old.rank;
    circle.extras.apart_until = old.extras.apart_until;
    /* A mixed colour that is read and written back keeps its fractions. */
    if (crm_packed_color(&circle.extras) == crm_packed_color(&old.extras)) {
        memcpy(circle.extras.color, old.extras.color, sizeof old.extras.color);
    }
    if (same_physics(&circle, &old)) {
        all->extras[slot] = circle.extras;
        return;
    }
    crm_circles_put(all, slot, &circle);
    world->stepper.edited = true;
    if (!vec_is_zero(vec_sub(circle.at, old.at)) || circle.r != old.r) {
        crm_circles_edited(world);
    }
}

carom_status crm_world_make_room(carom_world *world, int64_t more) {
    crm_circles *all = &world->state.circles;
    if (more > CAROM_MAX_CIRCLES - (int64_t)all->count) {
        return crm_fail(world, CAROM_ERROR_LIMIT, "a world holds at most 100000000 circles");
    }
    crm_world_tidy_ledger(world);
    world->stepper.edited = true;
    return crm_circles_make_room(&world->runtime, all, (size_t)more) ? CAROM_OK
                                                                     : crm_no_memory(world);
}

carom_status crm_world_find_circle(carom_world *world, carom_id id, uint32_t *slot) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    *slot = crm_circles_find(&world->state.circles, id);
    return *slot != CRM_NO_SLOT
               ? CAROM_OK
               : crm_fail(world, CAROM_ERROR_NOT_FOUND, "there is no circle with this id");
}

static carom_status take_circle(carom_world *world, carom_circle *whole,
                                const carom_circle *circle) {
    if (!world || !CRM_TAKE(carom_circle_init, *whole, circle)) {
        return crm_refuse(world, CRM_UNFILLED(circle));
    }
    const char *fault = crm_check_circle(&world->state, whole);
    return fault ? crm_refuse(world, fault) : CAROM_OK;
}

carom_status carom_world_add_circle(carom_world *world, const carom_circle *circle, carom_id *id) {
    carom_circle whole;
    carom_status status = take_circle(world, &whole, circle);
    if (status == CAROM_OK) {
        status = crm_world_make_room(world, 1);
    }
    if (status != CAROM_OK) {
        return status;
    }
    if (id) {
        *id = world->state.circles.next_id;
    }
    crm_circle added = crm_circle_from(&world->state, &whole);
    crm_circles_append(&world->state.circles, &added);
    return CAROM_OK;
}

carom_status carom_world_get_circle(carom_world *world, carom_id id, carom_circle *circle) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    if (world->state.circles.calm[slot] >= CRM_ASLEEP) {
        crm_world_catch_up(world);
    }
    carom_circle whole = crm_circle_describe(&world->state.circles, slot);
    return CRM_GIVE(world, circle, circle, whole);
}

carom_status carom_world_set_circle(carom_world *world, carom_id id, const carom_circle *circle) {
    uint32_t slot = 0;
    carom_circle whole;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status == CAROM_OK) {
        status = take_circle(world, &whole, circle);
    }
    if (status == CAROM_OK) {
        crm_circle_redefine(world, slot, &whole);
    }
    return status;
}

carom_status carom_world_remove_circle(carom_world *world, carom_id id) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status == CAROM_OK) {
        crm_circle last = crm_circles_get(&world->state.circles, slot);
        crm_leave_with_sensors(&world->state.ties, &last);
        crm_circles_remove(&world->state.circles, slot);
        crm_circles_edited(world);
    }
    return status;
}

int64_t carom_world_circle_count(const carom_world *world) {
    return world ? (int64_t)world->state.circles.count : 0;
}
