/* A nine-foot table and its balls, in millimetres and seconds. The cloth between the cushions'
 * noses runs from (0, 0), with y down; the break is from low x. */
#ifndef CRM_GAMES_POOL_TABLE_H
#define CRM_GAMES_POOL_TABLE_H

#include "games/kit/kit.h"
#include "games/pool/rules.h"

#include <carom/events.h>

#define CRM_BALL_R 28.575

enum {
    CRM_CLOTH_LENGTH = 2540,
    CRM_CLOTH_WIDTH = 1270,
    CRM_HEAD_STRING = CRM_CLOTH_LENGTH / 4,
    CRM_CUSHION_DEPTH = 51,
    CRM_POCKET_R = 65,
    CRM_POCKETS = 6, /* fixtures 0 to 5; the cushions follow */
    CRM_CUSHIONS = 6
};

typedef struct crm_pocket {
    carom_vec at;    /* a ball drops when its centre is over the hole */
    carom_vec mouth; /* where to aim */
} crm_pocket;

extern const crm_pocket crm_pockets[CRM_POCKETS];

typedef struct crm_pool_table {
    carom_world *world;
    carom_id ids[CRM_POOL_BALLS]; /* by number; of a potted ball, the one that it had */
} crm_pool_table;

typedef struct crm_stroke {
    carom_vec aim; /* of length 1 */
    double power;  /* 0 to 1 */
    /* Where the tip meets the ball, as the player sees it: x to the right and y up, within a length
     * of 1, beyond which the cue would slip. */
    carom_vec tip;
} crm_stroke;

typedef struct crm_launch {
    carom_vec v, roll;
    double spin;
} crm_launch;

/* With the balls racked. The caller destroys the world, also after a failure. */
carom_status crm_pool_table_build(crm_pool_table *table, uint64_t *chance,
                                  const carom_runtime *runtime);
/* Puts a potted ball back on its spot, or as near to that as there is room. */
carom_status crm_spot_ball(crm_pool_table *table, int32_t number);
/* Whether the cue ball may be put here. */
bool crm_has_room(const crm_pool_table *table, carom_vec at);

crm_launch crm_launch_of(crm_stroke stroke);
/* `world` is the table's, or a copy of it. */
carom_status crm_strike(const crm_pool_table *table, carom_world *world, crm_stroke stroke);

int32_t crm_number_of(const crm_pool_table *table, carom_id id);
void crm_note_event(crm_shot_record *shot, const crm_pool_table *table, const carom_event *event);

/* Turns a direction towards +y by a small angle, without libm's sine. */
static inline carom_vec crm_veer(carom_vec way, double radians) {
    return crm_direction(crm_plus(way, (carom_vec){-way.y, way.x}, radians));
}

#endif
