#include "engines.h"

#include "harness/harness.h"

#include <chipmunk/chipmunk.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    HASH_CELLS_A_SHAPE = 10 /* as Chipmunk's manual advises */
};

static const double SLEEP_AFTER = 0.5; /* seconds, as in Box2D */

typedef struct scene {
    const layout *input;
    cpSpace *space;
    cpShape **shapes; /* the balls' come first */
    int shape_count;
    cpBody **bodies; /* likewise */
    int body_count;
} scene;

/* A debug build of Chipmunk greets standard output, where the results go. */
static cpSpace *quiet_space(void) {
    int results = dup(STDOUT_FILENO);
    bench_require(freopen("/dev/null", "w", stdout) != NULL, "cannot silence Chipmunk");
    cpSpace *space = cpSpaceNew();
    fflush(stdout);
    dup2(results, STDOUT_FILENO);
    close(results);
    return space;
}

/* Chipmunk multiplies the coefficients of the two shapes that meet. */
static cpShape *add_shape(scene *made, cpShape *shape) {
    cpShapeSetElasticity(shape, sqrt(made->input->restitution));
    cpShapeSetFriction(shape, sqrt(made->input->friction));
    return made->shapes[made->shape_count++] = cpSpaceAddShape(made->space, shape);
}

static cpBody *add_body(scene *made, cpBody *body) {
    return made->bodies[made->body_count++] = cpSpaceAddBody(made->space, body);
}

static cpVect vect(carom_vec v) {
    return cpv(v.x, v.y);
}

static carom_vec position_of(const cpBody *body) {
    cpVect at = cpBodyGetPosition(body);
    return (carom_vec){at.x, at.y};
}

static void add_balls(scene *made) {
    const balls *set = &made->input->balls;
    bool passing = made->input->settings.on_touch == CAROM_TOUCH_PASS;
    for (int i = 0; i < set->count; i++) {
        cpBody *body =
            add_body(made, cpBodyNew(ball_mass(made->input, i), ball_inertia(made->input, i)));
        cpBodySetPosition(body, vect(set->at[i]));
        cpBodySetVelocity(body, vect(set->v[i]));
        cpShapeSetFilter(add_shape(made, cpCircleShapeNew(body, set->r[i], cpvzero)),
                         cpShapeFilterNew(passing, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    }
}

static void add_chain(scene *made, const chain *wall) {
    cpBody *body = cpSpaceGetStaticBody(made->space);
    if (wall->spin != 0) {
        body = add_body(made, cpBodyNewKinematic());
        cpBodySetPosition(body, vect(wall->pivot));
        cpBodySetAngularVelocity(body, wall->spin);
    }
    for (int i = 0; i < chain_segments(wall); i++) {
        cpVect from = cpBodyWorldToLocal(body, vect(wall->points[i]));
        cpVect to = cpBodyWorldToLocal(body, vect(chain_segment_end(wall, i)));
        add_shape(made, cpSegmentShapeNew(body, from, to, wall->r));
    }
}

static void add_fixtures(scene *made) {
    const layout *input = made->input;
    cpBody *ground = cpSpaceGetStaticBody(made->space);
    for (int i = 0; i < input->pegs.count; i++) {
        add_shape(made, cpCircleShapeNew(ground, input->pegs.r[i], vect(input->pegs.at[i])));
    }
    for (int i = 0; i < input->chain_count; i++) {
        add_chain(made, &input->chains[i]);
    }
    if (layout_is_walled(input)) {
        chain sides = layout_sides(input);
        add_chain(made, &sides);
        free(sides.points);
    }
}

static void *create(const layout *input, const carom_runtime *runtime) {
    (void)runtime;
    int shapes = input->balls.count + input->pegs.count + 4;
    for (int i = 0; i < input->chain_count; i++) {
        shapes += chain_segments(&input->chains[i]);
    }
    scene *made = bench_allocate(1, sizeof *made);
    *made = (scene){.input = input,
                    .space = quiet_space(),
                    .shapes = bench_allocate(shapes, sizeof(cpShape *)),
                    .bodies = bench_allocate(input->balls.count + MOST_CHAINS, sizeof(cpBody *))};
    cpSpaceSetGravity(made->space, vect(input->settings.gravity));
    /* It judges stillness by gravity, so without that it would only pay for the bookkeeping. */
    if (input->settings.sleeping && input->settings.gravity.y != 0) {
        cpSpaceSetSleepTimeThreshold(made->space, SLEEP_AFTER);
    }
    cpSpaceUseSpatialHash(made->space, input->hash_cell, HASH_CELLS_A_SHAPE * shapes);
    add_balls(made);
    add_fixtures(made);
    return made;
}

static void step(void *data) {
    const scene *own = data;
    const layout *input = own->input;
    for (int i = 0; input->steering_speed > 0 && i < input->balls.count; i++) {
        cpBody *body = own->bodies[i];
        cpBodySetVelocity(body, vect(steered_velocity(input, position_of(body))));
    }
    for (int i = 0; input->attraction != 0 && i < input->balls.count; i++) {
        cpBody *body = own->bodies[i];
        cpBodySetForce(body, vect(attractor_force(input, i, position_of(body))));
    }
    cpSpaceStep(own->space, input->settings.dt);
}

static void read_balls(void *data, balls *into) {
    const scene *own = data;
    for (int i = 0; i < into->count; i++) {
        cpVect v = cpBodyGetVelocity(own->bodies[i]);
        into->at[i] = position_of(own->bodies[i]);
        into->v[i] = (carom_vec){v.x, v.y};
    }
}

static void finish(void *data, outcome *result) {
    (void)result;
    scene *own = data;
    cpSpaceFree(own->space);
    for (int i = 0; i < own->shape_count; i++) {
        cpShapeFree(own->shapes[i]);
    }
    for (int i = 0; i < own->body_count; i++) {
        cpBodyFree(own->bodies[i]);
    }
    free(own->shapes);
    free(own->bodies);
    free(own);
}

const engine chipmunk_engine = {"Chipmunk", create, step, read_balls, finish};
