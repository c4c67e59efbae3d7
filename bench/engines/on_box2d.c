/* Box2D at its defaults, with the four substeps that its manual advises. */
#include "engines.h"

#ifdef BENCH_HAS_BOX2D

#include "harness/harness.h"

#include <box2d/box2d.h>
#include <stdlib.h>

enum {
    SUBSTEPS = 4
};

typedef struct scene {
    const layout *input;
    b2WorldId world;
    b2ShapeDef surface;
    b2BodyId *bodies;
} scene;

static b2Vec2 narrowed(carom_vec v) {
    return (b2Vec2){(float)v.x, (float)v.y};
}

static carom_vec widened(b2Vec2 v) {
    return (carom_vec){v.x, v.y};
}

static void add_balls(scene *made) {
    const balls *set = &made->input->balls;
    for (int i = 0; i < set->count; i++) {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = b2_dynamicBody;
        def.position = narrowed(set->at[i]);
        def.linearVelocity = narrowed(set->v[i]);
        b2BodyId body = made->bodies[i] = b2CreateBody(made->world, &def);
        b2CreateCircleShape(body, &made->surface, &(b2Circle){.radius = (float)set->r[i]});
        b2Body_SetMassData(body,
                           (b2MassData){.mass = (float)ball_mass(made->input, i),
                                        .rotationalInertia = (float)ball_inertia(made->input, i)});
    }
}

static void add_chain(scene *made, const chain *wall) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = wall->spin != 0 ? b2_kinematicBody : b2_staticBody;
    def.position = narrowed(wall->pivot);
    def.angularVelocity = (float)wall->spin;
    b2BodyId body = b2CreateBody(made->world, &def);
    for (int i = 0; i < chain_segments(wall); i++) {
        b2Capsule piece = {b2Sub(narrowed(wall->points[i]), def.position),
                           b2Sub(narrowed(chain_segment_end(wall, i)), def.position),
                           (float)wall->r};
        b2CreateCapsuleShape(body, &made->surface, &piece);
    }
}

static void add_fixtures(scene *made) {
    const layout *input = made->input;
    b2BodyDef def = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(made->world, &def);
    for (int i = 0; i < input->pegs.count; i++) {
        b2Circle peg = {narrowed(input->pegs.at[i]), (float)input->pegs.r[i]};
        b2CreateCircleShape(ground, &made->surface, &peg);
    }
    for (int i = 0; i < input->chain_count; i++) {
        add_chain(made, &input->chains[i]);
    }
    if (layout_is_walled(input)) {
        chain sides = layout_sides(input);
        add_chain(made, &sides);
        free(sides.points);
    }
    b2World_RebuildStaticTree(made->world);
}

static void *create(const layout *input, const carom_runtime *runtime) {
    (void)runtime;
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = narrowed(input->settings.gravity);
    scene *made = bench_allocate(1, sizeof *made);
    *made = (scene){input, b2CreateWorld(&def), b2DefaultShapeDef(),
                    bench_allocate(input->balls.count, sizeof *made->bodies)};
    made->surface.material.restitution = (float)input->restitution;
    made->surface.material.friction = (float)input->friction;
    add_balls(made);
    add_fixtures(made);
    return made;
}

static void step(void *data) {
    const scene *own = data;
    const layout *input = own->input;
    for (int i = 0; input->steering_speed > 0 && i < input->balls.count; i++) {
        carom_vec at = widened(b2Body_GetPosition(own->bodies[i]));
        b2Body_SetLinearVelocity(own->bodies[i], narrowed(steered_velocity(input, at)));
    }
    /* Like gravity, the pull wakes nothing. */
    for (int i = 0; input->attraction != 0 && i < input->balls.count; i++) {
        carom_vec at = widened(b2Body_GetPosition(own->bodies[i]));
        b2Body_ApplyForceToCenter(own->bodies[i], narrowed(attractor_force(input, i, at)), false);
    }
    b2World_Step(own->world, (float)input->settings.dt, SUBSTEPS);
}

static void read_balls(void *data, balls *into) {
    const scene *own = data;
    for (int i = 0; i < into->count; i++) {
        into->at[i] = widened(b2Body_GetPosition(own->bodies[i]));
        into->v[i] = widened(b2Body_GetLinearVelocity(own->bodies[i]));
    }
}

static void finish(void *data, outcome *result) {
    (void)result;
    scene *own = data;
    b2DestroyWorld(own->world);
    free(own->bodies);
    free(own);
}

const engine box2d_engine = {"Box2D", create, step, read_balls, finish};

#else

const engine box2d_engine = {"Box2D"};

#endif
