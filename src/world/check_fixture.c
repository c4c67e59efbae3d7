#include "base/maths.h"
#include "world/check.h"

const char *crm_check_motion(const carom_motion *motion) {
    bool paddle = motion->type == CAROM_MOTION_PADDLE;
    bool flipper = motion->type == CAROM_MOTION_FLIPPER;
    bool hinge = motion->type == CAROM_MOTION_HINGE;
    bool oscillates = motion->type == CAROM_MOTION_OSCILLATING;
    const crm_demand demands[] = {
        {crm_among(motion->type, CAROM_MOTION_HINGE + 1), "type must be one of CAROM_MOTION_*"},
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
        {flipper || hinge ? crm_positive(motion->inertia) : crm_unsigned(motion->inertia),
         "inertia" CRM_POSITIVE},
        {crm_unsigned(motion->torque), "torque" CRM_UNSIGNED},
        {crm_unsigned(motion->return_torque), "return_torque" CRM_UNSIGNED},
        {!flipper || crm_bounded(greater(motion->torque, motion->return_torque) / motion->inertia),
         "torque and return_torque must be at most 1e30 times the inertia"},
        {crm_bounded_vec(motion->amplitude), "amplitude" CRM_BOUNDED},
        {oscillates ? crm_positive(motion->period) : crm_unsigned(motion->period),
         "period" CRM_POSITIVE},
        {crm_unsigned(motion->spring), "spring" CRM_UNSIGNED},
        {crm_unsigned(motion->damping), "damping" CRM_UNSIGNED},
        {!hinge || crm_bounded(greater(motion->spring, motion->damping) / motion->inertia),
         "spring and damping must be at most 1e30 times the inertia"},
    };
    return CRM_FIRST_UNMET(demands);
}

static const char *check_points(const carom_fixture *chain) {
    if (!chain->points || chain->point_count < 2 || chain->point_count > CAROM_MAX_CHAIN_POINTS) {
        return "points must hold from 2 to 1000000 points";
    }
    if (chain->shape == CAROM_SHAPE_CURVE &&
        (chain->point_count % 3 != 1 || chain->point_count > CAROM_MAX_CURVE_POINTS)) {
        return "points of a curve must number 3n + 1 (4, 7, 10 and so on), and at most 30001";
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

static bool none_or_unsigned(double value) {
    return isnan(value) || crm_unsigned(value);
}

static const char *check_zone(const carom_zone *zone) {
    const crm_demand demands[] = {
        {crm_none_or_bounded_vec(zone->gravity), "zone.gravity" CRM_BOUNDED},
        {none_or_unsigned(zone->drag), "zone.drag" CRM_UNSIGNED},
        {crm_none_or_bounded_vec(zone->wind), "zone.wind" CRM_BOUNDED},
        {none_or_unsigned(zone->floor.g), "zone.floor.g" CRM_UNSIGNED},
        {none_or_unsigned(zone->floor.sliding), "zone.floor.sliding" CRM_UNSIGNED},
        {none_or_unsigned(zone->floor.rolling), "zone.floor.rolling" CRM_UNSIGNED},
        {none_or_unsigned(zone->floor.spinning), "zone.floor.spinning" CRM_UNSIGNED},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_period(const carom_motion *motion, double dt) {
    bool too_quick = motion && motion->type == CAROM_MOTION_OSCILLATING &&
                     motion->period * CAROM_MAX_SWINGS < dt;
    return too_quick ? "period of an oscillating fixture must be at least a thousandth of dt"
                     : NULL;
}

const char *crm_check_effects(const crm_state *state, const carom_fixture *fixture) {
    const char *zone = fixture->zone ? check_zone(fixture->zone) : NULL;
    const char *stepping =
        crm_check_stepping(state->settings.stepping, crm_fixture_features(fixture));
    bool hinge = fixture->motion && fixture->motion->type == CAROM_MOTION_HINGE;
    const char *period = crm_check_period(fixture->motion, state->settings.dt);
    bool portal = fixture->then == CAROM_THEN_PORTAL;
    const crm_demand demands[] = {
        {!zone, zone},
        {!fixture->zone || fixture->sensor, "zone is only for a sensor"},
        {crm_bounded(fixture->surface_speed), "surface_speed" CRM_BOUNDED},
        {fixture->surface_speed == 0 || !fixture->sensor,
         "surface_speed is not for a sensor, which grips nothing"},
        {crm_among(fixture->breaks_after, INT32_MAX), "breaks_after must be from 0 to 2147483646"},
        {!fixture->breaks_after || !fixture->sensor,
         "breaks_after is not for a sensor, which is never hit"},
        {!hinge || !fixture->sensor,
         "motion cannot be a hinge for a sensor, which no circle turns"},
        {crm_among(fixture->then, CAROM_THEN_PORTAL + 1), "then must be one of CAROM_THEN_*"},
        {crm_among(fixture->become, state->kinds.count),
         "become must be a kind that the world has"},
        {!fixture->become || fixture->then == CAROM_THEN_BECOME,
         "become needs then to be CAROM_THEN_BECOME"},
        {crm_bounded_vec(fixture->shift), "shift" CRM_BOUNDED},
        {crm_bounded(fixture->turn), "turn" CRM_BOUNDED},
        {portal || (vec_is_zero(fixture->shift) && fixture->turn == 0),
         "shift and turn need then to be CAROM_THEN_PORTAL"},
        {!stepping, stepping},
        {!period, period},
    };
    return CRM_FIRST_UNMET(demands);
}

const char *crm_check_fixture(const crm_state *state, const carom_fixture *fixture) {
    bool arc = fixture->shape == CAROM_SHAPE_ARC;
    bool ellipse = fixture->shape == CAROM_SHAPE_ELLIPSE;
    const char *points = crm_shape_has_points(fixture->shape) ? check_points(fixture) : NULL;
    const char *effects = crm_check_effects(state, fixture);
    const char *only = check_only(state, fixture);
    const char *motion = fixture->motion ? crm_check_motion(fixture->motion) : NULL;
    const crm_demand demands[] = {
        {crm_among(fixture->shape, CAROM_SHAPE_CURVE + 1), "shape must be one of CAROM_SHAPE_*"},
        {crm_bounded_vec(fixture->at), "at" CRM_BOUNDED},
        {crm_bounded_vec(fixture->from), "from" CRM_BOUNDED},
        {crm_bounded_vec(fixture->to), "to" CRM_BOUNDED},
        {!arc || crm_positive(fixture->r), "r" CRM_POSITIVE},
        {crm_unsigned(fixture->r), "r" CRM_UNSIGNED},
        {crm_bounded(fixture->r_to), "r_to" CRM_BOUNDED},
        {crm_bounded(fixture->angle_from), "angle_from" CRM_BOUNDED},
        {crm_bounded(fixture->angle_to), "angle_to" CRM_BOUNDED},
        {fixture->angle_from != fixture->angle_to || !(arc || (ellipse && fixture->angle_to != 0)),
         "angle_to must differ from angle_from"},
        {crm_bounded_vec(fixture->radii), "radii" CRM_BOUNDED},
        {!ellipse || (crm_positive(fixture->radii.x) && crm_positive(fixture->radii.y)),
         "radii" CRM_POSITIVE},
        {!ellipse || fixture->r == 0, "r must be 0 for an ellipse, whose size is in radii"},
        {crm_bounded(fixture->rotation), "rotation" CRM_BOUNDED},
        {!points, points},
        {crm_none_or_among(fixture->material, state->materials.count), CRM_BAD_MATERIAL},
        {crm_none_or_among(fixture->color, CRM_COLORS), CRM_BAD_COLOR},
        {crm_among(fixture->sensor, CAROM_SENSOR_CENTER + 1),
         "sensor must be one of CAROM_SENSOR_*"},
        {crm_bounded_vec(fixture->one_way), "one_way" CRM_BOUNDED},
        {!only, only},
        {!motion, motion},
        {!effects, effects},
    };
    return CRM_FIRST_UNMET(demands);
}
