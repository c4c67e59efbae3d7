/* Tries shots until one is foreseen to drop into the cup, shows its bounces, and then takes it. */
#include "common.h"

#include <math.h>

enum {
    BALL = 0,
    LONGEST_SHOT = 180 /* steps */
};

static carom_id build_course(carom_world *world) {
    CAROM_DECLARE(carom_fixture, screen);
    screen.shape = CAROM_SHAPE_SEGMENT;
    screen.from = (carom_vec){10, 0};
    screen.to = (carom_vec){10, 7};
    screen.r = 0.1;
    check(world, carom_world_add_fixture(world, &screen, NULL));

    CAROM_DECLARE(carom_fixture, cup);
    cup.at = (carom_vec){13, 1};
    cup.r = 0.6;
    cup.sensor = CAROM_SENSOR_CENTER;
    carom_id id = CAROM_NONE;
    check(world, carom_world_add_fixture(world, &cup, &id));
    return id;
}

static void show(const carom_path *path) {
    for (int64_t i = 0; i < path->event_count; i++) {
        const carom_event *event = &path->events[i];
        printf("%.3f s: %s at %.2f, %.2f\n", event->time,
               event->type == CAROM_EVENT_HIT ? "bounce" : "cup", event->at.x, event->at.y);
    }
}

int main(void) {
    carom_world *world = walled_world(20, 12, 10);
    carom_id cup = build_course(world);
    CAROM_DECLARE(carom_circle, ball);
    ball.at = (carom_vec){1, 1};
    ball.r = 0.2;
    check(world, carom_world_add_circle(world, &ball, NULL));

    /* Predicting leaves the world as it is, so a game can do this on every frame. */
    CAROM_DECLARE(carom_path, path);
    for (int degrees = 10; degrees < 90 && !path.reached; degrees++) {
        double angle = degrees * M_PI / 180;
        ball.v = (carom_vec){18 * cos(angle), 18 * sin(angle)};
        check(world, carom_world_set_circle(world, BALL, &ball));
        check(world, carom_world_predict(world, BALL, LONGEST_SHOT, cup, &path));
    }
    show(&path);

    carom_vec foreseen = path.points[path.point_count - 1].at;
    check(world, carom_world_advance(world, path.point_count - 1));
    check(world, carom_world_get_circle(world, BALL, &ball));
    int holed = path.reached && ball.at.x == foreseen.x && ball.at.y == foreseen.y;
    puts(holed ? "In the cup, exactly as foreseen" : "Missed");
    carom_world_destroy(world);
}
