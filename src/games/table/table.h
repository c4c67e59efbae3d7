/* A pinball table in play. Any scene that has `rules` is one. */
#ifndef CRM_GAMES_TABLE_TABLE_H
#define CRM_GAMES_TABLE_TABLE_H

#include "games/kit/effects.h"
#include "games/table/rulebook.h"

enum {
    CRM_CONTROL_LEFT,
    CRM_CONTROL_RIGHT,
    CRM_CONTROL_LAUNCH,
    CRM_CONTROLS
};

enum {
    CRM_FLIPPER_SIDES = 2,
    CRM_POINTERS = 2,
    CRM_MESSAGE_TICKS = 140, /* for which the display shows what was said */
    CRM_DISPLAY_SIZE = CRM_LINE_SIZE
};

typedef struct crm_table_ball {
    carom_id id;
    int32_t kind, color;
    double r;
    carom_vec v;
    crm_ball_trail trail;
} crm_table_ball;

/* What the table keeps for each fixture. */
typedef struct crm_table_part {
    int32_t group;  /* CAROM_NONE if it has no name */
    bool switched;  /* some rule enables or disables it */
    bool rising;    /* it is to be enabled as soon as no ball is in the way */
    int64_t struck; /* for the first of a group: the tick at which a rule last answered to it */
} crm_table_part;

/* A fixture that moves, and where it was a tick ago. */
typedef struct crm_table_mover {
    carom_id id;
    int32_t type, control; /* CAROM_MOTION_*; CRM_CONTROL_* or CAROM_NONE */
    double return_speed;   /* of a plunger that is drawn right back */
    carom_fixture_state before;
} crm_table_mover;

typedef struct crm_table_queue {
    int32_t waiting;
    int64_t due; /* the tick at which the next ball may leave */
} crm_table_queue;

/* A button that the autopilot holds from one tick until another. */
typedef struct crm_hold {
    int64_t from, until;
} crm_hold;

typedef struct crm_table_pilot {
    uint64_t chance;
    crm_hold holds[CRM_CONTROLS];
    int64_t next_look[CRM_FLIPPER_SIDES];
} crm_table_pilot;

typedef struct crm_table {
    crm_game game;
    crm_rulebook book;
    carom_status status; /* the first failure of a rule's action */
    uint64_t chance;
    int64_t tick;
    carom_vec field; /* the size of the playfield; the display lies below it */
    double brisk;    /* the speed at which a hit sounds loudest */

    double *values;          /* by variable */
    int64_t *ends;           /* by variable: the tick at which a running timer runs out */
    bool *was_true;          /* by rule, for those that wait for a change */
    bool *chosen;            /* by rule: whether it answers to the event in hand */
    crm_table_queue *queues; /* by outlet */
    crm_table_part *parts;
    crm_table_mover *movers;
    int32_t part_count, mover_count, rising_count;
    crm_table_ball balls[CRM_TABLE_MAX_CIRCLES];
    int32_t ball_count;

    int32_t controls[CRM_CONTROLS]; /* the scene's numbers for them, or CAROM_NONE */
    bool down[CRM_CONTROLS];
    int32_t touched[CRM_POINTERS]; /* the control that each took hold of */
    int64_t ball_began;            /* a tick */
    int64_t next_ball;             /* between balls, the tick at which play goes on; otherwise 0 */
    double sway;                   /* nudges that the tilt still remembers */
    int64_t nudged;                /* a tick */
    carom_vec nudge;               /* the way in which the last one moved the balls */
    char said[CRM_DISPLAY_SIZE];
    int64_t said_at;
    int64_t cheered; /* the tick of the last fanfare */
    crm_bursts bursts;
    crm_table_pilot pilot;
} crm_table;

/* Takes over the scene, also when it fails. */
carom_status crm_table_create(crm_game **game, const char *title, carom_scene *scene, uint64_t seed,
                              carom_message *message);

/* Carries out the rules that answer to something, then those that wait for a change. `source` is a
 * group or a timer, and `event` is a ball's, or NULL. */
void crm_table_announce(crm_table *table, crm_trigger trigger, int32_t source,
                        const carom_event *event);
void crm_table_release(crm_table *table, int32_t outlet);
void crm_table_say(crm_table *table, const char *text);
/* The first hint whose condition holds, or NULL. */
const crm_hint *crm_table_hint(const crm_table *table);

/* Turns a tick's input into presses, a plunge and nudges. */
carom_status crm_table_steer(crm_table *table, const crm_input *input);
/* Whether a ball lies at the plunger. */
bool crm_table_can_launch(crm_table *table);

void crm_table_autopilot(crm_game *game, crm_input *input);
void crm_table_draw(crm_game *game, carom_drawing *drawing, double blend);

#endif
