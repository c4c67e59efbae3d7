/* The runs of independent programs, in data/. */
#include "discrete/worlds.h"

#include <stdio.h>
#include <stdlib.h>

static FILE *open_table(const char *name) {
    char text[1024];
    snprintf(text, sizeof text, "%s/tests/discrete/data/%s.csv", CAROM_SOURCE_DIR, name);
    FILE *file = fopen(text, "r");
    assert_true(file && fgets(text, sizeof text, file));
    return file;
}

/* Closes the file after its last row. */
static bool read_row(FILE *file, double *values, int count) {
    char line[256];
    if (!fgets(line, sizeof line, file)) {
        fclose(file);
        return false;
    }
    char *next = line;
    for (int i = 0; i < count; i++) {
        values[i] = strtod(next, &next);
        next++;
    }
    return true;
}

static void assert_motion(carom_circle circle, const double *at, const double *v, double within) {
    assert_near(circle.at.x, at[0], within);
    assert_near(circle.at.y, at[1], within);
    assert_near(circle.v.x, v[0], within);
    assert_near(circle.v.y, v[1], within);
}

static void run_bubbles(const char *start, const char *end, double side) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    set_box(&settings, side, side, CAROM_BOUND_WALL);
    carom_world *world = make_world(&settings);
    double row[5];
    carom_id last = 0;
    for (FILE *file = open_table(start); read_row(file, row, 5);) {
        last = add_circle(world, ball(row[0], row[1], row[2], row[3], row[4]));
    }
    assert_ok(carom_world_advance(world, 100));
    for (FILE *file = open_table(end); read_row(file, row, 5);) {
        carom_circle circle = ball(0, 0, 0, 0, 0);
        carom_id id = 0;
        while (carom_world_get_circle(world, id, &circle) || fabs(circle.r - row[2]) > 1e-9) {
            assert_true(++id <= last);
        }
        assert_motion(circle, row, row + 3, 1e-9);
        assert_ok(carom_world_remove_circle(world, id));
    }
    assert_int_equal(carom_world_circle_count(world), 0);
    carom_world_destroy(world);
}

TEST(bubbles_end_as_in_the_reference) {
    run_bubbles("bubbles-20-start", "bubbles-20-step100", 50);
    run_bubbles("bubbles-400-start", "bubbles-400-step100", 224);
}

static carom_world *classic_table(void) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_PASS);
    settings.dt = 1;
    settings.gravity.y = 0.15;
    settings.drag = -log(0.998);
    set_box(&settings, 600, 800, CAROM_BOUND_WALL);
    settings.sides[CAROM_SIDE_YMAX] = CAROM_BOUND_OPEN;
    carom_world *world = make_world(&settings);
    settings.bounds_material = add_material(world, material(0.92));
    assert_ok(carom_world_set_settings(world, &settings));
    carom_material soft = material(1);
    soft.damping = 0.92;
    carom_fixture bumpers[] = {disc(300, 800.0 / 3, 20), disc(200, 400, 16), disc(400, 400, 16),
                               disc(300, 1600.0 / 3, 24)};
    for (int i = 0; i < 4; i++) {
        bumpers[i].material = add_material(world, soft);
        add_fixture(world, bumpers[i]);
    }
    return world;
}

TEST(classic_flights_follow_their_traces) {
    carom_world *world = classic_table();
    carom_id id = CAROM_NONE;
    double row[6];
    for (FILE *file = open_table("classic-traces"); read_row(file, row, 6);) {
        if (row[1] == 0) {
            id = add_circle(world, ball(row[2], row[3], 10, row[4], row[5]));
        } else {
            assert_ok(carom_world_step(world));
        }
        assert_motion(circle_of(world, id), row + 2, row + 4, 1e-6);
    }
    assert_int_equal(id, 5);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bubbles_end_as_in_the_reference),
        cmocka_unit_test(classic_flights_follow_their_traces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
