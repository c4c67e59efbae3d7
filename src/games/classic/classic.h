/* A paddle, four bumpers and one ball. Lengths are pixels, and time is counted in frames. */
#ifndef CRM_GAMES_CLASSIC_CLASSIC_H
#define CRM_GAMES_CLASSIC_CLASSIC_H

#include "games/kit/effects.h"

enum {
    CRM_CLASSIC_BUMPERS = 4, /* the scene's first fixtures */
    CRM_CLASSIC_PADDLE = 4,  /* and the one after them */
    CRM_CLASSIC_FLASH_TICKS = 10
};

#define CRM_PADDLE_WIDTH 100.0
#define CRM_PADDLE_HEIGHT 15.0
#define CRM_PADDLE_TOP 720.0
#define CRM_PADDLE_SPEED 8.0
/* Without it, a bounce that loses a little each time ends with the ball lying on the paddle. */
#define CRM_LEAST_REBOUND 5.0

typedef struct crm_classic {
    crm_game game; /* `followed` is the ball */
    uint64_t chance;
    int64_t tick;
    carom_circle served; /* the ball as the scene has it */
    crm_ball_trail trail;
    crm_bursts bursts;
    double paddle_x, paddle_x_before; /* of its middle */
    double way;                       /* in which it is steered: -1 to 1 */
    int64_t lit_until[CRM_CLASSIC_BUMPERS];
    int64_t rally, losses;

    carom_vec aim;      /* where the autopilot holds the pointer */
    double aimed_until; /* the time at which it thinks again */
} crm_classic;

/* Takes over the scene, also when it fails. */
carom_status crm_classic_create(crm_game **game, carom_scene *scene, uint64_t seed);

void crm_classic_draw(crm_game *game, carom_drawing *drawing, double blend);
void crm_classic_autopilot(crm_game *game, crm_input *input);

/* The velocity with which the ball leaves the paddle. `offset` is -1 at its left end. */
static inline carom_vec crm_paddle_rebound(double offset, double vy) {
    return (carom_vec){6 * offset, -fmax(1.05 * fabs(vy), CRM_LEAST_REBOUND)};
}

#endif
