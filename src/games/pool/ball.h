/* A pool ball as it is seen, with its number and stripe turning over it. */
#ifndef CRM_GAMES_POOL_BALL_H
#define CRM_GAMES_POOL_BALL_H

#include "games/pool/table.h"

#include <carom/circles.h>

/* A direction from a ball's centre, with z towards the viewer. */
typedef struct crm_ball_axis {
    double x, y, z;
} crm_ball_axis;

typedef struct crm_pool_ball {
    carom_vec at, before;
    crm_ball_axis face, pole; /* through its number, and square to its stripe */
    int64_t potted;           /* a tick; 0: it is on the table */
    carom_vec pocket;
} crm_pool_ball;

/* At rest, with its number up. */
void crm_ball_put(crm_pool_ball *ball, carom_vec at);
/* Moves and turns it by one tick. */
void crm_ball_follow(crm_pool_ball *ball, const carom_circle *circle);

carom_color crm_ball_color(int32_t number);
/* About the origin, with a radius of 1. `upright` is the rotation that undoes the stage's. */
void crm_ball_draw(const crm_pool_ball *ball, int32_t number, carom_drawing *drawing,
                   double upright);
/* The light and shade alone, likewise. */
void crm_ball_draw_light(carom_drawing *drawing, double upright);

#endif
