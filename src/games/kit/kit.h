/* Small things that all the games use. Each gives the same bits on every platform. */
#ifndef CRM_GAMES_KIT_KIT_H
#define CRM_GAMES_KIT_KIT_H

#include "games/game.h"

#include <carom/scene.h>
#include <math.h>

#define CRM_TURN 6.283185307179586
#define CRM_DEGREE (CRM_TURN / 360)

/* Returns a failed call's status to the caller. */
#define CRM_GAME_TRY(call)                                                                         \
    do {                                                                                           \
        const carom_status tried = (call);                                                         \
        if (tried != CAROM_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

enum {
    CRM_WHITE = 0xffffff,
    CRM_BLACK = 0x000000
};

static inline double crm_within(double value, double low, double high) {
    return value < low ? low : (value > high ? high : value);
}

static inline carom_vec crm_plus(carom_vec a, carom_vec b, double times) {
    return (carom_vec){a.x + b.x * times, a.y + b.y * times};
}

static inline carom_vec crm_minus(carom_vec a, carom_vec b) {
    return (carom_vec){a.x - b.x, a.y - b.y};
}

static inline carom_vec crm_between(carom_vec a, carom_vec b, double share) {
    return crm_plus(a, crm_minus(b, a), share);
}

static inline double crm_length(carom_vec a) {
    return sqrt(a.x * a.x + a.y * a.y);
}

static inline double crm_distance(carom_vec a, carom_vec b) {
    return crm_length(crm_minus(a, b));
}

/* Zero stays zero. */
static inline carom_vec crm_direction(carom_vec a) {
    const double length = crm_length(a);
    return length > 0 ? (carom_vec){a.x / length, a.y / length} : a;
}

/* Uniform from `low` up to `high`, by SplitMix64. C leaves open the order in which arguments and
 * initialisers are worked out, so give each draw a statement of its own. */
static inline double crm_chance(uint64_t *state, double low, double high) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return low + (high - low) * ((double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53);
}

/* Plays a sound from the side of the stage on which this x of the world lies. */
static inline void crm_sound_at(crm_game *game, crm_sound_type type, double volume, double pitch,
                                double x) {
    const double across = (game->origin.x + x * game->scale) / game->stage.x;
    crm_game_sound(game, (crm_sound){type, crm_within(volume, 0, 1), pitch,
                                     crm_within(1.2 * (across - 0.5), -1, 1)});
}

/* A size for text on the stage, enlarged where the stage is drawn small. */
static inline double crm_legible(const crm_game *game, double size) {
    return fmax(size, game->least_text);
}

/* These two read as all zeros if there is no such thing. */
static inline carom_circle crm_circle_of(carom_world *world, carom_id id) {
    carom_circle circle;
    carom_circle_init(&circle, sizeof circle);
    (void)carom_world_get_circle(world, id, &circle);
    return circle;
}

static inline carom_fixture_state crm_state_of(carom_world *world, carom_id fixture) {
    carom_fixture_state state;
    carom_fixture_state_init(&state, sizeof state);
    (void)carom_world_get_fixture_state(world, fixture, &state);
    return state;
}

/* The defaults, if there is no such fixture. */
static inline carom_fixture crm_fixture_of(carom_world *world, carom_id id) {
    carom_fixture fixture;
    carom_fixture_init(&fixture, sizeof fixture);
    (void)carom_world_get_fixture(world, id, &fixture);
    return fixture;
}

static inline carom_settings crm_settings_of(carom_world *world) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    (void)carom_world_get_settings(world, &settings);
    return settings;
}

#endif
