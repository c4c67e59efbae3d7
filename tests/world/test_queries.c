#include "world/world.h"
#include "worlds.h"

typedef struct finds {
    const carom_found *items;
    int64_t count;
} finds;

static finds overlap(carom_world *world, double x, double y, double r, const carom_filter *filter) {
    finds found = {0};
    assert_ok(carom_world_query_overlap(world, x, y, r, filter, &found.items, &found.count));
    return found;
}

/* At infinity if the way is clear. */
static carom_found cast(carom_world *world, carom_vec from, double r, carom_vec way,
                        const carom_filter *filter) {
    const carom_found *found = NULL;
    assert_ok(carom_world_cast_circle(world, from.x, from.y, r, way.x, way.y, filter, &found));
    return found ? *found : (carom_found){.distance = INFINITY};
}

TEST(overlaps_come_as_circles_then_fixtures_then_sides) {
    carom_world *world = boxed_world(10, CAROM_BOUND_WALL, 0);
    CAROM_DECLARE(carom_fixture, corner);
    corner.shape = CAROM_SHAPE_CHAIN;
    corner.points = (const carom_vec[]){{0, 2.5}, {2, 2.5}, {2, 0}};
    corner.point_count = 3;
    assert_ok(carom_world_add_fixture(world, &corner, NULL));
    carom_id sensor = add_sensor(world, 1, 1, 1);
    add_ball(world, 9, 9, 1);
    add_ball(world, 1, 4, 1);
    finds found = overlap(world, 1, 1, 2, NULL);
    assert_int_equal(found.count, 4);
    assert_true(found.items[0].circle == 1 && found.items[0].distance == 0);
    assert_true(found.items[0].at.y == 3 && found.items[0].normal.y == -1);
    assert_true(found.items[1].fixture == 0 && found.items[1].distance == -1);
    assert_true(found.items[1].at.x == 2 && found.items[1].normal.x == -1);
    assert_int_equal(found.items[2].side, CAROM_SIDE_XMIN);
    assert_int_equal(found.items[3].side, CAROM_SIDE_YMIN);

    CAROM_DECLARE(carom_filter, filter);
    filter.find = CAROM_FIND_SENSORS | CAROM_FIND_CIRCLES;
    filter.ignore = 1;
    found = overlap(world, 1, 1, 2, &filter);
    assert_true(found.count == 1 && found.items[0].fixture == sensor);
    assert_invalid(world, carom_world_query_point(world, NAN, 0, NULL, &found.items, &found.count),
                   "x");
    carom_world_destroy(world);
}

TEST(a_filter_leaves_out_what_its_kind_passes_through) {
    carom_world *world = empty_world();
    CAROM_DECLARE(carom_filter, ghost);
    ghost.kind = add_plain_kind(world);
    assert_ok(carom_world_set_touch(world, 0, ghost.kind, CAROM_TOUCH_PASS, CAROM_NONE));
    add_ball(world, 0, 0, 1);
    CAROM_DECLARE(carom_fixture, picky);
    picky.r = 1;
    picky.only = (const int32_t[]){0};
    picky.only_count = 1;
    assert_ok(carom_world_add_fixture(world, &picky, NULL));
    assert_int_equal(overlap(world, 0, 0, 0, NULL).count, 2);
    assert_int_equal(overlap(world, 0, 0, 0, &ghost).count, 0);
    assert_true(isinf(cast(world, (carom_vec){-5, 0}, 0, (carom_vec){10, 0}, &ghost).distance));
    carom_world_destroy(world);
}

TEST(a_cast_gives_the_point_the_normal_and_the_way) {
    carom_world *world = boxed_world(100, CAROM_BOUND_WALL, 0);
    carom_id wall = add_wall(world, (carom_vec){10, 0}, (carom_vec){10, 20});
    carom_id ball = add_ball(world, 20, 10, 2);
    carom_found found = cast(world, (carom_vec){1, 10}, 0, (carom_vec){1e30, 0}, NULL);
    assert_int_equal(found.fixture, wall);
    assert_near(found.distance, 9, 1e-12);
    assert_near(found.normal.x, -1, 1e-12);
    found = cast(world, (carom_vec){30, 10}, 1, (carom_vec){-20, 0}, NULL);
    assert_int_equal(found.circle, ball);
    assert_near(found.distance, 7, 1e-12);
    assert_near(found.at.x, 22, 1e-12);
    found = cast(world, (carom_vec){21, 10}, 1, (carom_vec){100, 0}, NULL);
    assert_true(found.side == CAROM_SIDE_XMAX && found.distance == 78 && found.at.x == 100);
    found = cast(world, (carom_vec){21, 10}, 1, (carom_vec){-1, 0}, NULL);
    assert_true(found.circle == ball && found.distance == 0);
    assert_true(isinf(cast(world, (carom_vec){30, 10}, 1, (carom_vec){-6.9, 0}, NULL).distance));
    assert_true(isinf(cast(world, (carom_vec){21, 10}, 1, (carom_vec){0, 0}, NULL).distance));
    carom_world_destroy(world);
}

TEST(a_gate_stops_casts_from_one_side) {
    carom_world *world = empty_world();
    CAROM_DECLARE(carom_fixture, gate);
    gate.shape = CAROM_SHAPE_SEGMENT;
    gate.from.x = -1;
    gate.to.x = 1;
    gate.one_way.y = 1;
    assert_ok(carom_world_add_fixture(world, &gate, NULL));
    assert_near(cast(world, (carom_vec){0, 3}, 0, (carom_vec){0, -9}, NULL).distance, 3, 1e-12);
    assert_true(isinf(cast(world, (carom_vec){0, -3}, 0, (carom_vec){0, 9}, NULL).distance));
    carom_world_destroy(world);
}

TEST(casts_go_round_a_wrapped_world) {
    carom_world *world = boxed_world(10, CAROM_BOUND_WRAP, 0);
    add_ball(world, 5, 5, 0.01);
    carom_found found = cast(world, (carom_vec){5, 1}, 0, (carom_vec){1e6, 1e4}, NULL);
    assert_near(found.distance, hypot(400, 4) - 0.01, 1e-9);
    assert_near(found.at.x, 4.99, 1e-5);
    const carom_found *none = NULL;
    assert_refused(world, carom_world_cast_ray(world, 0, 1, 1e6, 0, NULL, &none), CAROM_ERROR_LIMIT,
                   "the cast went");
    carom_world_destroy(world);
}

static void add_random_fixture(carom_world *world, uint64_t *seed, double size) {
    carom_vec points[3];
    carom_vec at = {random_between(seed, 0, size), random_between(seed, 0, size)};
    for (int i = 0; i < 3; i++) {
        points[i] = (carom_vec){random_between(seed, -2, 2), random_between(seed, -2, 2)};
    }
    CAROM_DECLARE(carom_fixture, fixture);
    fixture.shape = (int32_t)(random_bits(seed) % 4);
    fixture.from = points[0];
    fixture.to = points[1];
    fixture.points = points;
    fixture.point_count = 3;
    bool thin = fixture.shape % 3 && random_bits(seed) % 2;
    fixture.r = thin ? 0 : random_between(seed, 0.1, 1.5);
    fixture.angle_to = random_between(seed, 0.5, 7);
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_fixture(world, &fixture, &id));
    assert_ok(carom_world_place_fixture(world, id, at.x, at.y, random_between(seed, 0, 7)));
}

/* The least gap to anything, by looking at all of it. */
static double clearance(const carom_world *world, carom_vec at, double r, int64_t *touching) {
    const crm_state *state = &world->state;
    vec period = crm_period(&state->settings);
    double least = INFINITY;
    *touching = 0;
    for (size_t i = 0; i < state->circles.count + state->fixtures.all.count; i++) {
        double gap = -r;
        if (i < state->circles.count) {
            vec apart = vec_nearest_image(vec_sub(at, state->circles.at[i]), period);
            gap += vec_length(apart) - state->circles.r[i];
        } else {
            const crm_fixture *fixture = state->fixtures.all.items[i - state->circles.count];
            vec apart = vec_nearest_image(vec_sub(at, fixture->leg.offset), period);
            gap += crm_fixture_nearest(fixture, vec_add(fixture->leg.offset, apart)).distance;
        }
        least = fmin(least, gap);
        *touching += gap <= 0;
    }
    return least;
}

static void check_cast(carom_world *world, carom_vec from, double r, carom_vec heading) {
    const double length = 250;
    carom_found found = cast(world, from, r, vec_scale(heading, length), NULL);
    int64_t touching = 0;
    double way = 0;
    for (double gap = 1; gap > 1e-11 && way < length; way += gap) {
        gap = clearance(world, vec_step(from, heading, way), r, &touching);
    }
    assert_near(fmin(found.distance, length), fmin(way, length), 1e-7);
    assert_true(way >= length || vec_dot(found.normal, heading) < 0);
}

static void check_against_everything(int32_t sides, int32_t index) {
    const double size = 150;
    carom_world *world = boxed_world(size, sides, 0);
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.index = index;
    assert_ok(carom_world_set_runtime(world, &runtime));
    uint64_t seed = (uint64_t)index;
    for (int i = 0; i < 200; i++) {
        add_random_fixture(world, &seed, size);
        add_ball(world, random_between(&seed, 0, size), random_between(&seed, 0, size),
                 i ? random_between(&seed, 0.1, 1) : 15);
    }
    for (int i = 0; i < 120; i++) {
        carom_vec at = {random_between(&seed, -20, size + 20),
                        random_between(&seed, -20, size + 20)};
        double r = i % 2 ? 0 : random_between(&seed, 0, 4);
        int64_t touching = 0;
        if (clearance(world, at, r, &touching) > 0) {
            double angle = random_between(&seed, 0, 2 * PI);
            check_cast(world, at, r, (carom_vec){cos(angle), sin(angle)});
        }
        assert_int_equal(overlap(world, at.x, at.y, r, NULL).count, touching);
        carom_id added = add_ball(world, at.x, at.y, 0.5);
        assert_true(overlap(world, at.x, at.y, r, NULL).count == touching + 1);
        if (i % 40 == 0) {
            assert_ok(carom_world_remove_circle(world, added - 100));
        }
    }
    assert_true(world->search.indexed.count > 0);
    carom_world_destroy(world);
}

TEST(queries_agree_with_looking_at_everything) {
    for (int32_t index = CAROM_INDEX_AUTO; index <= CAROM_INDEX_BRUTE; index++) {
        check_against_everything(CAROM_BOUND_NONE, index);
        check_against_everything(CAROM_BOUND_WRAP, index);
    }
}

TEST(a_long_cast_looks_only_along_its_way) {
    carom_world *world = empty_world();
    for (int row = 0; row < 150; row++) {
        for (int column = 0; column < 150; column++) {
            add_ball(world, column, row, 0.1);
            add_peg(world, column + 0.5, row, 0.1);
        }
    }
    carom_id goal = add_ball(world, 152, 152, 0.5);
    while (world->search.indexed.count == 0) {
        overlap(world, 0, 0, 0, NULL);
    }
    carom_found found = cast(world, (carom_vec){-1e4, -1e4 + 0.5}, 0, (carom_vec){1e9, 1e9}, NULL);
    assert_int_equal(found.fixture, 150);
    found = cast(world, (carom_vec){-1e4, -1e4 + 0.25}, 0, (carom_vec){1e9, 1e9}, NULL);
    assert_int_equal(found.circle, goal);
    assert_true(isinf(cast(world, (carom_vec){0, 9.25}, 0, (carom_vec){1e9, 1e9}, NULL).distance));
    assert_true(world->search.slots.capacity < 1000 && world->search.parts.capacity < 1000);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_come_as_circles_then_fixtures_then_sides),
        cmocka_unit_test(a_filter_leaves_out_what_its_kind_passes_through),
        cmocka_unit_test(a_cast_gives_the_point_the_normal_and_the_way),
        cmocka_unit_test(a_gate_stops_casts_from_one_side),
        cmocka_unit_test(casts_go_round_a_wrapped_world),
        cmocka_unit_test(queries_agree_with_looking_at_everything),
        cmocka_unit_test(a_long_cast_looks_only_along_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
