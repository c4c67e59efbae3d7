#include <carom/carom.h>
#include <stdio.h>

int main(void) {
    CAROM_DECLARE(carom_settings, settings);
    CAROM_DECLARE(carom_fixture, peg);
    CAROM_DECLARE(carom_circle, ball);
    carom_world *world = NULL;
    settings.gravity.y = -10;
    carom_world_create(&world, &settings, NULL);
    for (int i = 0; i < 400; i++) {
        peg.at = (carom_vec){i % 40 - 19.9, -1 - i / 40.0};
        carom_world_add_fixture(world, &peg, NULL);
    }
    ball.r = 0.25;
    carom_world_add_circle(world, &ball, NULL);
    carom_world_advance(world, 180);
    carom_world_get_circle(world, 0, &ball);
    printf("After 3 seconds the ball is at %.2f, %.2f\n", ball.at.x, ball.at.y);
    carom_world_destroy(world);
}
