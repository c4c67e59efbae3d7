/* Drop fruit into a jar, where two of a kind become one of the next. Time is in seconds, lengths
 * are the stage's, and y points down. */
#ifndef CRM_GAMES_FRUIT_FRUIT_H
#define CRM_GAMES_FRUIT_FRUIT_H

#include "games/fruit/varieties.h"
#include "games/kit/effects.h"

enum {
    CRM_ORCHARD_WIDTH = 600,
    CRM_ORCHARD_HEIGHT = 860,
    CRM_JAR_LEFT = 70,
    CRM_JAR_RIGHT = 530,
    CRM_JAR_FLOOR = 750,
    CRM_JAR_LINE = 240, /* fruit that stays above it ends the game */
    CRM_DROP_Y = 146,
    CRM_MAX_FRUIT = 256, /* twice what the jar can hold */
    CRM_RELOAD_TICKS = 28,
    CRM_FALL_TICKS = 50, /* for so long after its drop, a fruit does not count as over the line */
    CRM_OVERFLOW_TICKS = 3 * CRM_TICKS_A_SECOND,
    CRM_SHAKE_TICKS = 72,
    CRM_MERGES_A_SHAKE = 30
};

typedef struct crm_fruit {
    carom_id id;
    int32_t variety;
    carom_vec at, before;
    double angle, angle_before;
    int64_t dropped, merged; /* ticks */
    bool too_high;
} crm_fruit;

typedef struct crm_jar {
    crm_game game;
    uint64_t chance;
    int64_t tick;

    int32_t in_hand, next; /* varieties */
    double hand_x, hand_x_before;
    int32_t steered_ticks; /* for which an arrow has been held */
    int64_t dropped;       /* the tick of the last drop */
    int32_t drops;
    bool drop_asked; /* while the hand was still empty */

    int32_t merges; /* towards the next shake */
    int64_t shaken; /* the tick at which the last shake began */
    int32_t overflow_ticks;
    int32_t largest; /* the largest variety so far */
    int64_t banner_until;

    crm_fruit fruit[CRM_MAX_FRUIT]; /* in order of id */
    int32_t fruit_count;
    crm_bursts bursts;

    /* The autopilot's own: the x that it has chosen for this drop, counted from 1. */
    struct {
        int32_t drop;
        double x;
    } pilot;
} crm_jar;

carom_status crm_fruit_create(crm_game **game, uint64_t seed, const carom_runtime *runtime);

/* Kind 0 is the world's own. */
static inline int32_t crm_kind_of_variety(int32_t variety) {
    return variety + 1;
}

carom_status crm_jar_add(crm_jar *jar, int32_t variety, carom_vec at);
/* The nearest x at which the fruit in hand clears the glass. */
double crm_jar_fit(const crm_jar *jar, double x);
/* Where the fruit in hand would first touch if it fell from this x, and the fruit that it would
 * touch, or NULL for the floor. */
carom_vec crm_jar_landing(const crm_jar *jar, double x, const crm_fruit **touched);
/* How far a shake has moved the jar at this tick. */
carom_vec crm_jar_sway(const crm_jar *jar, double tick);

void crm_fruit_autopilot(crm_game *game, crm_input *input);
void crm_fruit_draw(crm_game *game, carom_drawing *drawing, double blend);

#endif
