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

carom_fixture arc(double x, double y, double r, double from_degrees, double to_degrees) {
    carom_fixture fixture = disc(x, y, r);
    fixture.shape = CAROM_SHAPE_ARC;
    fixture.angle_from = from_degrees * PI / 180;
    fixture.angle_to = to_degrees * PI / 180;
    return fixture;
}

double speed(carom_world *world, carom_id id) {
    carom_vec v = circle_of(world, id).v;
    return hypot(v.x, v.y);
}

double energy(carom_world *world) {
    carom_stats figures = stats_of(world);
    return figures.kinetic + figures.potential;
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
