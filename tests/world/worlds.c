#include "worlds.h"

bool error_begins(const carom_world *world, const char *words) {
    bool begins = strncmp(carom_world_error(world), words, strlen(words)) == 0;
    if (!begins) {
        print_error("the message is: %s\n", carom_world_error(world));
    }
    return begins;
}

carom_world *empty_world(void) {
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, NULL, NULL));
    return world;
}

static carom_settings box_settings(double size, int32_t sides, double gravity) {
    CAROM_DECLARE(carom_settings, settings);
    settings.max = (carom_vec){size, size};
    settings.gravity.y = gravity;
    for (int side = 0; side < 4; side++) {
        settings.sides[side] = sides;
    }
    return settings;
}

carom_world *boxed_world(double size, int32_t sides, double gravity) {
    carom_settings settings = box_settings(size, sides, gravity);
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, &settings, NULL));
    return world;
}

static void add_machinery(carom_world *world) {
    CAROM_DECLARE(carom_motion, flip);
    flip.type = CAROM_MOTION_FLIPPER;
    flip.pivot = (carom_vec){1, 2};
    flip.control = 0;
    flip.swing = 0.8;
    flip.inertia = 20;
    flip.torque = 900;
    flip.return_torque = 200;
    CAROM_DECLARE(carom_fixture, flipper);
    flipper.shape = CAROM_SHAPE_SEGMENT;
    flipper.from = flip.pivot;
    flipper.to = (carom_vec){6, 2};
    flipper.r = 0.4;
    flipper.r_to = 0.3;
    flipper.motion = &flip;
    add_fixture(world, flipper);

    CAROM_DECLARE(carom_motion, turn);
    turn.type = CAROM_MOTION_STEADY;
    turn.pivot = (carom_vec){15, 12};
    turn.spin = 1;
    CAROM_DECLARE(carom_fixture, cup);
    cup.shape = CAROM_SHAPE_ARC;
    cup.at = turn.pivot;
    cup.r = 2;
    cup.angle_to = 2;
    cup.motion = &turn;
    add_fixture(world, cup);

    CAROM_DECLARE(carom_fixture, gate);
    gate.shape = CAROM_SHAPE_CHAIN;
    gate.points = (const carom_vec[]){{8, 6}, {10, 5}, {12, 6}};
    gate.point_count = 3;
    gate.one_way.y = 1;
    gate.only = (const int32_t[]){1};
    gate.only_count = 1;
    add_fixture(world, gate);
}

carom_world *busy_world(int32_t stepping, const carom_runtime *runtime) {
    carom_settings settings = box_settings(20, CAROM_BOUND_WALL, -10);
    settings.stepping = stepping;
    settings.sides[CAROM_SIDE_YMAX] = CAROM_BOUND_OPEN;
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, &settings, runtime));
    deaden(world);
    CAROM_DECLARE(carom_material, rubber);
    rubber.restitution = 0.8;
    assert_ok(carom_world_add_material(world, &rubber, NULL));
    int32_t drop = add_plain_kind(world);
    assert_ok(carom_world_set_touch(world, drop, drop, CAROM_TOUCH_MERGE, CAROM_NONE));
    add_machinery(world);
    add_sensor(world, 10, 0, 4);
    add_peg(world, 10, 10, 1);
    CAROM_DECLARE(carom_attractor, magnet);
    magnet.at = (carom_vec){18, 8};
    magnet.strength = 5;
    magnet.range = 3;
    assert_ok(carom_world_add_attractor(world, &magnet, NULL));

    uint64_t seed = 1;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 8; column++) {
            CAROM_DECLARE(carom_circle, ball);
            ball.at = (carom_vec){2.5 + 2 * column + random_between(&seed, 0, 0.2), 3 + 1.2 * row};
            ball.r = 0.5;
            ball.kind = column > 5 ? drop : 0;
            ball.material = row == 2 && column % 3 == 0;
            ball.color = (int32_t)(random_bits(&seed) >> 40);
            assert_ok(carom_world_add_circle(world, &ball, NULL));
        }
    }
    assert_ok(carom_world_press(world, 0, 1, 0.91));
    assert_ok(carom_world_press(world, 0, 0, 1.5));
    return world;
}

carom_id add_ball(carom_world *world, double x, double y, double r) {
    CAROM_DECLARE(carom_circle, ball);
    ball.at = (carom_vec){x, y};
    ball.r = r;
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_circle(world, &ball, &id));
    return id;
}

static carom_id add_disc(carom_world *world, carom_vec at, double r, int32_t sensor) {
    CAROM_DECLARE(carom_fixture, disc);
    disc.at = at;
    disc.r = r;
    disc.sensor = sensor;
    return add_fixture(world, disc);
}

carom_id add_peg(carom_world *world, double x, double y, double r) {
    return add_disc(world, (carom_vec){x, y}, r, CAROM_SENSOR_NONE);
}

carom_id add_sensor(carom_world *world, double x, double y, double r) {
    return add_disc(world, (carom_vec){x, y}, r, CAROM_SENSOR_TOUCH);
}

carom_id add_wall(carom_world *world, carom_vec from, carom_vec to) {
    CAROM_DECLARE(carom_fixture, wall);
    wall.shape = CAROM_SHAPE_SEGMENT;
    wall.from = from;
    wall.to = to;
    return add_fixture(world, wall);
}

int32_t add_plain_kind(carom_world *world) {
    CAROM_DECLARE(carom_kind, kind);
    int32_t number = 0;
    assert_ok(carom_world_add_kind(world, &kind, &number));
    return number;
}

void set_velocity(carom_world *world, carom_id id, double x, double y) {
    carom_circle circle = circle_of(world, id);
    circle.v = (carom_vec){x, y};
    assert_ok(carom_world_set_circle(world, id, &circle));
}

void deaden(carom_world *world) {
    CAROM_DECLARE(carom_material, clay);
    clay.restitution = 0;
    clay.friction = 0.5;
    clay.rolling = 0.05;
    assert_ok(carom_world_set_material(world, 0, &clay));
}

carom_settings settings_of(carom_world *world) {
    CAROM_DECLARE(carom_settings, settings);
    assert_ok(carom_world_get_settings(world, &settings));
    return settings;
}

snapshot snapshot_of(carom_world *world) {
    snapshot saved = {0};
    assert_ok(carom_world_save(world, NULL, 0, &saved.size));
    saved.bytes = malloc(saved.size);
    assert_non_null(saved.bytes);
    assert_ok(carom_world_save(world, saved.bytes, saved.size, &saved.size));
    return saved;
}

carom_world *clone_of(carom_world *world) {
    carom_world *copy = NULL;
    assert_ok(carom_world_clone(world, &copy));
    return copy;
}
