/* Box2D at its defaults, with four substeps. Bullets are kinematic sensors, which it tests at the
 * end of each step. */
#include "swarm.h"

#ifdef BENCH_HAS_BOX2D

#include "harness/harness.h"

#include <box2d/box2d.h>
#include <stdlib.h>

static b2Vec2 narrowed(carom_vec v) {
    return (b2Vec2){(float)v.x, (float)v.y};
}

static carom_vec place_of(b2BodyId body) {
    b2Vec2 at = b2Body_GetPosition(body);
    return (carom_vec){at.x, at.y};
}

/* The members, then the bullets. To be freed. */
static b2BodyId *add_bodies(b2WorldId world, int count) {
    b2BodyId *bodies = bench_allocate(count + BULLETS, sizeof *bodies);
    for (int i = 0; i < count + BULLETS; i++) {
        bool bullet = i >= count;
        b2BodyDef body = b2DefaultBodyDef();
        body.type = bullet ? b2_kinematicBody : b2_dynamicBody;
        body.position = narrowed(bullet ? swarm_player(0) : swarm_start(i, count));
        body.linearVelocity = bullet ? narrowed(bullet_velocity(i - count)) : b2Vec2_zero;
        body.linearDamping = bullet ? 0 : (float)SWARM_DRAG;
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.material.friction = 0;
        shape.isSensor = bullet;
        shape.enableSensorEvents = true;
        shape.filter.groupIndex = bullet ? -1 : 0;
        bodies[i] = b2CreateBody(world, &body);
        b2CreateCircleShape(bodies[i], &shape,
                            &(b2Circle){.radius = (float)(bullet ? BULLET_RADIUS : SWARM_RADIUS)});
    }
    return bodies;
}

swarm_run swarm_on_box2d(int count) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = b2Vec2_zero;
    b2WorldId world = b2CreateWorld(&def);
    b2BodyId *bodies = add_bodies(world, count);
    float mass = b2Body_GetMass(bodies[0]);
    swarm_run run = {.seconds = -bench_now()};
    for (int step = 0; step < SWARM_STEPS; step++) {
        carom_vec player = swarm_player(step);
        for (int i = 0; i < count; i++) {
            b2Vec2 thrust = narrowed(swarm_thrust(place_of(bodies[i]), player));
            b2Body_ApplyForceToCenter(bodies[i], b2MulSV(mass, thrust), true);
        }
        for (int i = step % BULLET_LIFE; i < BULLETS; i += BULLET_LIFE) {
            b2Body_SetTransform(bodies[count + i], narrowed(player), b2Rot_identity);
        }
        b2World_Step(world, (float)SWARM_DT, 4);
        run.sensings += b2World_GetSensorEvents(world).beginCount;
    }
    run.seconds += bench_now();
    for (int i = 0; i < count; i++) {
        run.spread += swarm_distance(place_of(bodies[i]), swarm_player(SWARM_STEPS)) / count;
    }
    free(bodies);
    b2DestroyWorld(world);
    return run;
}

#else

swarm_run swarm_on_box2d(int count) {
    (void)count;
    return (swarm_run){0};
}

#endif
