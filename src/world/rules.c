/* Materials, kinds, and what kinds do when they touch. */
#include "world/check.h"
#include "world/world.h"

#define NO_MATERIAL "there is no material with this number"

static const char *take_material(carom_material *whole, const carom_material *material) {
    if (!CRM_TAKE(carom_material_init, *whole, material)) {
        return CRM_UNFILLED(material);
    }
    whole->reserved = 0;
    return crm_check_material(whole);
}

carom_status carom_world_add_material(carom_world *world, const carom_material *material,
                                      int32_t *number) {
    carom_material whole;
    const char *fault = take_material(&whole, material);
    if (!world || fault) {
        return crm_refuse(world, fault);
    }
    size_t count = world->state.materials.count;
    if (count == CAROM_MAX_MATERIALS) {
        return crm_fail(world, CAROM_ERROR_LIMIT, "a world holds at most 65535 materials");
    }
    if (!CRM_PUSH(&world->runtime, world->state.materials, whole)) {
        return crm_no_memory(world);
    }
    if (number) {
        *number = (int32_t)count;
    }
    world->stepper.edited = true;
    return CAROM_OK;
}

carom_status carom_world_get_material(carom_world *world, int32_t number,
                                      carom_material *material) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (!crm_among(number, world->state.materials.count)) {
        return crm_fail(world, CAROM_ERROR_NOT_FOUND, NO_MATERIAL);
    }
    return CRM_GIVE(world, material, material, world->state.materials.items[number]);
}

static bool same_material(const carom_material *a, const carom_material *b) {
    return a->restitution == b->restitution && a->falloff == b->falloff &&
           a->friction == b->friction && a->rolling == b->rolling && a->damping == b->damping &&
           a->kick == b->kick && a->kick_above == b->kick_above;
}

carom_status carom_world_set_material(carom_world *world, int32_t number,
                                      const carom_material *material) {
    carom_material whole;
    const char *fault = take_material(&whole, material);
    if (!world || fault) {
        return crm_refuse(world, fault);
    }
    if (!crm_among(number, world->state.materials.count)) {
        return crm_fail(world, CAROM_ERROR_NOT_FOUND, NO_MATERIAL);
    }
    carom_material *kept = &world->state.materials.items[number];
    world->to_wake.everything |= !same_material(kept, &whole);
    *kept = whole;
    return CAROM_OK;
}

int32_t carom_world_material_count(const carom_world *world) {
    return world ? (int32_t)world->state.materials.count : 0;
}

/* Adds a row and a column to a square table, in place. */
static void widen_rules(crm_touch_rule *rules, size_t kinds) {
    const crm_touch_rule none = CRM_NO_RULE;
    for (size_t row = kinds + 1; row-- > 0;) {
        for (size_t column = kinds + 1; column-- > 0;) {
            bool known = row < kinds && column < kinds;
            rules[row * (kinds + 1) + column] = known ? rules[row * kinds + column] : none;
        }
    }
}

carom_status carom_world_add_kind(carom_world *world, const carom_kind *kind, int32_t *number) {
    carom_kind whole;
    if (!world || !CRM_TAKE(carom_kind_init, whole, kind)) {
        return crm_refuse(world, CRM_UNFILLED(kind));
    }
    crm_state *state = &world->state;
    whole.has_gravity_scale = whole.has_gravity_scale || whole.gravity_scale != 1;
    const char *fault = crm_check_kind(state, &whole);
    if (fault) {
        return crm_refuse(world, fault);
    }
    size_t count = state->kinds.count;
    if (count == CAROM_MAX_KINDS) {
        return crm_fail(world, CAROM_ERROR_LIMIT, "a world holds at most 256 kinds");
    }
    /* Any circle may come to be of this kind, even within a step. */
    uint32_t columns = (isnan(whole.thrust.x) ? 0 : CRM_COLUMN(thrust)) |
                       (isnan(whole.growth) ? 0 : CRM_COLUMN(growth));
    if (!crm_circles_add_columns(&world->runtime, &state->circles, columns) ||
        !CRM_RESERVE(&world->runtime, state->kinds, count + 1) ||
        !CRM_RESIZE(&world->runtime, state->touch, (count + 1) * (count + 1))) {
        return crm_no_memory(world);
    }
    widen_rules(state->touch.items, count);
    state->kinds.items[state->kinds.count++] = whole;
    state->kind_features |=
        (isnan(whole.thrust.x) ? 0 : CRM_USES_THRUST) | (isnan(whole.growth) ? 0 : CRM_USES_GROWTH);
    if (number) {
        *number = (int32_t)count;
    }
    world->stepper.edited = true;
    return CAROM_OK;
}

carom_status carom_world_get_kind(carom_world *world, int32_t number, carom_kind *kind) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (!crm_among(number, world->state.kinds.count)) {
        return crm_fail(world, CAROM_ERROR_NOT_FOUND, "there is no kind with this number");
    }
    return CRM_GIVE(world, kind, kind, world->state.kinds.items[number]);
}

int32_t carom_world_kind_count(const carom_world *world) {
    return world ? (int32_t)world->state.kinds.count : 0;
}

static bool same_rule(const crm_touch_rule *a, const crm_touch_rule *b) {
    return a->action == b->action && a->into == b->into && a->otherwise == b->otherwise &&
           a->min_ratio == b->min_ratio && a->depth == b->depth;
}

carom_status carom_world_set_touch_rule(carom_world *world, int32_t kind_a, int32_t kind_b,
                                        const carom_touch *touch) {
    carom_touch whole;
    if (!world || !CRM_TAKE(carom_touch_init, whole, touch)) {
        return crm_refuse(world, CRM_UNFILLED(touch));
    }
    crm_state *state = &world->state;
    const char *fault = crm_check_touch(state, kind_a, kind_b, &whole);
    if (fault) {
        return crm_refuse(world, fault);
    }
    crm_touch_rule rule = {(int16_t)whole.action, (int16_t)whole.into, (int16_t)whole.otherwise,
                           whole.min_ratio, whole.depth};
    crm_touch_rule *kept = &state->touch.items[kind_a * state->kinds.count + kind_b];
    world->to_wake.everything |= !same_rule(kept, &rule);
    crm_tally_features(&state->rule_features, crm_rule_features(kept), -1);
    crm_tally_features(&state->rule_features, crm_rule_features(&rule), 1);
    *kept = state->touch.items[kind_b * state->kinds.count + kind_a] = rule;
    return CAROM_OK;
}

carom_status carom_world_get_touch_rule(carom_world *world, int32_t kind_a, int32_t kind_b,
                                        carom_touch *touch) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    const crm_state *state = &world->state;
    CAROM_DECLARE(carom_touch, whole);
    const char *fault = crm_check_touch(state, kind_a, kind_b, &whole);
    if (fault) {
        return crm_refuse(world, fault);
    }
    whole = crm_rule_describe(&state->touch.items[kind_a * state->kinds.count + kind_b]);
    return CRM_GIVE(world, touch, touch, whole);
}

carom_status carom_world_set_touch(carom_world *world, int32_t kind_a, int32_t kind_b,
                                   int32_t action, int32_t into) {
    CAROM_DECLARE(carom_touch, touch);
    touch.action = action;
    touch.into = into;
    return carom_world_set_touch_rule(world, kind_a, kind_b, &touch);
}

carom_status carom_world_get_touch(carom_world *world, int32_t kind_a, int32_t kind_b,
                                   int32_t *action, int32_t *into) {
    CAROM_DECLARE(carom_touch, touch);
    carom_status status = carom_world_get_touch_rule(world, kind_a, kind_b, &touch);
    if (status == CAROM_OK && action) {
        *action = touch.action;
    }
    if (status == CAROM_OK && into) {
        *into = touch.into;
    }
    return status;
}
