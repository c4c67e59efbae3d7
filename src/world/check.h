/* What makes a definition valid, for the calls of the API and for snapshots alike. Each check
 * returns NULL, or a constant message that names the field. */
#ifndef CRM_WORLD_CHECK_H
#define CRM_WORLD_CHECK_H

#include "store/state.h"

#include <carom/circles.h>

#define CRM_COLORS 0x1000000
#define CRM_BAD_COLOR "color must be 0xrrggbb or CAROM_NONE"
#define CRM_BAD_MATERIAL "material must be one that the world has, or CAROM_NONE"
#define CRM_BOUNDED " must be from -1e30 to 1e30"
#define CRM_UNSIGNED " must be from 0 to 1e30"
#define CRM_POSITIVE " must be from 1e-30 to 1e30"

/* False for NaN, as are all that follow. */
static inline bool crm_within(double value, double low, double high) {
    return value >= low && value <= high;
}

static inline bool crm_bounded(double value) {
    return fabs(value) <= CAROM_MAX_MAGNITUDE;
}

static inline bool crm_bounded_vec(vec value) {
    return crm_bounded(value.x) && crm_bounded(value.y);
}

/* NaN in both stands for no value. */
static inline bool crm_none_or_bounded_vec(vec value) {
    return (isnan(value.x) && isnan(value.y)) || crm_bounded_vec(value);
}

static inline bool crm_unsigned(double value) {
    return crm_within(value, 0, CAROM_MAX_MAGNITUDE);
}

static inline bool crm_positive(double value) {
    return crm_within(value, CAROM_MIN_MAGNITUDE, CAROM_MAX_MAGNITUDE);
}

static inline bool crm_is_mass(double value) {
    return crm_within(value, CRM_MIN_MASS, CRM_MAX_MASS);
}

static inline bool crm_among(int64_t number, size_t count) {
    return number >= 0 && (uint64_t)number < count;
}

static inline bool crm_none_or_among(int64_t number, size_t count) {
    return number == CAROM_NONE || crm_among(number, count);
}

typedef struct crm_demand {
    bool met;
    const char *message;
} crm_demand;

static inline const char *crm_first_unmet(const crm_demand *demands, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!demands[i].met) {
            return demands[i].message;
        }
    }
    return NULL;
}

#define CRM_FIRST_UNMET(demands) crm_first_unmet(demands, sizeof(demands) / sizeof *(demands))

const char *crm_check_settings(const carom_settings *settings, size_t materials);
/* Whether a stepping gives a meaning to each of a set of CRM_USES_*. */
const char *crm_check_stepping(int32_t stepping, uint32_t features);
const char *crm_check_material(const carom_material *material);
const char *crm_check_kind(const crm_state *state, const carom_kind *kind);
const char *crm_check_touch(const crm_state *state, int32_t kind_a, int32_t kind_b,
                            const carom_touch *touch);
const char *crm_check_press(const crm_press *press);
const char *crm_check_attractor(const carom_attractor *attractor);
const char *crm_check_circle(const crm_state *state, const carom_circle *circle);
const char *crm_check_motion(const carom_motion *motion);
/* The motion may be NULL. */
const char *crm_check_period(const carom_motion *motion, double dt);
/* What a fixture does to circles beyond standing in their way, in constant time. */
const char *crm_check_effects(const crm_state *state, const carom_fixture *fixture);
/* Its motion and its zone too, which must be whole. */
const char *crm_check_fixture(const crm_state *state, const carom_fixture *fixture);

#endif
