#include "vessel.h"

carom_motion steady_motion(double vx, double vy, double spin, double start) {
    CAROM_DECLARE(carom_motion, motion);
    motion.type = CAROM_MOTION_STEADY;
    motion.velocity = (carom_vec){vx, vy};
    motion.spin = spin;
    motion.start = start;
    return motion;
}

carom_motion paddle_motion(double vx, double vy) {
    carom_motion motion = steady_motion(vx, vy, 0, 0);
    motion.type = CAROM_MOTION_PADDLE;
    motion.control = 0;
    return motion;
}

carom_vec vessel_corner(const vessel *shape, int corner) {
    double angle = 2 * PI * (corner % shape->corners + 0.5) / shape->corners;
    return (carom_vec){shape->radius * cos(angle), shape->radius * sin(angle)};
}

static double inradius(const vessel *shape) {
    return shape->corners ? shape->radius * cos(PI / shape->corners) : shape->radius;
}

void add_vessel(carom_world *world, const vessel *shape, const carom_motion *motion) {
    assert_int_equal(carom_world_fixture_count(world), 0);
    assert_in_range(shape->corners, 0, MOST_CORNERS);
    carom_vec points[MOST_CORNERS + 1];
    for (int i = 0; shape->corners && i <= shape->corners; i++) {
        points[i] = vessel_corner(shape, i);
    }
    carom_fixture wall =
        shape->corners ? disc(0, 0, shape->wall) : arc(0, 0, shape->radius, 0, 360);
    wall.motion = motion;
    if (!shape->corners) {
        add_fixture(world, wall);
    } else if (shape->in_pieces) {
        wall.shape = CAROM_SHAPE_SEGMENT;
        for (int i = 0; i < shape->corners; i++) {
            wall.from = points[i];
            wall.to = points[i + 1];
            add_fixture(world, wall);
        }
    } else {
        wall.shape = CAROM_SHAPE_CHAIN;
        wall.points = points;
        wall.point_count = shape->corners;
        wall.closed = 1;
        add_fixture(world, wall);
    }
}

void fill_vessel(carom_world *world, const vessel *shape, int count, uint64_t *seed) {
    double room = inradius(shape) - shape->wall;
    double pitch = room * 1.2 / sqrt(count + 5);
    int reach = (int)(room / pitch);
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach && count > 0; column++) {
            if (pitch * (hypot(column, row) + 0.5) < room) {
                double r = pitch * random_between(seed, 0.24, 0.48);
                double aside = (pitch / 2 - r) * random_between(seed, -1, 1);
                add_ball(world, pitch * column + aside, pitch * row, r, 0, 0);
                count--;
            }
        }
    }
    assert_int_equal(count, 0);
}

carom_fixture_state vessel_state(carom_world *world) {
    CAROM_DECLARE(carom_fixture_state, state);
    assert_ok(carom_world_get_fixture_state(world, 0, &state));
    return state;
}

int count_escapes(carom_world *world, const vessel *shape) {
    carom_fixture_state state = vessel_state(world);
    int escapes = 0;
    for (carom_id id = 0; id < carom_world_circle_count(world); id++) {
        carom_vec at = circle_of(world, id).at;
        double x = at.x - state.offset.x;
        double y = at.y - state.offset.y;
        double from_a_normal =
            shape->corners ? remainder(atan2(y, x) - state.angle, 2 * PI / shape->corners) : 0;
        escapes += !(hypot(x, y) * cos(from_a_normal) < inradius(shape));
    }
    return escapes;
}
