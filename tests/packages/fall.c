/* A user's program, in both C and C++: it prints when a dropped ball meets a peg. */
#include <carom/carom.h>

#include <stdio.h>

int main(void) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    settings.gravity.y = -10;
    carom_fixture peg;
    carom_fixture_init(&peg, sizeof peg);
    peg.r = 1;
    carom_circle ball;
    carom_circle_init(&ball, sizeof ball);
    ball.at.y = 6.5;
    ball.r = 0.5;

    carom_world *world = NULL;
    if (carom_world_create(&world, &settings, NULL) || carom_world_add_fixture(world, &peg, NULL) ||
        carom_world_add_circle(world, &ball, NULL) || carom_world_advance(world, 90)) {
        return 1;
    }
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    for (int64_t i = 0; i < count; i++) {
        printf("hit at %.6f\n", events[i].time);
    }
    carom_world_destroy(world);
    return 0;
}
