#include "world/check.h"

#define BAD_MASS "mass must be 0, or from 1e-100 to 1e100"

static const char *check_axis(int32_t low_side, int32_t high_side, double min, double max) {
    bool wraps = low_side == CAROM_BOUND_WRAP;
    const crm_demand demands[] = {
        {crm_among(low_side, CAROM_BOUND_WRAP + 1) && crm_among(high_side, CAROM_BOUND_WRAP + 1),
         "sides must each be one of CAROM_BOUND_*"},
        {wraps == (high_side == CAROM_BOUND_WRAP), "sides must wrap in opposite pairs"},
        {crm_bounded(min), "min" CRM_BOUNDED},
        {crm_bounded(max), "max" CRM_BOUNDED},
        {low_side == CAROM_BOUND_NONE || high_side == CAROM_BOUND_NONE ||
             max - min >= CAROM_MIN_MAGNITUDE,
         "max must be above min"},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_stepping(int32_t stepping, uint32_t features) {
    uint32_t used = stepping == CAROM_STEPPING_DISCRETE ? features : 0;
    const crm_demand demands[] = {
        {!(used & CRM_USES_CONTACT_EVENTS),
         "contact_events needs continuous stepping: in discrete stepping nothing rests"},
        {!(used & CRM_USES_BELTS),
         "surface_speed needs continuous stepping: in discrete stepping there is no friction"},
        {!(used & CRM_USES_HINGES),
         "motion cannot be a hinge in discrete stepping, where circles push no fixture"},
    };
    return CRM_FIRST_UNMET(demands);
}

static const char *check_medium(const carom_settings *settings) {
    const carom_floor *floor = &settings->floor;
    const crm_demand demands[] = {
        {crm_bounded_vec(settings->gravity), "gravity" CRM_BOUNDED},
        {crm_unsigned(settings->drag), "drag" CRM_UNSIGNED},
        {crm_bounded_vec(settings->wind), "wind" CRM_BOUNDED},
        {crm_within(settings->drag_exponent, -3, 3), "drag_exponent must be from -3 to 3"},
        {crm_unsigned(settings->temperature), "temperature" CRM_UNSIGNED},
        {settings->temperature == 0 || settings->drag > 0,
         "temperature needs drag, through which the bath acts"},
        {crm_unsigned(floor->g), "floor.g" CRM_UNSIGNED},
        {crm_unsigned(floor->sliding), "floor.sliding" CRM_UNSIGNED},
        {crm_unsigned(floor->rolling), "floor.rolling" CRM_UNSIGNED},
        {crm_unsigned(floor->spinning), "floor.spinning" CRM_UNSIGNED},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_settings(const carom_settings *settings, size_t materials) {
    const int32_t *sides = settings->sides;
    const char *along_x = check_axis(sides[CAROM_SIDE_XMIN], sides[CAROM_SIDE_XMAX],
                                     settings->min.x, settings->max.x);
    const char *along_y = check_axis(sides[CAROM_SIDE_YMIN], sides[CAROM_SIDE_YMAX],
                                     settings->min.y, settings->max.y);
    const char *medium = check_medium(settings);
    const char *stepping = crm_check_stepping(settings->stepping, crm_settings_features(settings));
    const crm_demand demands[] = {
        {crm_among(settings->stepping, CAROM_STEPPING_DISCRETE + 1),
         "stepping must be one of CAROM_STEPPING_*"},
        {crm_positive(settings->dt), "dt" CRM_POSITIVE},
        {!medium, medium},
        {!stepping, stepping},
        {crm_among(settings->solid, CAROM_SOLID_DISC + 1), "solid must be one of CAROM_SOLID_*"},
        {crm_among(settings->on_touch, CAROM_TOUCH_VANISH + 1),
         "on_touch must be one of CAROM_TOUCH_*"},
        {crm_among(settings->merge_order, CAROM_ORDER_BEST + 1),
         "merge_order must be one of CAROM_ORDER_*"},
        {crm_unsigned(settings->surface_tension), "surface_tension" CRM_UNSIGNED},
        {!along_x, along_x},
        {!along_y, along_y},
        {crm_none_or_among(settings->bounds_material, materials), "bounds_" CRM_BAD_MATERIAL},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_material(const carom_material *material) {
    const crm_demand demands[] = {
        {crm_within(material->restitution, 0, 1), "restitution must be from 0 to 1"},
        {crm_unsigned(material->falloff), "falloff" CRM_UNSIGNED},
        {crm_unsigned(material->friction), "friction" CRM_UNSIGNED},
        {crm_unsigned(material->rolling), "rolling" CRM_UNSIGNED},
        {crm_within(material->damping, 0, 1), "damping must be from 0 to 1"},
        {crm_unsigned(material->kick), "kick" CRM_UNSIGNED},
        {crm_unsigned(material->kick_above), "kick_above" CRM_UNSIGNED},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_kind(const crm_state *state, const carom_kind *kind) {
    const crm_demand demands[] = {
        {crm_none_or_among(kind->color, CRM_COLORS), CRM_BAD_COLOR},
        {kind->r == 0 || crm_positive(kind->r), "r must be 0, or from 1e-30 to 1e30"},
        {kind->mass == 0 || crm_is_mass(kind->mass), BAD_MASS},
        {crm_none_or_among(kind->material, state->materials.count), CRM_BAD_MATERIAL},
        {crm_bounded(kind->gravity_scale), "gravity_scale" CRM_BOUNDED},
        {crm_none_or_bounded_vec(kind->thrust), "thrust" CRM_BOUNDED},
        {isnan(kind->growth) || crm_bounded(kind->growth), "growth" CRM_BOUNDED},
    };
    return CRM_FIRST_UNMET(demands);
}

static bool takes_depth(int32_t action) {
    return action == CAROM_TOUCH_MERGE || action == CAROM_TOUCH_SENSE;
}

const char *crm_check_touch(const crm_state *state, int32_t kind_a, int32_t kind_b,
                            const carom_touch *touch) {
    size_t kinds = state->kinds.count;
    const crm_demand demands[] = {
        {crm_among(kind_a, kinds), "kind_a must be a kind that the world has"},
        {crm_among(kind_b, kinds), "kind_b must be a kind that the world has"},
        {crm_none_or_among(touch->action, CAROM_TOUCH_VANISH + 1),
         "action must be one of CAROM_TOUCH_*, or CAROM_NONE"},
        {crm_none_or_among(touch->into, kinds),
         "into must be a kind that the world has, or CAROM_NONE"},
        {crm_among(touch->otherwise, CAROM_TOUCH_VANISH + 1),
         "otherwise must be one of CAROM_TOUCH_*"},
        {touch->into == CAROM_NONE || touch->action == CAROM_TOUCH_MERGE ||
             touch->otherwise == CAROM_TOUCH_MERGE,
         "into must be CAROM_NONE unless the action is to merge"},
        {crm_within(touch->min_ratio, 1, CAROM_MAX_MAGNITUDE), "min_ratio must be from 1 to 1e30"},
        {touch->min_ratio == 1 || touch->action != CAROM_NONE, "min_ratio needs an action"},
        {touch->min_ratio > 1 || touch->otherwise == CAROM_TOUCH_BOUNCE,
         "otherwise needs a min_ratio above 1"},
        {crm_within(touch->depth, 0, 1), "depth must be from 0 to 1"},
        {touch->depth == 0 || takes_depth(touch->action) || takes_depth(touch->otherwise),
         "depth is only for circles that merge or sense"},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_press(const crm_press *press) {
    const crm_demand demands[] = {
        {crm_among(press->control, CAROM_MAX_CONTROLS), "control must be from 0 to 255"},
        {crm_within(press->value, -1, 1), "value must be from -1 to 1"},
        {crm_bounded(press->time), "time" CRM_BOUNDED},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_attractor(const carom_attractor *attractor) {
    const crm_demand demands[] = {
        {crm_bounded_vec(attractor->at), "at" CRM_BOUNDED},
        {crm_bounded(attractor->strength), "strength" CRM_BOUNDED},
        {crm_unsigned(attractor->softening), "softening" CRM_UNSIGNED},
        {crm_unsigned(attractor->range), "range" CRM_UNSIGNED},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_circle(const crm_state *state, const carom_circle *circle) {
    if (!crm_among(circle->kind, state->kinds.count)) {
        return "kind must be one that the world has";
    }
    double r = circle->r == 0 ? state->kinds.items[circle->kind].r : circle->r;
    const crm_demand demands[] = {
        {crm_bounded_vec(circle->at), "at" CRM_BOUNDED},
        {crm_bounded_vec(circle->v), "v" CRM_BOUNDED},
        {crm_positive(r), "r" CRM_POSITIVE},
        {circle->mass == 0 || crm_is_mass(circle->mass), BAD_MASS},
        {crm_bounded(circle->spin), "spin" CRM_BOUNDED},
        {isnan(circle->gravity_scale) || crm_bounded(circle->gravity_scale),
         "gravity_scale" CRM_BOUNDED},
        {crm_bounded(circle->angle), "angle" CRM_BOUNDED},
        {crm_bounded_vec(circle->roll), "roll" CRM_BOUNDED},
        {vec_is_zero(circle->roll) || state->settings.solid == CAROM_SOLID_SPHERE,
         "roll is only for spheres: a disc never rolls"},
        {crm_none_or_bounded_vec(circle->thrust), "thrust" CRM_BOUNDED},
        {isnan(circle->growth) || crm_bounded(circle->growth), "growth" CRM_BOUNDED},
        {crm_none_or_among(circle->color, CRM_COLORS), CRM_BAD_COLOR},
        {crm_none_or_among(circle->material, state->materials.count), CRM_BAD_MATERIAL},
    };
    return CRM_FIRST_UNMET(demands);
}
