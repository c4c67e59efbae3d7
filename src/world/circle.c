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

static double first_number(double own, double preset) {
    if (!isnan(own)) {
        return own;
    }
    return isnan(preset) ? 0 : preset;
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
        .v = def->v,
        .r = def->r != 0 ? def->r : kind->r,
        .mass = def->mass != 0 ? def->mass : kind->mass,
        .spin = def->spin,
        .gravity_scale = isnan(def->gravity_scale) ? kind->gravity_scale : def->gravity_scale,
        .extras = {.user = def->user,
                   .color = {(float)(color >> 16), (float)(color >> 8 & 255), (float)(color & 255)},
                   .material = (uint16_t)first_given(def->material, kind->material, 0),
                   .kind = (uint16_t)def->kind},
        .angle = def->angle,
        .roll = def->roll,
        .thrust = {first_number(def->thrust.x, kind->thrust.x),
                   first_number(def->thrust.y, kind->thrust.y)},
        .growth = first_number(def->growth, kind->growth),
        .image = {def->image_x, def->image_y},
    };
    circle.at = crm_wrap_counting(&state->settings, def->at, &circle.image);
    if (circle.mass == 0) {
        circle.mass = crm_volume(state->settings.solid, circle.r);
    }
    return circle;
}

carom_circle crm_circle_describe(const crm_circle *circle) {
    return (carom_circle){.size = sizeof(carom_circle),
                          .kind = circle->extras.kind,
                          .at = circle->at,
                          .v = circle->v,
                          .r = circle->r,
                          .mass = circle->mass,
                          .spin = circle->spin,
                          .gravity_scale = circle->gravity_scale,
                          .color = crm_packed_color(&circle->extras),
                          .material = circle->extras.material,
                          .user = circle->extras.user,
                          .asleep = circle->sleep_timer >= CRM_ASLEEP,
                          .angle = circle->angle,
                          .roll = circle->roll,
                          .thrust = circle->thrust,
                          .growth = circle->growth,
                          .image_x = circle->image.x,
                          .image_y = circle->image.y};
}

static bool same_physics(const crm_circle *a, const crm_circle *b) {
    return vec_is_zero(vec_sub(a->at, b->at)) && vec_is_zero(vec_sub(a->v, b->v)) && a->r == b->r &&
           a->mass == b->mass && a->spin == b->spin && a->gravity_scale == b->gravity_scale &&
           a->extras.material == b->extras.material && a->extras.kind == b->extras.kind &&
           vec_is_zero(vec_sub(a->roll, b->roll)) && vec_is_zero(vec_sub(a->thrust, b->thrust)) &&
           a->growth == b->growth;
}

void crm_scale_contact_forces(crm_state *state, uint32_t slot, double new_mass) {
    double share = new_mass / state->circles.mass[slot];
    if (share >= 1) {
        return;
    }
    crm_contact_cache *contacts = &state->contacts;
    uint32_t rank = state->circles.rank[slot];
    for (size_t i = crm_contacts_seek(contacts, 0, rank);
         i < contacts->count && contacts->items[i].rank == rank; i++) {
        crm_cached_contact *contact = &contacts->items[i];
        if (contact->type == CRM_CONTACT_CIRCLE || contact->type == CRM_CONTACT_PIECE) {
            contact->force *= share;
            contact->friction *= share;
            contact->torque *= share;
        }
    }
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
        old.extras = circle.extras;
        old.angle = circle.angle;
        old.image = circle.image;
        crm_circles_put(all, slot, &old);
        return;
    }
    crm_scale_contact_forces(&world->state, slot, circle.mass);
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
    crm_world_tidy_id_table(world);
    world->stepper.edited = true;
    return crm_circles_make_room(&world->runtime, all, (size_t)more) ? CAROM_OK
                                                                     : crm_no_memory(world);
}

carom_status crm_world_admit_circle(carom_world *world, const carom_circle *def,
                                    crm_circle *circle) {
    const char *fault = crm_check_circle(&world->state, def);
    if (fault) {
        return crm_refuse(world, fault);
    }
    *circle = crm_circle_from(&world->state, def);
    return crm_circles_add_columns(&world->runtime, &world->state.circles, crm_circle_needs(circle))
               ? CAROM_OK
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

carom_status carom_world_add_circle(carom_world *world, const carom_circle *circle, carom_id *id) {
    carom_circle whole;
    if (!world || !CRM_TAKE(carom_circle_init, whole, circle)) {
        return crm_refuse(world, CRM_UNFILLED(circle));
    }
    crm_circle added;
    carom_status status = crm_world_admit_circle(world, &whole, &added);
    if (status == CAROM_OK) {
        status = crm_world_make_room(world, 1);
    }
    if (status != CAROM_OK) {
        return status;
    }
    if (id) {
        *id = world->state.circles.next_id;
    }
    crm_circles_append(&world->state.circles, &added);
    return CAROM_OK;
}

carom_status carom_world_get_circle(carom_world *world, carom_id id, carom_circle *circle) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    if (world->state.circles.sleep_timer[slot] >= CRM_ASLEEP) {
        crm_world_catch_up(world);
    }
    carom_circle whole = crm_slot_describe(&world->state.circles, slot);
    return CRM_GIVE(world, circle, circle, whole);
}

carom_status carom_world_set_circle(carom_world *world, carom_id id, const carom_circle *circle) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    crm_circle changed = crm_circles_get(&world->state.circles, slot);
    /* Fields that a caller's older struct lacks stay as they are. */
    carom_circle whole = crm_circle_describe(&changed);
    if (!crm_sized_read(&whole, sizeof whole, circle)) {
        return crm_refuse(world, CRM_UNFILLED(circle));
    }
    status = crm_world_admit_circle(world, &whole, &changed);
    if (status == CAROM_OK) {
        crm_circle_redefine(world, slot, &whole);
    }
    return status;
}

carom_status carom_world_set_circle_kind(carom_world *world, carom_id id, int32_t kind) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status != CAROM_OK) {
        return status;
    }
    if (!crm_among(kind, world->state.kinds.count)) {
        return crm_refuse(world, "kind must be one that the world has");
    }
    crm_circle circle = crm_circles_get(&world->state.circles, slot);
    crm_become(&world->state, &circle, (uint32_t)kind);
    carom_circle def = crm_circle_describe(&circle);
    crm_circle_redefine(world, slot, &def);
    return CAROM_OK;
}

carom_status carom_world_remove_circle(carom_world *world, carom_id id) {
    uint32_t slot = 0;
    carom_status status = crm_world_find_circle(world, id, &slot);
    if (status == CAROM_OK) {
        crm_circle last = crm_circles_get(&world->state.circles, slot);
        crm_leave_with_sensors(&world->state.contacts, &last);
        crm_circles_remove(&world->state.circles, slot);
        crm_circles_edited(world);
    }
    return status;
}

int64_t carom_world_circle_count(const carom_world *world) {
    return world ? (int64_t)world->state.circles.count : 0;
}
