/* Blow bubbles and bring them together into the largest one. Time is in seconds; y points down. */
#ifndef CRM_GAMES_BUBBLES_BUBBLES_H
#define CRM_GAMES_BUBBLES_BUBBLES_H

#include "games/kit/effects.h"

enum {
    CRM_GARDEN_WIDTH = 1200,
    CRM_GARDEN_HEIGHT = 900,
    CRM_BRAMBLE_Y = 44, /* the thorns along the top reach down to here */
    CRM_WAND_Y = 800,
    CRM_WANDS = 3,
    CRM_MAX_BUBBLES = 64,
    CRM_MAX_BURRS = 5,
    CRM_MAX_DRAUGHTS = 2,
    CRM_MAX_JOININGS = 4,
    CRM_MAX_HINTED = 8, /* the hint looks at this many of the largest bubbles */
    CRM_RELAX_FRAMES = 24,
    CRM_RELAX_POINTS = 40,
    CRM_PUFF_REACH = 150, /* from the pointer to a bubble's rim */
    CRM_MOST_PUFFS = 3,
    CRM_BURSTING_R = 60 /* a bubble on the wand bursts at this size */
};

#define CRM_BUBBLE_DRAG 0.7

typedef struct crm_bubble {
    carom_id id;
    carom_vec at, before, v;
    double r;
    carom_color color;
} crm_bubble;

/* Two bubbles that have just merged, and are drawing together into one. */
typedef struct crm_joining {
    carom_id id;
    int64_t tick;
    double r_a, r_b;
    carom_vec axis; /* from a to b */
    carom_color color_a, color_b;
    bool traced; /* the outlines are worked out when they are first drawn */
    carom_vec outlines[CRM_RELAX_FRAMES * CRM_RELAX_POINTS];
} crm_joining;

/* A band of moving air across the garden. */
typedef struct crm_draught {
    double top, bottom;
    double pull; /* an acceleration along x */
} crm_draught;

typedef struct crm_level {
    int32_t number; /* from 1 */
    double goal_r;
    carom_color wanted;
    crm_draught draughts[CRM_MAX_DRAUGHTS];
    int32_t draught_count;
} crm_level;

/* The order of merging that would end in the largest bubble. */
typedef struct crm_merge_hint {
    carom_merge steps[CRM_MAX_HINTED];
    int32_t count;
    int64_t tick; /* at which it was worked out */
} crm_merge_hint;

typedef struct crm_bubbles {
    crm_game game;
    uint64_t seed;
    int64_t tick;
    crm_level level;
    int64_t round_ends; /* a tick */
    int64_t next_round; /* once a round is judged, the tick at which the next begins; otherwise 0 */
    int64_t banked;     /* the best score with which a round has ended */
    double soap;        /* the sum of the cubes of the radii that are still to be blown */
    double air;         /* puffs in hand */

    carom_vec cursor;
    int32_t wand;
    int32_t held_ticks; /* for which the button has been down; negative if this hold is spent */
    bool choosing;      /* this press began on a wand, so it is no puff */
    double blown_r;     /* of the bubble on the wand; 0: none */
    carom_vec puff_at;
    int64_t puffed; /* a tick */
    bool hinting, has_blown;

    crm_bubble bubbles[CRM_MAX_BUBBLES];
    int32_t bubble_count;
    crm_joining joinings[CRM_MAX_JOININGS];
    int32_t next_joining;
    crm_merge_hint hint;
    crm_bursts bursts;
} crm_bubbles;

extern const carom_color crm_soap_colors[CRM_WANDS];

carom_status crm_bubbles_create(crm_game **game, uint64_t seed, const carom_runtime *runtime);

/* Clears the garden and lays out a level, which depends only on the seed and its number. */
carom_status crm_bubbles_lay_out(crm_bubbles *play, int32_t number);
carom_status crm_bubbles_add(crm_bubbles *play, carom_vec at, carom_vec v, double r,
                             carom_color color);
/* The gravity scale of a bubble of this size: negative for a large one. */
double crm_bubble_weight(double r);
/* How close two colors are: 0 to 1. */
double crm_color_match(carom_color a, carom_color b);
/* NULL if there is none. */
const crm_bubble *crm_bubbles_largest(const crm_bubbles *play);
crm_bubble *crm_bubbles_find(crm_bubbles *play, carom_id id);

/* The wand and the puff. */
carom_status crm_bubbles_steer(crm_bubbles *play, const crm_input *input);
carom_vec crm_wand_at(int32_t wand);
/* The way from the chosen wand to the cursor, which is never downwards. */
carom_vec crm_bubbles_aim(const crm_bubbles *play);
/* The speed at which a bubble of this size leaves the wand. */
double crm_sending_speed(double r);

carom_status crm_bubbles_plan_hint(crm_bubbles *play);
void crm_bubbles_autopilot(crm_game *game, crm_input *input);
void crm_bubbles_draw(crm_game *game, carom_drawing *drawing, double blend);

#endif
