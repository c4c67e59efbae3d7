/* A swarm that chases a player by thrust, against drag, while bullets fly through it and sense it.
 */
#ifndef BENCH_TABLE_SWARM_H
#define BENCH_TABLE_SWARM_H

#include <carom/core.h>

#define SWARM_DT (1.0 / 60)
#define SWARM_RADIUS 0.5
#define SWARM_DRAG 2.0
#define BULLET_RADIUS 0.1

enum {
    SWARM_STEPS = 600,
    BULLETS = 200,
    BULLET_LIFE = 100 /* steps, after which it is fired again */
};

typedef struct swarm_run {
    double seconds; /* with the steering, the firing and the reading of events */
    double spread;  /* the mean distance from the player at the end */
    int64_t sensings;
} swarm_run;

carom_vec swarm_start(int member, int count);
carom_vec swarm_player(int step);
carom_vec swarm_thrust(carom_vec at, carom_vec player);
double swarm_distance(carom_vec at, carom_vec player);
/* Bullets leave the player. This one is fired at the steps that are equal to it, modulo its life.
 */
carom_vec bullet_velocity(int bullet);

/* Its time is 0 if Box2D is not installed. */
swarm_run swarm_on_box2d(int count);

#endif
