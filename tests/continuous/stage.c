#include "stage.h"

#include <stdlib.h>

carom_settings boxed(double width, double height, double g) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    settings.gravity.y = -g;
    settings.max = (carom_vec){width, height};
    for (int side = 0; side < 4 && width > 0; side++) {
        settings.sides[side] = CAROM_BOUND_WALL;
    }
    return settings;
}

carom_material plain_material(double restitution, double friction) {
    carom_material material;
    carom_material_init(&material, sizeof material);
    material.restitution = restitution;
    material.friction = friction;
    return material;
}

carom_world *stage(carom_settings settings, double restitution, double friction) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = 1;
    carom_world *world = NULL;
    assert_ok(carom_world_create(&world, &settings, &runtime));
    carom_material material = plain_material(restitution, friction);
    assert_ok(carom_world_set_material(world, 0, &material));
    return world;
}

int32_t add_material(carom_world *world, carom_material material) {
    int32_t number = 0;
    assert_ok(carom_world_add_material(world, &material, &number));
    return number;
}

static carom_id add_circle(carom_world *world, carom_vec at, double r, carom_vec v, double mass) {
    carom_circle circle;
    carom_circle_init(&circle, sizeof circle);
    circle.at = at;
    circle.r = r;
    circle.v = v;
    circle.mass = mass;
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_circle(world, &circle, &id));
    return id;
}

carom_id add_ball(carom_world *world, double x, double y, double r, double vx, double vy) {
    return add_circle(world, (carom_vec){x, y}, r, (carom_vec){vx, vy}, 0);
}

carom_id add_weight(carom_world *world, double x, double y, double r, double vx, double mass) {
    return add_circle(world, (carom_vec){x, y}, r, (carom_vec){vx, 0}, mass);
}

static carom_fixture shaped(int32_t shape, double x, double y, double r) {
    carom_fixture fixture;
    carom_fixture_init(&fixture, sizeof fixture);
    fixture.shape = shape;
    fixture.at = fixture.from = (carom_vec){x, y};
    fixture.r = r;
    return fixture;
}

carom_fixture disc(double x, double y, double r) {
    return shaped(CAROM_SHAPE_DISC, x, y, r);
}

carom_fixture segment(double x0, double y0, double x1, double y1) {
    carom_fixture fixture = shaped(CAROM_SHAPE_SEGMENT, x0, y0, 0);
    fixture.to = (carom_vec){x1, y1};
    return fixture;
}

carom_fixture arc(double x, double y, double r, double from_degrees, double to_degrees) {
    carom_fixture fixture = shaped(CAROM_SHAPE_ARC, x, y, r);
    fixture.angle_from = from_degrees * PI / 180;
    fixture.angle_to = to_degrees * PI / 180;
    return fixture;
}

carom_id add_fixture(carom_world *world, carom_fixture fixture) {
    carom_id id = CAROM_NONE;
    assert_ok(carom_world_add_fixture(world, &fixture, &id));
    return id;
}

carom_circle ball(carom_world *world, carom_id id) {
    carom_circle circle;
    carom_circle_init(&circle, sizeof circle);
    assert_ok(carom_world_get_circle(world, id, &circle));
    return circle;
}

double speed(carom_world *world, carom_id id) {
    carom_vec v = ball(world, id).v;
    return hypot(v.x, v.y);
}

carom_stats stats(carom_world *world) {
    carom_stats figures;
    carom_stats_init(&figures, sizeof figures);
    assert_ok(carom_world_get_stats(world, &figures));
    return figures;
}

double energy(carom_world *world) {
    carom_stats figures = stats(world);
    return figures.kinetic + figures.potential;
}

uint64_t hash(carom_world *world) {
    uint64_t value = 0;
    assert_ok(carom_world_hash(world, &value));
    return value;
}

int count_events(const carom_world *world, int32_t type) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(world, &count);
    int found = 0;
    for (int64_t i = 0; i < count; i++) {
        found += events[i].type == type;
    }
    return found;
}

/* Five numbers a circle: all positions, then all velocities, then all radii. */
static double *read_all(carom_world *world, int64_t *count) {
    int64_t room = carom_world_circle_count(world);
    double *numbers = calloc(5 * (size_t)room + 1, sizeof(double));
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.at = numbers;
    columns.v = numbers + 2 * room;
    columns.r = numbers + 4 * room;
    assert_ok(carom_world_read_circles(world, 0, &columns, room, count));
    return numbers;
}

double worst_overlap(carom_world *world) {
    int64_t count = 0;
    double *at = read_all(world, &count);
    const double *r = at + 4 * count;
    double worst = 0;
    for (int64_t i = 0; i < count; i++) {
        for (int64_t k = 0; k < i; k++) {
            double dx = at[2 * i] - at[2 * k];
            double dy = at[2 * i + 1] - at[2 * k + 1];
            if (fabs(dx) < r[i] + r[k] && fabs(dy) < r[i] + r[k]) {
                worst = fmax(worst, (r[i] + r[k] - hypot(dx, dy)) / fmin(r[i], r[k]));
            }
        }
    }
    free(at);
    return worst;
}

double top_speed(carom_world *world) {
    int64_t count = 0;
    double *numbers = read_all(world, &count);
    double top = 0;
    for (int64_t i = 0; i < count; i++) {
        top = fmax(top, hypot(numbers[2 * (count + i)], numbers[2 * (count + i) + 1]));
    }
    free(numbers);
    return top;
}

void add_rows(carom_world *world, int count, double width, uint64_t *seed) {
    int across = (int)((width - 1) / 1.2);
    for (int i = 0; i < count; i++) {
        int row = i / across;
        add_ball(world, 1 + 1.2 * (i % across) + random_between(seed, -0.05, 0.05), 1 + 1.2 * row,
                 0.5, 0, 0);
    }
}
