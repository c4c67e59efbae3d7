/* Ellipses and Bezier curves. */
#include "geometry/biarc.h"
#include "play.h"
#include "world/world.h"

static const carom_found *ray(carom_world *world, vec from, vec way) {
    const carom_found *found = NULL;
    assert_ok(carom_world_cast_ray(world, from.x, from.y, way.x, way.y, NULL, &found));
    return found;
}

static bool is_sensed(carom_world *world, vec at) {
    CAROM_DECLARE(carom_filter, filter);
    filter.find = CAROM_FIND_SENSORS;
    const carom_found *found = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_point(world, at.x, at.y, &filter, &found, &count));
    return count > 0;
}

/* Rays go from the centre through the very joints, where two arcs might leave a crack. */
TEST(an_ellipse_is_whole_and_has_the_true_normals) {
    uint64_t seed = 1;
    for (int round = 0; round < 12; round++) {
        double size = pow(10, random_between(&seed, -6, 6)),
               turn = round % 2 ? 0 : random_between(&seed, 0, 360);
        vec radii = {size, size * (round ? random_between(&seed, 0.02, 1) : 1)},
            centre = {size * round * 30, 0};
        vec rotation = {cos(turn * PI / 180), sin(turn * PI / 180)};
        carom_world *world = world_of("'fixtures': [{'shape': 'ellipse', 'at': [%.17g, 0], 'r': "
                                      "[%.17g, %.17g], 'turn_degrees': %.17g}]",
                                      centre.x, radii.x, radii.y, turn);
        for (int i = 0; i < 256; i++) {
            vec on = {cos(i * PI / 128), sin(i * PI / 128)};
            vec way = vec_turn((vec){radii.x * on.x, radii.y * on.y}, rotation);
            vec normal = vec_turn((vec){on.x / radii.x, on.y / radii.y}, rotation);
            const carom_found *found = ray(world, centre, vec_scale(way, 2));
            assert_non_null(found);
            assert_near(found->distance, vec_length(way), 2e-4 * size);
            assert_near(vec_cross(found->normal, normal) / vec_length(normal), 0,
                        2 * CRM_BIARC_ERROR);
        }
        carom_world_destroy(world);
    }
}

TEST(part_of_an_ellipse_is_open_and_has_ends) {
    carom_world *world = world_of(
        "'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [4, 2], 'degrees': [180, 0]}]");
    assert_near(ray(world, (vec){0, 0}, (vec){0, 9})->distance, 2, 1e-9);
    assert_null(ray(world, (vec){0, 0}, (vec){0, -9}));
    const carom_found *found = NULL;
    assert_ok(carom_world_cast_circle(world, 4, -5, 1, 0, 9, NULL, &found));
    assert_near(found->distance, 4, 1e-9);
    carom_world_destroy(world);
}

TEST(a_sensor_is_filled_up_to_its_curve) {
    carom_world *world = world_of(
        "'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [5, 3], 'sensor': 'center'}]");
    for (int i = 0; i < 64; i++) {
        vec on = {5 * cos(i * PI / 32), i % 32 ? 3 * sin(i * PI / 32) : 0};
        assert_true(is_sensed(world, vec_scale(on, 0.5)) &&
                    is_sensed(world, vec_scale(on, 0.9999)));
        assert_false(is_sensed(world, vec_scale(on, 1.0001)) || is_sensed(world, vec_scale(on, 3)));
    }
    carom_world_destroy(world);
}

static vec bezier_at(const vec *p, double t) {
    double u = 1 - t;
    return vec_add(vec_step(vec_scale(p[0], u * u * u), p[1], 3 * u * u * t),
                   vec_step(vec_scale(p[3], t * t * t), p[2], 3 * u * t * t));
}

/* Points on a small grid make loops, cusps, straight runs and handles of no length. */
TEST(a_thick_curve_covers_every_point_of_its_beziers_and_no_more) {
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        vec points[7];
        for (size_t i = 0; i < COUNT(points); i++) {
            points[i].x = (double)(random_bits(&seed) % 3);
            points[i].y = (double)(random_bits(&seed) % 3);
        }
        CAROM_DECLARE(carom_fixture, curve);
        curve.shape = CAROM_SHAPE_CURVE;
        curve.points = points;
        curve.point_count = COUNT(points);
        curve.r = 0.05;
        carom_world *world = world_of("'steps': 0");
        add_fixture(world, curve);
        for (int i = 0; i <= 40; i++) {
            vec on = bezier_at(i < 20 ? points : points + 3, (i < 20 ? i : i - 20) / 20.0);
            const carom_found *found = NULL;
            int64_t count = 0;
            assert_ok(carom_world_query_point(world, on.x, on.y, NULL, &found, &count));
            assert_int_equal(count, 1);
            assert_near(found->distance, -0.05, 2e-4);
        }
        const carom_found *outside = ray(world, (vec){-1, -0.051}, (vec){4, 0});
        assert_null(outside);
        carom_world_destroy(world);
    }
}

TEST(a_closed_curve_gets_a_straight_last_side) {
    carom_world *world = world_of("'fixtures': [{'shape': 'curve', 'closed': true, 'points': [[0, "
                                  "0], [0, 4], [4, 4], [4, 0]]}]");
    assert_near(ray(world, (vec){2, 1}, (vec){0, -9})->distance, 1, 1e-9);
    assert_near(ray(world, (vec){2, 1}, (vec){0, 9})->distance, 2, 1e-4);
    carom_world_destroy(world);
}

TEST(the_arcs_of_a_world_are_counted_against_a_limit) {
    carom_world *world = world_of("'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [5, 3]}]");
    size_t *arcs = &world->state.fixtures.fitted_arcs, one = *arcs;
    assert_in_range(one, 100, 500);
    CAROM_DECLARE(carom_fixture, ellipse);
    assert_ok(carom_world_get_fixture(world, 0, &ellipse));
    *arcs = CAROM_MAX_FITTED_ARCS;
    assert_int_equal(carom_world_add_fixture(world, &ellipse, NULL), CAROM_ERROR_LIMIT);
    assert_ok(carom_world_set_fixture(world, 0, &ellipse));
    assert_ok(carom_world_remove_fixture(world, 0));
    assert_int_equal(*arcs, CAROM_MAX_FITTED_ARCS - one);
    carom_world_destroy(world);
}

/* The second Bezier's arcs have their centres far away, and so a far larger rounding error. */
TEST(a_nearly_flat_curve_senses_each_ball_once) {
    carom_world *world =
        played("'steps': 60, 'on_touch': 'pass', 'fixtures': [{'shape': 'curve', 'sensor': true, "
               "'points': [[0, 0], [1, 0], [2, 0], [3, 0], [4, 1e-5], [5, 1e-5], [6, 0]]}], "
               "'scatter': [{'count': 200, 'r': 0.001, 'drift': [0.1, 3], 'region': {'min': [3, "
               "-2], 'max': [5.5, -1]}}]");
    assert_int_equal(fixture_state_of(world, 0).enters, 200);
    assert_int_equal(fixture_state_of(world, 0).exits, 200);
    carom_world_destroy(world);
}

TEST(an_ellipse_sends_a_ball_from_focus_to_focus) {
    for (int i = 0; i < 16; i++) {
        carom_world *world =
            played("'steps': 60, 'fixtures': [{'shape': 'ellipse', 'at': [0, 0], 'r': [5, 3]}], "
                   "'circles': [{'at': [-4, 0], 'r': 1e-4, 'v': [%.17g, %.17g]}]",
                   10 * cos(0.4 * i), 10 * sin(0.4 * i));
        assert_below(vec_length(vec_sub(circle_of(world, 0).at, (vec){4, 0})), 0.01);
        carom_world_destroy(world);
    }
}

TEST(a_ball_swings_in_a_smooth_bowl_with_no_hits_and_no_loss) {
    static const char *const bowls[] = {
        "'shape': 'ellipse', 'at': [0, 0], 'r': [2.1, 1], 'degrees': [180, 360]",
        "'shape': 'curve', 'r': 0.05, 'points': [[-2.15, 0], [-2.15, -1.4], [2.15, -1.4], [2.15, "
        "0]]"};
    for (size_t i = 0; i < COUNT(bowls); i++) {
        carom_world *world =
            played("'steps': 180, 'gravity': [0, -10], 'materials': {'default': {'restitution': "
                   "0.3}}, 'fixtures': [{%s}], 'circles': [{'at': [-2, 0], 'r': 0.1, 'mass': 1}]",
                   bowls[i]);
        carom_stats stats = stats_of(world);
        assert_near(stats.kinetic + stats.potential, 0, 0.1);
        assert_int_equal(stats.hits, 0);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ellipse_is_whole_and_has_the_true_normals),
        cmocka_unit_test(part_of_an_ellipse_is_open_and_has_ends),
        cmocka_unit_test(a_sensor_is_filled_up_to_its_curve),
        cmocka_unit_test(a_thick_curve_covers_every_point_of_its_beziers_and_no_more),
        cmocka_unit_test(a_closed_curve_gets_a_straight_last_side),
        cmocka_unit_test(the_arcs_of_a_world_are_counted_against_a_limit),
        cmocka_unit_test(a_nearly_flat_curve_senses_each_ball_once),
        cmocka_unit_test(an_ellipse_sends_a_ball_from_focus_to_focus),
        cmocka_unit_test(a_ball_swings_in_a_smooth_bowl_with_no_hits_and_no_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
