/* Rollback, as in a networked game: a player's move arrives late, so the world goes back to a
 * snapshot and plays the frames again. It ends as if the move had come on time. */
#include "common.h"

enum {
    CUE_BALL = 0,
    MOVE_FRAME = 20,
    LAST_FRAME = 90
};

static carom_world *rack(void) {
    carom_world *world = walled_world(20, 10, 0);
    CAROM_DECLARE(carom_circle, ball);
    ball.r = 0.5;
    ball.mass = 1;
    ball.at = (carom_vec){4, 5};
    check(world, carom_world_add_circle(world, &ball, NULL));
    for (int row = 0; row < 4; row++) {
        for (int i = 0; i <= row; i++) {
            ball.at = (carom_vec){13 + 0.9 * row, 5 + 1.02 * (i - 0.5 * row)};
            check(world, carom_world_add_circle(world, &ball, NULL));
        }
    }
    return world;
}

static uint64_t play_to_end(carom_world *world) {
    uint64_t hash = 0;
    check(world, carom_world_advance(world, LAST_FRAME - carom_world_steps(world)));
    check(world, carom_world_hash(world, &hash));
    return hash;
}

static void strike(carom_world *world) {
    check(world, carom_world_push(world, CUE_BALL, 30, 0.4));
}

int main(void) {
    carom_world *remote = rack();
    check(remote, carom_world_advance(remote, MOVE_FRAME));
    strike(remote);
    uint64_t truth = play_to_end(remote);

    carom_world *local = rack();
    check(local, carom_world_advance(local, MOVE_FRAME));
    size_t size = 0;
    check(local, carom_world_save(local, NULL, 0, &size));
    void *snapshot = malloc(size);
    check(local, snapshot ? carom_world_save(local, snapshot, size, &size) : CAROM_ERROR_MEMORY);
    printf("Without the move, the worlds %s\n", play_to_end(local) == truth ? "agree" : "differ");

    check(local, carom_world_restore(local, snapshot, size));
    strike(local);
    printf("After the rollback, they %s\n", play_to_end(local) == truth ? "agree" : "differ");

    free(snapshot);
    carom_world_destroy(local);
    carom_world_destroy(remote);
}
