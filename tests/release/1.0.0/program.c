/* A program written for Carom 1.0.0. Every later 1.x must build it and run it as it stands. */
#include <carom/carom.h>
#include <carom/draw_render.h>
#include <carom/draw_world.h>
#include <carom/film.h>
#include <carom/scene.h>
#include <carom/table.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(fact) expect(fact, #fact, __LINE__)
#define OK(call) EXPECT((call) == CAROM_OK)
#define NEAR(got, want) EXPECT(fabs((got) - (want)) < 1e-6)

static void expect(int holds, const char *fact, int line) {
    if (!holds) {
        fprintf(stderr, "program.c:%d: %s\n", line, fact);
        exit(1);
    }
}

static carom_id add_ball(carom_world *world, double x, double y, double vx, int32_t kind) {
    CAROM_DECLARE(carom_circle, ball);
    ball.at = (carom_vec){x, y};
    ball.v.x = vx;
    ball.r = 1;
    ball.kind = kind;
    carom_id id = CAROM_NONE;
    OK(carom_world_add_circle(world, &ball, &id));
    return id;
}

static carom_circle circle_of(carom_world *world, carom_id id) {
    CAROM_DECLARE(carom_circle, circle);
    OK(carom_world_get_circle(world, id, &circle));
    return circle;
}

/* Steps of 1, and a peg of radius 1 at (10.5, 0). */
static carom_world *world_with_a_peg(void) {
    CAROM_DECLARE(carom_settings, settings);
    settings.dt = 1;
    settings.solid = CAROM_SOLID_DISC;
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = 1;
    EXPECT(!carom_settings_check(&settings) && !carom_runtime_check(&runtime));
    carom_world *world = NULL;
    OK(carom_world_create(&world, &settings, &runtime));
    CAROM_DECLARE(carom_material, rubber);
    rubber.restitution = 0.5;
    CAROM_DECLARE(carom_fixture, peg);
    peg.at.x = 10.5;
    peg.r = 1;
    OK(carom_world_add_material(world, &rubber, &peg.material));
    OK(carom_world_add_fixture(world, &peg, NULL));
    return world;
}

static void foresee_and_bounce(carom_world *world) {
    carom_id ball = add_ball(world, 0, 0, 1, 0);
    CAROM_DECLARE(carom_filter, filter);
    filter.ignore = ball;
    const carom_found *found = NULL;
    OK(carom_world_cast_circle(world, 0, 0, 1, 20, 0, &filter, &found));
    EXPECT(found && found->fixture == 0);
    NEAR(found->distance, 8.5);
    int64_t count = 0;
    OK(carom_world_query_point(world, 0, 0, NULL, &found, &count));
    EXPECT(count == 1 && found->circle == ball);

    CAROM_DECLARE(carom_path, path);
    OK(carom_world_predict(world, ball, 20, 0, &path));
    EXPECT(path.reached && path.point_count == 10);
    double foreseen = path.points[9].at.x;
    OK(carom_world_advance(world, 9));
    EXPECT(circle_of(world, ball).at.x == foreseen);
    NEAR(circle_of(world, ball).v.x, -0.5);
    const carom_event *events = carom_world_events(world, &count);
    EXPECT(count == 1 && events->type == CAROM_EVENT_HIT && events->fixture == 0);
    NEAR(events->time, 8.5);
}

static void merge_and_split(carom_world *world) {
    CAROM_DECLARE(carom_kind, kind);
    int32_t drop = 0;
    OK(carom_world_add_kind(world, &kind, &drop));
    OK(carom_world_set_touch(world, drop, drop, CAROM_TOUCH_MERGE, CAROM_NONE));
    add_ball(world, 0, 5, 1, drop);
    add_ball(world, 3, 5, -1, drop);
    OK(carom_world_step(world));
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    EXPECT(count == 1 && events->type == CAROM_EVENT_MERGE);
    carom_event merge = *events;
    NEAR(merge.r, sqrt(2));
    EXPECT(carom_world_push(world, merge.other, 1, 0) == CAROM_ERROR_NOT_FOUND);
    EXPECT(*carom_world_error(world));
    carom_id part = CAROM_NONE;
    OK(carom_world_split(world, merge.circle, NULL, &part));
    NEAR(circle_of(world, part).r, 1);
    CAROM_DECLARE(carom_stats, stats);
    OK(carom_world_get_stats(world, &stats));
    EXPECT(stats.circles == 2 && stats.merges == 1);
    NEAR(stats.momentum.x, 0);
}

static void drive_a_paddle(carom_world *world) {
    CAROM_DECLARE(carom_motion, motion);
    OK(carom_world_get_fixture_motion(world, 0, &motion));
    EXPECT(motion.type == CAROM_MOTION_NONE);
    motion.type = CAROM_MOTION_PADDLE;
    motion.velocity.y = 2;
    motion.control = 3;
    OK(carom_world_set_fixture_motion(world, 0, &motion));
    OK(carom_world_press(world, 3, 1, 0.5));
    OK(carom_world_step(world));
    CAROM_DECLARE(carom_fixture_state, state);
    OK(carom_world_get_fixture_state(world, 0, &state));
    NEAR(state.offset.y, 1);
    CAROM_DECLARE(carom_motion, kept);
    OK(carom_world_get_fixture_motion(world, 0, &kept));
    EXPECT(kept.type == CAROM_MOTION_PADDLE && kept.control == 3);
    OK(carom_world_remove_fixture(world, 0));
    EXPECT(carom_world_next_fixture(world, 0) == CAROM_NONE);
}

static void use_arrays(carom_world *world) {
    double at[] = {0, 0, 2, 0, 5, 0}, r[] = {1, 1, 1};
    carom_id ids[3];
    CAROM_DECLARE(carom_columns, columns);
    columns.id = ids;
    columns.at = at;
    columns.r = r;
    OK(carom_world_add_circles(world, &columns, 3));
    OK(carom_world_resize(world, ids[2], 2));
    int64_t count = 0;
    OK(carom_world_read_circles(world, 0, &columns, 3, &count));
    EXPECT(count == 3 && r[2] == 2);

    carom_finder *finder = NULL;
    OK(carom_finder_create(&finder, NULL));
    CAROM_DECLARE(carom_search, search);
    search.count = 3;
    search.at = at;
    search.r = r;
    const carom_pair *pairs = NULL;
    OK(carom_finder_find(finder, &search, &pairs, &count));
    EXPECT(count == 2 && pairs[1].a == 1 && pairs[1].b == 2);
    carom_finder_destroy(finder);
}

static void roll_back(carom_world *world) {
    add_ball(world, 0, 0.5, 3, 0);
    char bytes[16384];
    size_t size = 0;
    OK(carom_world_save(world, bytes, sizeof bytes, &size));
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        OK(carom_world_restore(world, bytes, size));
        OK(carom_world_advance(world, 5));
        OK(carom_world_hash(world, &hashes[i]));
    }
    EXPECT(hashes[0] == hashes[1] && carom_world_steps(world) == 5);
    EXPECT(carom_world_restore(world, bytes, size - 8) == CAROM_ERROR_FORMAT);
}

static carom_status count_bytes(void *total, const void *bytes, size_t count) {
    *(size_t *)total += bytes ? count : 0;
    return CAROM_OK;
}

static void draw(carom_world *world) {
    carom_drawing *drawing = NULL;
    OK(carom_drawing_create(&drawing));
    CAROM_DECLARE(carom_view, view);
    view.width = 320;
    OK(carom_picture_world(drawing, world, &view));
    size_t total = 0;
    OK(carom_drawing_write(drawing, carom_picture_format("a.svg"), count_bytes, &total));
    EXPECT(carom_drawing_width(drawing) == 320 && total > 100);
    carom_drawing_destroy(drawing);
}

/* The snapshot is of scene.json after 100 steps with inputs.csv: the flipper is in mid-swing. */
static void resume_a_scene(void) {
    carom_scene *scene = NULL;
    carom_message message;
    OK(carom_scene_open(&scene, "scene.carom", NULL, &message));
    CAROM_DECLARE(carom_scene_info, info);
    OK(carom_scene_get_info(scene, &info));
    EXPECT(strcmp(info.title, "Every key") == 0);
    EXPECT(info.pending_circles == 5 && info.pending_presses == 3);
    int64_t balls = 0;
    const carom_node *rules = carom_scene_section(scene, "rules");
    OK(carom_node_integer(carom_node_get(rules, "balls"), 1, 9, &balls, &message));
    EXPECT(balls == 3);

    carom_world *world = carom_scene_world(scene);
    carom_id flipper = carom_scene_find(scene, CAROM_NAMED_FIXTURE, "flipper", 0);
    CAROM_DECLARE(carom_fixture_state, state);
    OK(carom_world_get_fixture_state(world, flipper, &state));
    NEAR(state.spin, 1.8);
    for (int i = 0; i < 40; i++) {
        OK(carom_scene_step(scene));
    }
    OK(carom_world_get_fixture_state(world, flipper, &state));
    NEAR(state.angle, asin(0.5));
    carom_scene_destroy(scene);
}

static void read_a_table(void) {
    carom_table *table = NULL;
    OK(carom_table_open(&table, "circles.csv", NULL, NULL));
    CAROM_DECLARE(carom_columns, columns);
    OK(carom_table_get_columns(table, &columns));
    EXPECT(carom_table_rows(table) == 2 && columns.at[2] == 35);
    EXPECT(strcmp(carom_table_text(table, CAROM_COLUMN_KIND, 1), "plum") == 0);
    carom_table_destroy(table);
}

static void blow_a_double_bubble(void) {
    const double volumes[] = {1, 2};
    CAROM_DECLARE(carom_shape_def, def);
    def.volumes = volumes;
    def.count = 2;
    CAROM_DECLARE(carom_cluster, cluster);
    carom_shaper *shaper = NULL;
    OK(carom_shaper_create(&shaper));
    OK(carom_shaper_solve(shaper, &def, &cluster));
    EXPECT(cluster.film_count == 3 && cluster.cells[0].pressure > cluster.cells[1].pressure);
    carom_shaper_destroy(shaper);
}

int main(void) {
    EXPECT(strncmp(carom_version(), "1.", 2) == 0);
    void (*const uses[])(carom_world *) = {foresee_and_bounce, merge_and_split, drive_a_paddle,
                                           use_arrays,         roll_back,       draw};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        carom_world *world = world_with_a_peg();
        uses[i](world);
        carom_world_destroy(world);
    }
    resume_a_scene();
    read_a_table();
    blow_a_double_bubble();
    return 0;
}
