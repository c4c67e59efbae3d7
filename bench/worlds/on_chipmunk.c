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

typedef struct scene {
    const layout *input;
    cpSpace *space;
    cpShape **shapes; /* the balls' come first */
    int shape_count;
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

static void add_balls(scene *made) {
    const balls *set = &made->input->balls;
    bool passing = made->input->settings.on_touch == CAROM_TOUCH_PASS;
    for (int i = 0; i < set->count; i++) {
        double r = set->r[i], mass = M_PI * r * r;
        cpBody *body = cpSpaceAddBody(made->space, cpBodyNew(mass, mass * r * r / 2));
        cpBodySetPosition(body, cpv(set->at[i].x, set->at[i].y));
        cpBodySetVelocity(body, cpv(set->v[i].x, set->v[i].y));
        cpShapeSetFilter(add_shape(made, cpCircleShapeNew(body, r, cpvzero)),
                         cpShapeFilterNew(passing, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    }
}

static void add_fixtures(scene *made) {
    const layout *input = made->input;
    cpBody *ground = cpSpaceGetStaticBody(made->space);
    for (int i = 0; i < input->pegs.count; i++) {
        cpVect at = cpv(input->pegs.at[i].x, input->pegs.at[i].y);
        add_shape(made, cpCircleShapeNew(ground, input->pegs.r[i], at));
    }
    carom_vec max = input->settings.max;
    if (input->thin_wall) {
        add_shape(made, cpSegmentShapeNew(ground, cpvzero, cpv(0, max.y), 0));
    }
    if (input->settings.sides[CAROM_SIDE_YMIN] == CAROM_BOUND_WALL) {
        /* Thick, so that no ball gets through. */
        double r = 1;
        cpVect corners[] = {{-r, -r}, {max.x + r, -r}, {max.x + r, max.y + r}, {-r, max.y + r}};
        for (int i = 0; i < 4; i++) {
            add_shape(made, cpSegmentShapeNew(ground, corners[i], corners[(i + 1) % 4], r));
        }
    }
}

outcome run_chipmunk(const layout *input) {
    int shapes = input->balls.count + input->pegs.count + 5;
    scene made = {input, quiet_space(), bench_allocate(shapes, sizeof(cpShape *)), 0};
    cpSpaceSetGravity(made.space, cpv(input->settings.gravity.x, input->settings.gravity.y));
    cpSpaceUseSpatialHash(made.space, input->hash_cell, HASH_CELLS_A_SHAPE * shapes);
    add_balls(&made);
    add_fixtures(&made);

    double start = bench_now();
    for (int step = 0; step < input->steps; step++) {
        cpSpaceStep(made.space, input->settings.dt);
    }
    outcome result = {.seconds = bench_now() - start};

    result.balls = balls_make(input->balls.count, 0);
    cpSpaceFree(made.space);
    for (int i = 0; i < input->balls.count; i++) {
        cpBody *body = cpShapeGetBody(made.shapes[i]);
        cpVect at = cpBodyGetPosition(body), v = cpBodyGetVelocity(body);
        result.balls.at[i] = (carom_vec){at.x, at.y};
        result.balls.v[i] = (carom_vec){v.x, v.y};
        result.balls.r[i] = input->balls.r[i];
        cpBodyFree(body);
    }
    for (int i = 0; i < made.shape_count; i++) {
        cpShapeFree(made.shapes[i]);
    }
    free(made.shapes);
    return result;
}
