#include "engines.h"

#include "harness/harness.h"

#include <stdlib.h>

typedef struct scene {
    const layout *input;
    carom_world *world;
    balls steered;
    carom_id *ids;
} scene;

void require_ok(const carom_world *world, carom_status status) {
    bench_require(status == CAROM_OK, "%s", status ? carom_world_error(world) : "");
}

static carom_columns columns_of(const balls *set) {
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.at = &set->at->x;
    columns.v = &set->v->x;
    columns.r = set->r;
    return columns;
}

static void add_chain(carom_world *world, const chain *wall) {
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.pivot = wall->pivot;
    motion.spin = wall->spin;
    CAROM_DECLARE(carom_fixture, fixture);
    fixture.r = wall->r;
    fixture.motion = wall->spin != 0 ? &motion : NULL;
    if (wall->count == 2) {
        fixture.shape = CAROM_SHAPE_SEGMENT;
        fixture.from = wall->points[0];
        fixture.to = wall->points[1];
    } else {
        fixture.shape = CAROM_SHAPE_CHAIN;
        fixture.points = wall->points;
        fixture.point_count = wall->count;
        fixture.closed = wall->closed;
    }
    require_ok(world, carom_world_add_fixture(world, &fixture, NULL));
}

static void add_fixtures(carom_world *world, const layout *input) {
    carom_fixture fixture;
    carom_fixture_init(&fixture, sizeof fixture);
    for (int i = 0; i < input->pegs.count; i++) {
        fixture.at = input->pegs.at[i];
        fixture.r = input->pegs.r[i];
        require_ok(world, carom_world_add_fixture(world, &fixture, NULL));
    }
    for (int i = 0; i < input->chain_count; i++) {
        add_chain(world, &input->chains[i]);
    }
    if (input->sensor_r > 0) {
        fixture.at = (carom_vec){0, 0};
        fixture.r = input->sensor_r;
        fixture.sensor = CAROM_SENSOR_TOUCH;
        require_ok(world, carom_world_add_fixture(world, &fixture, NULL));
    }
}

carom_world *make_world(const layout *input, const carom_runtime *runtime) {
    carom_world *world = NULL;
    bench_require(carom_world_create(&world, &input->settings, runtime) == CAROM_OK, "no world");
    carom_material material;
    carom_material_init(&material, sizeof material);
    material.restitution = input->restitution;
    material.friction = input->friction;
    carom_columns columns = columns_of(&input->balls);
    require_ok(world, carom_world_set_material(world, 0, &material));
    require_ok(world, carom_world_record(world, 0));
    require_ok(world, carom_world_add_circles(world, &columns, input->balls.count));
    add_fixtures(world, input);
    if (input->attraction != 0) {
        CAROM_DECLARE(carom_attractor, attractor);
        attractor.strength = input->attraction;
        attractor.softening = input->softening;
        require_ok(world, carom_world_add_attractor(world, &attractor, NULL));
    }
    return world;
}

static void *create(const layout *input, const carom_runtime *runtime) {
    scene *made = bench_allocate(1, sizeof *made);
    int steered = input->steering_speed > 0 ? input->balls.count : 0;
    *made = (scene){input, make_world(input, runtime), balls_make(steered, 0),
                    bench_allocate(steered, sizeof *made->ids)};
    return made;
}

static void steer(const scene *own) {
    const balls *set = &own->steered;
    CAROM_DECLARE(carom_columns, columns);
    columns.id = own->ids;
    columns.at = &set->at->x;
    int64_t count = 0;
    require_ok(own->world, carom_world_read_circles(own->world, 0, &columns, set->count, &count));
    for (int64_t i = 0; i < count; i++) {
        set->v[i] = steered_velocity(own->input, set->at[i]);
    }
    columns.at = NULL;
    columns.v = &set->v->x;
    require_ok(own->world, carom_world_write_circles(own->world, &columns, count));
}

static void step(void *data) {
    const scene *own = data;
    if (own->steered.count) {
        steer(own);
    }
    require_ok(own->world, carom_world_step(own->world));
}

/* Merging leaves fewer balls than there were. */
static void read_balls(void *data, balls *into) {
    const scene *own = data;
    carom_columns columns = columns_of(into);
    int64_t count = 0;
    require_ok(own->world, carom_world_read_circles(own->world, 0, &columns, into->count, &count));
    into->count = (int)count;
}

static void finish(void *data, outcome *result) {
    scene *own = data;
    CAROM_DECLARE(carom_stats, stats);
    require_ok(own->world, carom_world_get_stats(own->world, &stats));
    require_ok(own->world, carom_world_hash(own->world, &result->hash));
    result->hits = stats.hits;
    result->limited_steps = stats.limited_steps;
    carom_world_destroy(own->world);
    balls_free(&own->steered);
    free(own->ids);
    free(own);
}

const engine carom_engine = {"Carom", create, step, read_balls, finish};
