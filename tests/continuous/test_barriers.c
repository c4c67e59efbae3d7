/* Nothing passes a gap narrower than itself, or merges through a wall. */
#include "stage.h"

enum {
    PINS,
    SHELVES,
    FUNNEL,
    BARRIERS
};

/* Across a box 4 wide. Its gap is narrowest at (2, 5). */
static carom_world *barrier(int shape, double gap, double restitution, double friction) {
    carom_world *world = stage(boxed(4, 14, 10), restitution, friction);
    for (int side = -1; side <= 1; side += 2) {
        double tip = 2 + side * (gap / 2 + (shape == PINS ? 0.2 : 0));
        add_fixture(world, shape == FUNNEL ? segment(tip, 5, 2 + side * 2, 13)
                                           : segment(tip, 5, 2 + side * 2, 5));
        if (shape == PINS) {
            add_fixture(world, disc(tip, 5, 0.2));
        }
    }
    return world;
}

static void assert_stays_above(carom_world *world) {
    for (int step = 0; step < 200; step++) {
        assert_ok(carom_world_step(world));
        assert_true(circle_of(world, 0).at.y > 5);
    }
    carom_world_destroy(world);
}

TEST(a_ball_does_not_pass_a_gap_narrower_than_itself) {
    const double gaps[] = {0.9, 0.99, 0.999};
    const double speeds[] = {0, 30, 1000};
    for (int variant = 0; variant < BARRIERS * 3 * 3 * 4; variant++) {
        int rest = variant / 4;
        carom_world *world = barrier(rest % BARRIERS, gaps[rest / 3 % 3], variant & 1 ? 0.2 : 0, 0);
        add_ball(world, variant & 2 ? 2.003 : 2, 8, 0.5, 0, -speeds[rest / 9]);
        assert_stays_above(world);
    }
}

TEST(a_weight_does_not_press_a_ball_through_such_a_gap) {
    for (int variant = 0; variant < BARRIERS * 4; variant++) {
        carom_world *world = barrier(variant / 4, 0.98, 0, variant & 1 ? 0.3 : 0);
        add_weight(world, 2, 5.7, 0.5, 0, 1);
        add_weight(world, 2, 9, 0.5, 0, variant & 2 ? 1000 : 10);
        assert_stays_above(world);
    }
}

TEST(a_ball_passes_a_gap_a_little_wider_than_itself) {
    for (int shape = 0; shape < BARRIERS; shape++) {
        carom_world *world = barrier(shape, 1.001, 0, 0.3);
        add_ball(world, 2, 8, 0.5, 0, 0);
        assert_ok(carom_world_advance(world, 120));
        assert_near(circle_of(world, 0).at.y, 0.5, 0.01);
        carom_world_destroy(world);
    }
}

/* Through the origin, along the y axis or nearly. */
static void add_wall(carom_world *world, int32_t shape) {
    const carom_vec points[] = {{0, -9}, {0, 0}, {0, 9}};
    carom_fixture wall =
        shape == CAROM_SHAPE_ARC ? arc(500, 0, 500, 170, 190) : segment(0, -9, 0, 9);
    if (shape == CAROM_SHAPE_CHAIN) {
        wall.shape = shape;
        wall.points = points;
        wall.point_count = 3;
    }
    add_fixture(world, wall);
}

/* Two merge beside the wall. Their circle pokes through it, into a third, until it is eased back.
 */
TEST(nothing_merges_through_a_wall) {
    const int32_t shapes[] = {CAROM_SHAPE_SEGMENT, CAROM_SHAPE_CHAIN, CAROM_SHAPE_ARC};
    for (int variant = 0; variant < 48; variant++) {
        carom_settings settings = boxed(0, 0, 0);
        settings.on_touch = CAROM_TOUCH_MERGE;
        settings.solid = variant & 1 ? CAROM_SOLID_DISC : CAROM_SOLID_SPHERE;
        double side = variant & 2 ? -1 : 1;
        double pace = variant & 4 ? 130 : 2;
        double r = variant & 8 ? 0.1 : 2;
        carom_world *world = stage(settings, 1, 0);
        add_wall(world, shapes[variant / 16]);
        add_ball(world, -1.02 * side, 2, 1, 0, -pace);
        add_ball(world, -1.02 * side, -2, 1, 0, pace);
        carom_id third = add_ball(world, (r + 0.02) * side, 0, r, 0, 0);
        assert_ok(carom_world_advance(world, 90));
        assert_int_equal(carom_world_circle_count(world), 2);
        assert_below(side * circle_of(world, 0).at.x, -1.02);
        assert_true(side * circle_of(world, third).at.x > 0.9 * r);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_does_not_pass_a_gap_narrower_than_itself),
        cmocka_unit_test(a_weight_does_not_press_a_ball_through_such_a_gap),
        cmocka_unit_test(a_ball_passes_a_gap_a_little_wider_than_itself),
        cmocka_unit_test(nothing_merges_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
