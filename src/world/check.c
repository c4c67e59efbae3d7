#include "world/check.h"

#include "base/maths.h"

#define COLORS 0x1000000
#define BAD_COLOR "color must be 0xrrggbb or CAROM_NONE"
#define BAD_MATERIAL "material must be one that the world has, or CAROM_NONE"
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

const char *crm_check_settings(const carom_settings *settings, size_t materials) {
    const int32_t *sides = settings->sides;
    const char *along_x = check_axis(sides[CAROM_SIDE_XMIN], sides[CAROM_SIDE_XMAX],
                                     settings->min.x, settings->max.x);
    const char *along_y = check_axis(sides[CAROM_SIDE_YMIN], sides[CAROM_SIDE_YMAX],
                                     settings->min.y, settings->max.y);
    const crm_demand demands[] = {
        {crm_among(settings->stepping, CAROM_STEPPING_DISCRETE + 1),
         "stepping must be one of CAROM_STEPPING_*"},
        {crm_positive(settings->dt), "dt" CRM_POSITIVE},
        {crm_bounded_vec(settings->gravity), "gravity" CRM_BOUNDED},
        {crm_unsigned(settings->drag), "drag" CRM_UNSIGNED},
        {crm_among(settings->solid, CAROM_SOLID_DISC + 1), "solid must be one of CAROM_SOLID_*"},
        {crm_among(settings->on_touch, CAROM_TOUCH_PASS + 1),
         "on_touch must be one of CAROM_TOUCH_*"},
        {crm_among(settings->merge_order, CAROM_ORDER_BEST + 1),
         "merge_order must be one of CAROM_ORDER_*"},
        {crm_unsigned(settings->surface_tension), "surface_tension" CRM_UNSIGNED},
        {!along_x, along_x},
        {!along_y, along_y},
        {crm_none_or_among(settings->bounds_material, materials), "bounds_" BAD_MATERIAL},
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
        {crm_none_or_among(kind->color, COLORS), BAD_COLOR},
        {kind->r == 0 || crm_positive(kind->r), "r must be 0, or from 1e-30 to 1e30"},
        {kind->mass == 0 || crm_is_mass(kind->mass), BAD_MASS},
        {crm_none_or_among(kind->material, state->materials.count), BAD_MATERIAL},
        {crm_bounded(kind->gravity_scale), "gravity_scale" CRM_BOUNDED},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_touch(const crm_state *state, int32_t kind_a, int32_t kind_b, int32_t action,
                            int32_t into) {
    size_t kinds = state->kinds.count;
    const crm_demand demands[] = {
        {crm_among(kind_a, kinds), "kind_a must be a kind that the world has"},
        {crm_among(kind_b, kinds), "kind_b must be a kind that the world has"},
        {crm_none_or_among(action, CAROM_TOUCH_PASS + 1),
         "action must be one of CAROM_TOUCH_*, or CAROM_NONE"},
        {crm_none_or_among(into, kinds), "into must be a kind that the world has, or CAROM_NONE"},
        {into == CAROM_NONE || action == CAROM_TOUCH_MERGE,
         "into must be CAROM_NONE unless the action is to merge"},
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
        {crm_none_or_among(circle->color, COLORS), BAD_COLOR},
        {crm_none_or_among(circle->material, state->materials.count), BAD_MATERIAL},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_motion(const carom_motion *motion) {
    bool paddle = motion->type == CAROM_MOTION_PADDLE;
    bool flipper = motion->type == CAROM_MOTION_FLIPPER;
    const crm_demand demands[] = {
        {crm_among(motion->type, CAROM_MOTION_FLIPPER + 1), "type must be one of CAROM_MOTION_*"},
        {crm_bounded_vec(motion->velocity), "velocity" CRM_BOUNDED},
        {!paddle || vec_span(motion->velocity) >= CAROM_MIN_MAGNITUDE,
         "velocity must not be zero for a paddle"},
        {crm_bounded_vec(motion->pivot), "pivot" CRM_BOUNDED},
        {crm_bounded(motion->spin), "spin" CRM_BOUNDED},
        {crm_bounded(motion->start), "start" CRM_BOUNDED},
        {motion->until >= motion->start, "until must not be before start"},
        {crm_none_or_among(motion->control, CAROM_MAX_CONTROLS),
         "control must be from 0 to 255, or CAROM_NONE"},
        {crm_none_or_among(motion->reverse_control, CAROM_MAX_CONTROLS),
         "reverse_control must be from 0 to 255, or CAROM_NONE"},
        {motion->travel_min <= 0, "travel_min must be 0 or less"},
        {motion->travel_max >= 0, "travel_max must be 0 or more"},
        {crm_unsigned(motion->return_speed), "return_speed" CRM_UNSIGNED},
        {fabs(motion->swing) <= 2 * CRM_PI, "swing must be at most a whole turn, in radians"},
        {!flipper || motion->swing != 0, "swing must not be 0 for a flipper"},
        {flipper ? crm_positive(motion->inertia) : crm_unsigned(motion->inertia),
         "inertia" CRM_POSITIVE},
        {crm_unsigned(motion->torque), "torque" CRM_UNSIGNED},
        {crm_unsigned(motion->return_torque), "return_torque" CRM_UNSIGNED},
        {!flipper || crm_bounded(greater(motion->torque, motion->return_torque) / motion->inertia),
         "torque and return_torque must be at most 1e30 times the inertia"},
    };
    return CRM_FIRST_UNMET(demands);
}

static const char *check_points(const carom_fixture *chain) {
    if (!chain->points || chain->point_count < 2 || chain->point_count > CAROM_MAX_CHAIN_POINTS) {
        return "points must hold from 2 to 1000000 points";
    }
    for (int32_t i = 0; i < chain->point_count; i++) {
        if (!crm_bounded_vec(chain->points[i])) {
            return "points" CRM_BOUNDED;
        }
    }
    return NULL;
}

static const char *check_only(const crm_state *state, const carom_fixture *fixture) {
    if (!crm_among(fixture->only_count, fixture->only ? CAROM_MAX_KINDS + 1 : 1)) {
        return "only_count must be from 0 to 256, and 0 if only is NULL";
    }
    for (int32_t i = 0; fixture->only && i < fixture->only_count; i++) {
        if (!crm_among(fixture->only[i], state->kinds.count)) {
            return "only must hold kinds that the world has";
        }
    }
    return NULL;
}

const char *crm_check_fixture(const crm_state *state, const carom_fixture *fixture) {
    bool arc = fixture->shape == CAROM_SHAPE_ARC;
    const char *points = fixture->shape == CAROM_SHAPE_CHAIN ? check_points(fixture) : NULL;
    const char *only = check_only(state, fixture);
    const char *motion = fixture->motion ? crm_check_motion(fixture->motion) : NULL;
    const crm_demand demands[] = {
        {crm_among(fixture->shape, CAROM_SHAPE_ARC + 1), "shape must be one of CAROM_SHAPE_*"},
        {crm_bounded_vec(fixture->at), "at" CRM_BOUNDED},
        {crm_bounded_vec(fixture->from), "from" CRM_BOUNDED},
        {crm_bounded_vec(fixture->to), "to" CRM_BOUNDED},
        {!arc || crm_positive(fixture->r), "r" CRM_POSITIVE},
        {crm_unsigned(fixture->r), "r" CRM_UNSIGNED},
        {crm_bounded(fixture->r_to), "r_to" CRM_BOUNDED},
        {crm_bounded(fixture->angle_from), "angle_from" CRM_BOUNDED},
        {crm_bounded(fixture->angle_to), "angle_to" CRM_BOUNDED},
        {!arc || fixture->angle_from != fixture->angle_to, "angle_to must differ from angle_from"},
        {!points, points},
        {crm_none_or_among(fixture->material, state->materials.count), BAD_MATERIAL},
        {crm_none_or_among(fixture->color, COLORS), BAD_COLOR},
        {crm_among(fixture->sensor, CAROM_SENSOR_CENTER + 1),
         "sensor must be one of CAROM_SENSOR_*"},
        {crm_bounded_vec(fixture->one_way), "one_way" CRM_BOUNDED},
        {!only, only},
        {!motion, motion},
    };
    return CRM_FIRST_UNMET(demands);
}
