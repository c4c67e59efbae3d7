#include "store/state.h"

static uint32_t action_features(int32_t action) {
    return (action == CAROM_TOUCH_SENSE ? CRM_USES_SENSE : 0) |
           (action == CAROM_TOUCH_VANISH ? CRM_USES_VANISH : 0);
}

uint32_t crm_rule_features(const crm_touch_rule *rule) {
    return action_features(rule->action) | action_features(rule->otherwise) |
           (rule->min_ratio > 1 ? CRM_USES_RATIO : 0) | (rule->depth > 0 ? CRM_USES_DEPTH : 0);
}

uint32_t crm_settings_features(const carom_settings *settings) {
    bool drags = settings->drag > 0;
    return action_features(settings->on_touch) | (settings->floor.g > 0 ? CRM_USES_FLOOR : 0) |
           (drags && !vec_is_zero(settings->wind) ? CRM_USES_WIND : 0) |
           (drags && settings->drag_exponent != 0 ? CRM_USES_DRAG_EXPONENT : 0) |
           (settings->temperature > 0 ? CRM_USES_BATH : 0) |
           (settings->contact_events ? CRM_USES_CONTACT_EVENTS : 0);
}

static uint32_t circle_features(const crm_circles *all) {
    bool thrusts = false;
    bool grows = false;
    for (size_t slot = 0; all->thrust && !thrusts && slot < all->count; slot++) {
        thrusts = !vec_is_zero(all->thrust[slot]);
    }
    for (size_t slot = 0; all->growth && !grows && slot < all->count; slot++) {
        grows = all->growth[slot] != 0;
    }
    return (thrusts ? CRM_USES_THRUST : 0) | (grows ? CRM_USES_GROWTH : 0);
}

uint32_t crm_features(const crm_state *state) {
    return crm_settings_features(&state->settings) | state->fixtures.features.set |
           state->rule_features.set | state->kind_features | circle_features(&state->circles);
}

/* Only friction, in continuous stepping, spins a circle that did not spin. */
static bool can_start_spin(const crm_state *state) {
    bool grips = false;
    for (size_t i = 0; !grips && i < state->materials.count; i++) {
        grips = state->materials.items[i].friction > 0 || state->materials.items[i].rolling > 0;
    }
    return grips && state->settings.stepping == CAROM_STEPPING_CONTINUOUS;
}

uint32_t crm_columns_for_step(const crm_state *state) {
    const carom_settings *settings = &state->settings;
    bool floored = settings->floor.g > 0 || (state->fixtures.features.set & CRM_USES_FLOOR);
    return (!state->circles.angle && can_start_spin(state) ? CRM_COLUMN(angle) : 0) |
           (floored && settings->solid == CAROM_SOLID_SPHERE ? CRM_COLUMN(roll) : 0) |
           (vec_is_zero(crm_period(settings)) ? 0 : CRM_COLUMN(image));
}

void crm_become(const crm_state *state, crm_circle *circle, uint32_t number) {
    const carom_kind *kind = &state->kinds.items[number];
    circle->extras.kind = (uint16_t)number;
    if (kind->r > 0) {
        circle->mass = crm_resized_mass(state->settings.solid, circle->mass, circle->r, kind->r);
        circle->r = kind->r;
    }
    if (kind->mass > 0) {
        circle->mass = kind->mass;
    }
    if (kind->has_gravity_scale) {
        circle->gravity_scale = kind->gravity_scale;
    }
    circle->thrust = isnan(kind->thrust.x) ? circle->thrust : kind->thrust;
    circle->growth = isnan(kind->growth) ? circle->growth : kind->growth;
    if (kind->material != CAROM_NONE) {
        circle->extras.material = (uint16_t)kind->material;
    }
    for (int channel = 0; channel < 3 && kind->color != CAROM_NONE; channel++) {
        circle->extras.color[channel] = (float)(kind->color >> (16 - 8 * channel) & 0xff);
    }
}
