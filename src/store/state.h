/* All that decides what a world does next: exactly what a snapshot holds. */
#ifndef CRM_STORE_STATE_H
#define CRM_STORE_STATE_H

#include "store/circles.h"
#include "store/contact_cache.h"
#include "store/fixtures.h"

#include <carom/events.h>

typedef struct crm_touch_rule {
    int16_t action;    /* CAROM_TOUCH_*, or CAROM_NONE for the settings' on_touch */
    int16_t into;      /* a kind, or CAROM_NONE */
    int16_t otherwise; /* the action for circles too alike for min_ratio */
    double min_ratio, depth;
} crm_touch_rule;

#define CRM_NO_RULE ((crm_touch_rule){CAROM_NONE, CAROM_NONE, CAROM_TOUCH_BOUNCE, 1, 0})

static inline carom_touch crm_rule_describe(const crm_touch_rule *rule) {
    return (carom_touch){sizeof(carom_touch), rule->action,    rule->into,
                         rule->otherwise,     rule->min_ratio, rule->depth};
}

typedef struct crm_press {
    double time, value;
    int32_t control;
} crm_press;

typedef struct crm_attractor {
    carom_id id;
    carom_attractor def;
} crm_attractor;

typedef struct crm_counts {
    int64_t hits, merges, lost, limited_steps;
    int64_t side_events[4];
    double virial;
} crm_counts;

typedef struct crm_state {
    carom_settings settings;
    int64_t steps;
    /* The clock when dt last changed. Multiplying from there gathers no rounding error. */
    int64_t epoch_steps;
    double epoch_time;

    CRM_ARRAY(carom_material) materials;
    CRM_ARRAY(carom_kind) kinds;
    uint32_t kind_features;          /* CRM_USES_*, for what kinds preset */
    CRM_ARRAY(crm_touch_rule) touch; /* kinds by kinds, symmetric */
    crm_feature_tally rule_features;
    CRM_ARRAY(crm_attractor) attractors; /* by id */
    carom_id next_attractor;
    double controls[CAROM_MAX_CONTROLS];
    CRM_ARRAY(crm_press) presses; /* still to come: by time, then as they were made */

    crm_circles circles;
    crm_fixtures fixtures;
    crm_contact_cache contacts;
    crm_counts counts;
} crm_state;

/* Sets of CRM_USES_*. The world's is exact, and takes constant time unless it has a column of
 * thrust or growth, which is read as far as the first circle that has some. */
uint32_t crm_features(const crm_state *state);
uint32_t crm_settings_features(const carom_settings *settings);
uint32_t crm_rule_features(const crm_touch_rule *rule);
/* The optional columns that a step may write, beyond those that the circles need already. */
uint32_t crm_columns_for_step(const crm_state *state);
/* Gives a circle a kind, with all that it presets. A new radius alone keeps the density. */
void crm_become(const crm_state *state, crm_circle *circle, uint32_t number);

static inline double crm_time_at(const crm_state *state, int64_t steps) {
    return state->epoch_time + (double)(steps - state->epoch_steps) * state->settings.dt;
}

static inline double crm_now(const crm_state *state) {
    return crm_time_at(state, state->steps);
}

/* 0 along an axis that does not wrap. */
static inline vec crm_period(const carom_settings *settings) {
    vec size = vec_sub(settings->max, settings->min);
    return (vec){settings->sides[CAROM_SIDE_XMIN] == CAROM_BOUND_WRAP ? size.x : 0,
                 settings->sides[CAROM_SIDE_YMIN] == CAROM_BOUND_WRAP ? size.y : 0};
}

static inline double crm_wrap_axis(double at, double min, double period) {
    if (period > 0 && !(at >= min && at < min + period)) {
        return clamp(at - period * floor((at - min) / period), min, min + period);
    }
    return at;
}

/* Brings a centre back between the wrapped sides. */
static inline vec crm_wrap(const carom_settings *settings, vec at) {
    vec period = crm_period(settings);
    return (vec){crm_wrap_axis(at.x, settings->min.x, period.x),
                 crm_wrap_axis(at.y, settings->min.y, period.y)};
}

/* `count`, after a centre was brought from `from` to `to` by whole periods. */
static inline int32_t crm_count_turns(int32_t count, double from, double to, double period) {
    if (from == to) {
        return count;
    }
    double turns = clamp(rint((from - to) / period), INT32_MIN, INT32_MAX);
    return (int32_t)((uint32_t)count + (uint32_t)(int32_t)turns);
}

/* The same as crm_wrap, for a centre that got there by moving: it adds the turns to `image`. */
static inline vec crm_wrap_counting(const carom_settings *settings, vec at, crm_turns *image) {
    vec period = crm_period(settings);
    vec wrapped = crm_wrap(settings, at);
    if (wrapped.x != at.x || wrapped.y != at.y) {
        image->x = crm_count_turns(image->x, at.x, wrapped.x, period.x);
        image->y = crm_count_turns(image->y, at.y, wrapped.y, period.y);
    }
    return wrapped;
}

/* A sensed circle's exit is reported after it has gone, so its cached contacts keep where it last
 * was. */
static inline void crm_leave_with_sensors(crm_contact_cache *contacts, const crm_circle *circle) {
    for (size_t i = crm_contacts_seek(contacts, 0, circle->rank);
         i < contacts->count && contacts->items[i].rank == circle->rank; i++) {
        if (crm_contact_senses(&contacts->items[i])) {
            contacts->items[i].sensed.at = circle->at;
            contacts->items[i].sensed.r = circle->r;
        }
    }
}

static inline double crm_restitution(const carom_material *material, double speed) {
    return material->restitution / (1 + material->falloff * speed);
}

/* Never with the action CAROM_NONE. */
static inline crm_touch_rule crm_touch_between(const crm_state *state, uint32_t a, uint32_t b) {
    crm_touch_rule rule = state->touch.items[a * state->kinds.count + b];
    if (rule.action == CAROM_NONE) {
        rule.action = (int16_t)state->settings.on_touch;
    }
    return rule;
}

#endif
