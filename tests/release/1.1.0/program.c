/* A program written for Carom 1.1.0. Every later 1.x must build it and run it as it stands. */
#include <carom/carom.h>
#include <carom/scene.h>
#include <carom/table.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(fact) expect(fact, #fact, __LINE__)
#define OK(call) EXPECT((call) == CAROM_OK)
#define WITHIN(got, want, error) EXPECT(fabs((got) - (want)) < (error))
#define NEAR(got, want) WITHIN(got, want, 1e-6)

static void expect(int holds, const char *fact, int line) {
    if (!holds) {
        fprintf(stderr, "program.c:%d: %s\n", line, fact);
        exit(1);
    }
}

static carom_id add_ball(carom_world *world, double x, double vx) {
    CAROM_DECLARE(carom_circle, ball);
    ball.at.x = x;
    ball.v.x = ball.roll.x = vx;
    ball.r = 1;
    carom_id id = CAROM_NONE;
    OK(carom_world_add_circle(world, &ball, &id));
    return id;
}

static carom_circle circle_of(carom_world *world, carom_id id) {
    CAROM_DECLARE(carom_circle, circle);
    OK(carom_world_get_circle(world, id, &circle));
    return circle;
}

/* Steps of 1. On the floor, a rolling ball slows at 1. */
static carom_world *make_world(int has_floor) {
    CAROM_DECLARE(carom_settings, settings);
    settings.dt = 1;
    if (has_floor) {
        settings.floor = (carom_floor){.g = 10, .sliding = 0.5, .rolling = 0.1};
    }
    carom_world *world = NULL;
    OK(carom_world_create(&world, &settings, NULL));
    return world;
}

static void roll_into_a_zone(void) {
    carom_world *world = make_world(1);
    carom_id ball = add_ball(world, 0, 5);
    CAROM_DECLARE(carom_fixture, sand);
    sand.shape = CAROM_SHAPE_ELLIPSE;
    sand.at.x = 10.5;
    sand.radii = (carom_vec){6, 3};
    sand.sensor = CAROM_SENSOR_CENTER;
    OK(carom_world_add_fixture(world, &sand, NULL));
    CAROM_DECLARE(carom_zone, zone);
    OK(carom_world_get_fixture_zone(world, 0, &zone));
    zone.floor.rolling = 0.4;
    OK(carom_world_set_fixture_zone(world, 0, &zone));

    CAROM_DECLARE(carom_path, path);
    OK(carom_world_predict(world, ball, 5, CAROM_NONE, &path));
    EXPECT(path.event_count == 1 && path.events->type == CAROM_EVENT_ENTER);
    WITHIN(path.event_velocities->x, 4, 1e-3);
    OK(carom_world_advance(world, 5));
    WITHIN(circle_of(world, ball).at.x, 6.5, 1e-3);
    EXPECT(carom_world_settled(world));
    carom_world_destroy(world);
}

static void strike_with_a_mallet(void) {
    carom_world *world = make_world(0);
    carom_id ball = add_ball(world, 3, 0);
    CAROM_DECLARE(carom_fixture, mallet);
    mallet.r = 1;
    mallet.breaks_after = 2;
    OK(carom_world_add_fixture(world, &mallet, NULL));
    OK(carom_world_sweep_fixture(world, 0, 2, 0, 0));
    OK(carom_world_step(world));
    int64_t count = 0;
    const carom_vec *after = carom_world_event_velocities(world, &count);
    EXPECT(count == 1);
    NEAR(after->x, 4);
    CAROM_DECLARE(carom_fixture_state, state);
    OK(carom_world_get_fixture_state(world, 0, &state));
    EXPECT(state.hits_left == 1);
    NEAR(state.offset.x, 2);

    CAROM_DECLARE(carom_kind, rocket);
    rocket.thrust = (carom_vec){0, 2};
    rocket.growth = 0.5;
    int32_t kind = 0;
    OK(carom_world_add_kind(world, &rocket, &kind));
    OK(carom_world_set_circle_kind(world, ball, kind));
    OK(carom_world_step(world));
    NEAR(circle_of(world, ball).at.y, 1);
    NEAR(circle_of(world, ball).r, 1.5);
    carom_world_destroy(world);
}

static void sense_at_a_depth(void) {
    carom_world *world = make_world(0);
    CAROM_DECLARE(carom_touch, touch);
    touch.action = CAROM_TOUCH_SENSE;
    touch.depth = 0.25;
    OK(carom_world_set_touch_rule(world, 0, 0, &touch));
    add_ball(world, 0, 2);
    add_ball(world, 3, 0);
    OK(carom_world_step(world));
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    EXPECT(count == 1 && events->type == CAROM_EVENT_ENTER && events->other == 1);
    NEAR(events->time, 0.75);
    carom_world_destroy(world);
}

static void use_a_batch(void) {
    carom_world *world = make_world(1);
    carom_id ball = add_ball(world, 0, 0);
    carom_batch *batch = NULL;
    OK(carom_batch_create(&batch, world, 2));
    double speeds[] = {2, 0, 4, 0}, places[4];
    CAROM_DECLARE(carom_columns, shots);
    shots.v = shots.roll = speeds;
    CAROM_DECLARE(carom_actions, actions);
    actions.circles = &ball;
    actions.circle_count = 1;
    actions.columns = &shots;
    CAROM_DECLARE(carom_columns, ends);
    ends.at = places;
    CAROM_DECLARE(carom_observations, seen);
    seen.circle_count = 1;
    seen.columns = &ends;

    OK(carom_batch_try(batch, 2, &actions, 100, &seen));
    NEAR(places[0], 2);
    NEAR(places[2], 8);
    OK(carom_batch_step(batch, &actions, 1, &seen));
    OK(carom_batch_reset(batch, (const uint8_t[]){1, 0}, NULL, &seen));
    NEAR(places[0], 0);
    NEAR(places[2], 3.5);
    NEAR(circle_of(carom_batch_world(batch, 1), ball).v.x, 3);
    carom_batch_destroy(batch);
    carom_world_destroy(world);
}

static void find_clusters_in_a_periodic_box(void) {
    carom_finder *finder = NULL;
    OK(carom_finder_create(&finder, NULL));
    const double at[] = {0.5, 0, 5, 0, 9.5, 0}, r[] = {1, 1, 1};
    CAROM_DECLARE(carom_search, search);
    search.count = 3;
    search.at = at;
    search.r = r;
    search.period.x = 10;
    const uint32_t *clusters = NULL, *sizes = NULL;
    int64_t count = 0;
    OK(carom_finder_clusters(finder, &search, &clusters, &sizes, &count));
    EXPECT(count == 2 && clusters[2] == 0 && sizes[0] == 2);

    search.against_count = 1;
    search.against_at = at + 2;
    search.against_r = r;
    const carom_pair *pairs = NULL;
    OK(carom_finder_find(finder, &search, &pairs, &count));
    EXPECT(count == 1 && pairs->a == 1 && pairs->b == 0);
    carom_finder_destroy(finder);
}

static carom_fixture_state state_of(carom_scene *scene, const char *name) {
    CAROM_DECLARE(carom_fixture_state, state);
    carom_id id = carom_scene_find(scene, CAROM_NAMED_FIXTURE, name, 0);
    OK(carom_world_get_fixture_state(carom_scene_world(scene), id, &state));
    return state;
}

/* The snapshot is of rules.json at the time 1. */
static void resume_a_scene(void) {
    carom_scene *scene = NULL;
    OK(carom_scene_open(&scene, "rules.carom", NULL, NULL));
    carom_world *world = carom_scene_world(scene);
    EXPECT(state_of(scene, "brick").hits_left == 2);
    const carom_contact *contacts = NULL;
    const carom_vec *forces = NULL;
    int64_t count = 0;
    OK(carom_world_query_contacts(world, &contacts, &count));
    OK(carom_world_query_contact_forces(world, &forces, &count));
    double on_the_ground = 0;
    for (int64_t i = 0; i < count; i++) {
        on_the_ground += contacts[i].side == CAROM_SIDE_YMIN ? forces[i].y : 0;
    }
    WITHIN(on_the_ground / circle_of(world, 17).mass, 20, 0.2);

    for (int time = 1; time <= 2; time++) {
        NEAR(state_of(scene, "shaker").offset.y, (time == 1 ? 1 : -1) * sqrt(3));
        WITHIN(state_of(scene, "gate").angle, exp(-0.2 * time) * sin(2.0 * time) / 2, 0.005);
        for (int i = 0; i < 100; i++) {
            OK(carom_scene_step(scene));
        }
    }
    carom_scene_destroy(scene);
}

static void read_a_drawing_and_a_trajectory(void) {
    char *json = NULL;
    OK(carom_scene_import(&json, "level.svg", NULL));
    EXPECT(strstr(json, "\"finish\"") != NULL);
    free(json);

    carom_table *table = NULL;
    OK(carom_table_open(&table, "bath.xyz", NULL, NULL));
    OK(carom_table_next_frame(table, NULL));
    CAROM_DECLARE(carom_frame, frame);
    OK(carom_table_get_frame(table, &frame));
    EXPECT(strcmp(frame.label, "100") == 0 && frame.period.x == 20 && !frame.has_next);
    EXPECT(carom_table_rows(table) == 62);
    carom_table_destroy(table);
}

int main(void) {
    EXPECT(strncmp(carom_version(), "1.", 2) == 0 && carom_runtime_threads(NULL) >= 1);
    roll_into_a_zone();
    strike_with_a_mallet();
    sense_at_a_depth();
    use_a_batch();
    find_clusters_in_a_periodic_box();
    resume_a_scene();
    read_a_drawing_and_a_trajectory();
    return 0;
}
