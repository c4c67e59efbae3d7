#include "discrete/worlds.h"

carom_settings discrete_settings(int32_t on_touch) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    settings.stepping = CAROM_STEPPING_DISCRETE;
    settings.dt = 0.1;
    settings.on_touch = on_touch;
    return settings;
}

void set_box(carom_settings *settings, double width, double height, int32_t bound) {
    settings->max = (carom_vec){width, height};
    for (int side = 0; side < 4; side++) {
        settings->sides[side] = bound;
    }
}

carom_world *make_world(const carom_settings *settings) {
    carom_world *world = NULL;
    carom_runtime runtime = runtime_with(1, CAROM_INDEX_AUTO, CAROM_SIMD_AUTO);
    assert_ok(carom_world_create(&world, settings, &runtime));
    return world;
}

carom_circle ball(double x, double y, double r, double vx, double vy) {
    carom_circle circle;
    carom_circle_init(&circle, sizeof circle);
    circle.at = (carom_vec){x, y};
    circle.r = r;
    circle.v = (carom_vec){vx, vy};
    return circle;
}

carom_id add_circle(carom_world *world, carom_circle circle) {
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_circle(world, &circle, &id));
    return id;
}

int32_t add_kind(carom_world *world, double r) {
    carom_kind kind;
    carom_kind_init(&kind, sizeof kind);
    kind.r = r;
    int32_t number = 0;
    assert_ok(carom_world_add_kind(world, &kind, &number));
    return number;
}

carom_material material(double restitution) {
    carom_material made;
    carom_material_init(&made, sizeof made);
    made.restitution = restitution;
    return made;
}

const carom_event *expect_events(carom_world *world, int64_t count) {
    int64_t got = 0;
    const carom_event *events = carom_world_events(world, &got);
    assert_int_equal(got, count);
    return events;
}

void assert_same_events(carom_world *a, carom_world *b) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(a, &count);
    const carom_event *others = expect_events(b, count);
    if (count) {
        assert_memory_equal(events, others, count * sizeof *events);
    }
}

carom_runtime runtime_with(int32_t threads, int32_t index, int32_t simd) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = threads;
    runtime.index = index;
    runtime.simd = simd;
    return runtime;
}

static bool one_in(uint64_t *seed, unsigned chances) {
    return random_bits(seed) % chances == 0;
}

static carom_settings random_settings(uint64_t *seed, int count) {
    carom_settings settings =
        discrete_settings(one_in(seed, 4) ? CAROM_TOUCH_BOUNCE : CAROM_TOUCH_MERGE);
    double side = sqrt(count * (one_in(seed, 4) ? 12.0 : 150.0));
    settings.min.x = one_in(seed, 3) ? 1e6 : -side / 3;
    settings.max = (carom_vec){settings.min.x + 1.25 * side, 0.8 * side};
    for (int low = 0; low < 4; low += 2) {
        bool wraps = one_in(seed, 3);
        settings.sides[low] = wraps ? CAROM_BOUND_WRAP : (int32_t)(random_bits(seed) % 3);
        settings.sides[low + 1] = wraps ? CAROM_BOUND_WRAP : (int32_t)(random_bits(seed) % 3);
    }
    settings.gravity.y = one_in(seed, 2) ? random_between(seed, -3, 3) : 0;
    settings.drag = one_in(seed, 3) ? pow(10, random_between(seed, -2, 1)) : 0;
    settings.solid = (int32_t)(random_bits(seed) % 2);
    settings.merge_order = (int32_t)(random_bits(seed) % 2);
    settings.cascade = one_in(seed, 2);
    settings.surface_tension = one_in(seed, 4) ? 4 : 0;
    return settings;
}

/* Kind 1 turns into kind 2, which bounces off kind 0; kind 3 passes all. */
static void add_rules(carom_world *world) {
    add_kind(world, 0);
    add_kind(world, 2.5);
    add_kind(world, 0);
    assert_ok(carom_world_set_touch(world, 1, 1, CAROM_TOUCH_MERGE, 2));
    assert_ok(carom_world_set_touch(world, 0, 2, CAROM_TOUCH_BOUNCE, CAROM_NONE));
    for (int32_t kind = 0; kind < 4; kind++) {
        assert_ok(carom_world_set_touch(world, 3, kind, CAROM_TOUCH_PASS, CAROM_NONE));
    }
}

carom_world *random_world(uint64_t seed, int count, const carom_runtime *runtime) {
    carom_settings settings = random_settings(&seed, count);
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, &settings, runtime));
    add_material(world, material(0.6));
    unsigned kinds = one_in(&seed, 4) ? 4 : 1;
    if (kinds > 1) {
        add_rules(world);
    }
    bool all_alike = one_in(&seed, 5);
    bool some_rise = one_in(&seed, 2);
    double drift = one_in(&seed, 4) ? 30 : 0;
    for (int i = 0; i < count; i++) {
        carom_circle circle = ball(0, 0, 1, drift, 0);
        double speed = one_in(&seed, 100) ? 300 : 2;
        circle.at.x = random_between(&seed, settings.min.x, settings.max.x);
        circle.at.y = random_between(&seed, settings.min.y, settings.max.y);
        circle.v.x += random_between(&seed, -speed, speed);
        circle.v.y += random_between(&seed, -speed, speed);
        circle.r = all_alike ? 1 : random_between(&seed, 0.5, one_in(&seed, 150) ? 25 : 2);
        circle.gravity_scale = some_rise ? random_between(&seed, -1, 1) : 1;
        circle.kind = (int32_t)(random_bits(&seed) % kinds);
        circle.material = one_in(&seed, 2);
        add_circle(world, circle);
    }
    return world;
}

void add_random_fixtures(carom_world *world, uint64_t seed, int count) {
    carom_settings settings = discrete_settings(0);
    assert_ok(carom_world_get_settings(world, &settings));
    for (int i = 0; i < count; i++) {
        double x = random_between(&seed, settings.min.x, settings.max.x);
        double y = random_between(&seed, settings.min.y, settings.max.y);
        carom_fixture fixture = one_in(&seed, 2) ? disc(x, y, 8) : segment(x, y, x + 20, y + 9);
        if (fixture.r > 0 && one_in(&seed, 3)) {
            fixture.shape = CAROM_SHAPE_ARC;
            fixture.angle_to = 4;
        }
        fixture.sensor = one_in(&seed, 3) ? CAROM_SENSOR_TOUCH : CAROM_SENSOR_NONE;
        fixture.one_way.y = !fixture.sensor && one_in(&seed, 3);
        carom_motion motion;
        carom_motion_init(&motion, sizeof motion);
        motion.type = CAROM_MOTION_STEADY;
        motion.pivot = (carom_vec){x, y};
        motion.velocity.x = 3;
        motion.spin = 0.5;
        fixture.motion = one_in(&seed, 3) ? &motion : NULL;
        add_fixture(world, fixture);
    }
}
