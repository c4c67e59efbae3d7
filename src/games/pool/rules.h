/* The rules of eight-ball, apart from any table: what a shot did, and what follows from it. */
#ifndef CRM_GAMES_POOL_RULES_H
#define CRM_GAMES_POOL_RULES_H

#include <stdbool.h>
#include <stdint.h>

/* A set of balls has a bit for each number. The cue ball is number 0. */
typedef uint32_t crm_ball_set;

enum {
    CRM_POOL_BALLS = 16,
    CRM_CUE_BALL = 1 << 0,
    CRM_SOLIDS = 0x7f << 1,
    CRM_EIGHT = 1 << 8,
    CRM_STRIPES = 0x7f << 9
};

/* How a game stands between shots. */
typedef struct crm_pool_state {
    crm_ball_set on_table;
    crm_ball_set groups[2]; /* CRM_SOLIDS or CRM_STRIPES; 0 while the table is open */
    int32_t player;         /* to shoot: 0 or 1 */
    bool breaking, in_hand;
} crm_pool_state;

typedef struct crm_shot_record {
    crm_ball_set first_hit; /* by the cue ball; 0: none */
    crm_ball_set potted;
    crm_ball_set first_potted; /* of the solids and stripes */
    bool cushioned;            /* some ball has met a cushion since the first hit */
} crm_shot_record;

typedef enum crm_foul {
    CRM_FOUL_NONE,
    CRM_FOUL_SCRATCH,
    CRM_FOUL_NO_HIT,
    CRM_FOUL_WRONG_BALL,
    CRM_FOUL_NO_CUSHION
} crm_foul;

typedef struct crm_ruling {
    crm_pool_state next; /* with any ball that is to be put back */
    crm_foul foul;
    crm_ball_set earned; /* the shooter's own balls, fairly potted */
    bool over, won;      /* by the shooter */
} crm_ruling;

/* The balls that the player may hit first. */
crm_ball_set crm_balls_on(const crm_pool_state *state);
crm_ruling crm_judge_shot(const crm_pool_state *state, const crm_shot_record *shot);

static inline int32_t crm_count_balls(crm_ball_set balls) {
    int32_t count = 0;
    for (; balls != 0; balls &= balls - 1) {
        count++;
    }
    return count;
}

#endif
