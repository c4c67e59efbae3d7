#include "calls.h"

static int32_t below(caller *by, int32_t limit) {
    return (int32_t)(random_bits(&by->seed) % (uint64_t)limit);
}

static bool goes_wild(caller *by) {
    return by->wild_every && random_bits(&by->seed) % by->wild_every == 0;
}

static double number(caller *by, double low, double high) {
    static const double wild[] = {NAN,   INFINITY, -INFINITY, 0,    -0.0,  -1,    1e300, 1e30,
                                  -1e30, 1e15,     1e6,       1e-6, 1e-15, 1e-30, 5e-324};
    return goes_wild(by) ? wild[below(by, COUNT(wild))] : random_between(&by->seed, low, high);
}

static int32_t choice(caller *by, int32_t limit) {
    static const int32_t wild[] = {-1, -2, 255, 256, 65535, INT32_MAX, INT32_MIN};
    return goes_wild(by) ? wild[below(by, COUNT(wild))] : below(by, limit);
}

static carom_vec pair(caller *by, double low, double high) {
    double x = number(by, low, high);
    return (carom_vec){x, number(by, low, high)};
}

static carom_vec place(caller *by) {
    return pair(by, 0, 20);
}

static double seldom(caller *by, double low, double high) {
    return below(by, 5) ? 0 : number(by, low, high);
}

static carom_vec seldom_pair(caller *by, double size) {
    return below(by, 5) ? (carom_vec){0, 0} : pair(by, -size, size);
}

/* Mostly a live one, sometimes a stale one. */
static carom_id some_circle(caller *by, carom_world *world) {
    carom_id id = choice(by, 40);
    CAROM_DECLARE(carom_columns, columns);
    columns.id = &id;
    int64_t count = 0;
    assert_ok(carom_world_read_circles(world, id, &columns, below(by, 8) > 0, &count));
    return id;
}

static carom_id some_fixture(caller *by, carom_world *world) {
    carom_id id = choice(by, 8);
    return below(by, 8) ? carom_world_next_fixture(world, id) : id;
}

static carom_status step(caller *by, carom_world *world) {
    (void)by;
    return carom_world_step(world);
}

static carom_status put_circle(caller *by, carom_world *world) {
    CAROM_DECLARE(carom_circle, circle);
    circle.at = place(by);
    circle.v = pair(by, -20, 20);
    circle.r = number(by, 0.2, 1);
    circle.mass = below(by, 4) ? 0 : number(by, 0.1, 10);
    circle.spin = number(by, -5, 5);
    circle.gravity_scale = number(by, -0.5, 2);
    circle.angle = seldom(by, -9, 9);
    circle.roll = seldom_pair(by, 9);
    circle.thrust = seldom_pair(by, 9);
    circle.growth = seldom(by, -2, 0.5);
    circle.image_x = choice(by, 2);
    circle.kind = choice(by, 2);
    circle.material = choice(by, 2);
    return below(by, 3) ? carom_world_add_circle(world, &circle, NULL)
                        : carom_world_set_circle(world, some_circle(by, world), &circle);
}

static carom_status use_arrays(caller *by, carom_world *world) {
    carom_id ids[3];
    carom_vec at[3];
    double r[3];
    for (int i = 0; i < 3; i++) {
        ids[i] = some_circle(by, world);
        at[i] = place(by);
        r[i] = number(by, 0.2, 1);
    }
    CAROM_DECLARE(carom_columns, columns);
    columns.id = ids;
    columns.at = (double *)at;
    columns.r = r;
    switch (below(by, 6)) {
    case 0:
        return carom_world_write_circles(world, &columns, 3);
    case 3:
        return carom_world_write_circles(
            world, &(carom_columns){sizeof columns, .id = ids, .thrust = (double *)at}, 3);
    case 1:
        return carom_world_remove_circles(world, ids, 3);
    case 2:
        return carom_world_reserve(world, below(by, 200));
    default:
        return carom_world_add_circles(world, &columns, 3);
    }
}

static carom_status act_on_circle(caller *by, carom_world *world) {
    carom_id id = some_circle(by, world);
    CAROM_DECLARE(carom_split, split);
    split.share = number(by, 0.1, 0.9);
    split.direction = pair(by, -10, 10);
    split.speed = number(by, 0, 5);
    split.rejoin_after = number(by, 0, 0.2);
    switch (below(by, 5)) {
    case 3:
        return carom_world_set_circle_kind(world, id, choice(by, 3));
    case 0:
        return carom_world_push(world, id, split.direction.x, split.direction.y);
    case 1:
        return carom_world_resize(world, id, number(by, 0.2, 1.5));
    case 2:
        return carom_world_split(world, id, &split, NULL);
    default:
        return carom_world_remove_circle(world, id);
    }
}

static carom_motion some_motion(caller *by) {
    CAROM_DECLARE(carom_motion, motion);
    motion.type = 1 + choice(by, 5) % 1000;
    motion.velocity = pair(by, -3, 3);
    motion.pivot = place(by);
    motion.spin = number(by, -2, 2);
    motion.start = number(by, 0, 1);
    motion.until = number(by, 1, 9);
    motion.control = choice(by, 2);
    motion.reverse_control = choice(by, 3);
    motion.travel_min = number(by, -2, 0);
    motion.travel_max = number(by, 0, 2);
    motion.return_speed = number(by, 0, 9);
    motion.swing = number(by, -1, 1);
    motion.inertia = number(by, 1, 50);
    motion.torque = number(by, 0, 900);
    motion.return_torque = number(by, 0, 200);
    motion.amplitude = pair(by, -0.5, 0.5);
    motion.period = number(by, 0.2, 2);
    motion.spring = seldom(by, 0, 900);
    motion.damping = seldom(by, 0, 90);
    return motion;
}

static carom_floor some_floor(caller *by) {
    carom_floor floor = {.g = number(by, 1, 10)};
    floor.sliding = number(by, 0, 0.5);
    floor.rolling = number(by, 0, 0.05);
    floor.spinning = number(by, 0, 0.1);
    return floor;
}

static carom_zone some_zone(caller *by) {
    CAROM_DECLARE(carom_zone, zone);
    zone.gravity = below(by, 2) ? zone.gravity : pair(by, -10, 10);
    zone.drag = below(by, 2) ? zone.drag : number(by, 0, 5);
    zone.wind = seldom_pair(by, 5);
    zone.floor = below(by, 3) ? zone.floor : some_floor(by);
    return zone;
}

static void give_effects(caller *by, carom_fixture *fixture, const carom_zone *zone) {
    fixture->zone = fixture->sensor && below(by, 2) ? zone : NULL;
    fixture->surface_speed = fixture->sensor ? 0 : seldom(by, -5, 5);
    fixture->breaks_after = fixture->sensor || below(by, 3) ? 0 : choice(by, 4);
    fixture->then = below(by, 2) ? CAROM_THEN_NONE : choice(by, 4);
    fixture->become = fixture->then == CAROM_THEN_BECOME ? choice(by, 3) : 0;
    if (fixture->then == CAROM_THEN_PORTAL) {
        fixture->shift = pair(by, -3, 3);
        fixture->turn = number(by, -4, 4);
    }
}

static carom_status put_fixture(caller *by, carom_world *world) {
    carom_vec points[4];
    for (size_t i = 0; i < COUNT(points); i++) {
        points[i] = place(by);
    }
    carom_motion motion = some_motion(by);
    int32_t only = choice(by, 2);
    CAROM_DECLARE(carom_fixture, fixture);
    fixture.shape = choice(by, 6);
    fixture.at = fixture.from = points[0];
    fixture.to = points[1];
    fixture.r = number(by, 0.01, fixture.shape == CAROM_SHAPE_ARC ? 5 : 0.6);
    fixture.r = fixture.shape == CAROM_SHAPE_ELLIPSE ? 0 : fixture.r;
    fixture.radii = pair(by, 0.5, 5);
    fixture.rotation = number(by, -4, 4);
    fixture.r_to = number(by, -1, 0.6);
    fixture.angle_from = number(by, -4, 4);
    fixture.angle_to = number(by, -4, 4);
    fixture.points = points;
    fixture.point_count = fixture.shape == CAROM_SHAPE_CURVE ? 4 : 2 + below(by, 3);
    fixture.closed = below(by, 2);
    fixture.sensor = below(by, 2) ? 0 : choice(by, 3);
    fixture.one_way = below(by, 4) ? (carom_vec){0, 0} : pair(by, -1, 1);
    fixture.only_count = below(by, 4) == 0;
    fixture.only = fixture.only_count ? &only : NULL;
    fixture.motion = below(by, 3) ? NULL : &motion;
    carom_zone zone = some_zone(by);
    give_effects(by, &fixture, &zone);
    return below(by, 2) ? carom_world_add_fixture(world, &fixture, NULL)
                        : carom_world_set_fixture(world, some_fixture(by, world), &fixture);
}

static carom_status act_on_fixture(caller *by, carom_world *world) {
    carom_id id = some_fixture(by, world);
    carom_motion motion = some_motion(by);
    carom_zone zone = some_zone(by);
    switch (below(by, 6)) {
    case 3:
        return carom_world_sweep_fixture(world, id, motion.amplitude.x, motion.amplitude.y,
                                         0.05 * motion.swing);
    case 4:
        return carom_world_set_fixture_zone(world, id, below(by, 4) ? &zone : NULL);
    case 0:
        return carom_world_enable_fixture(world, id, below(by, 2));
    case 1:
        return carom_world_place_fixture(world, id, motion.velocity.x, motion.velocity.y,
                                         motion.swing);
    case 2:
        return carom_world_set_fixture_motion(world, id, below(by, 4) ? &motion : NULL);
    default:
        return carom_world_remove_fixture(world, id);
    }
}

static carom_status change_settings(caller *by, carom_world *world) {
    carom_settings settings = settings_of(world);
    int32_t axis = 2 * below(by, 2);
    switch (below(by, 8)) {
    case 5:
        settings.floor = below(by, 3) ? some_floor(by) : (carom_floor){0};
        settings.contact_events = below(by, 2) && settings.stepping == CAROM_STEPPING_CONTINUOUS;
        break;
    case 6:
        settings.drag = number(by, 0, 2);
        settings.wind = seldom_pair(by, 5);
        settings.drag_exponent = seldom(by, 0, 2);
        settings.temperature = seldom(by, 0, 1);
        break;
    case 0:
        settings.dt = number(by, 0.005, 0.05);
        break;
    case 1:
        settings.gravity = pair(by, -10, 10);
        settings.drag = number(by, 0, 1);
        break;
    case 2:
        settings.sides[axis] = settings.sides[axis + 1] = choice(by, 4);
        settings.max = pair(by, 18, 22);
        break;
    case 3:
        settings.on_touch = choice(by, 5);
        settings.merge_order = choice(by, 3);
        settings.cascade = below(by, 2);
        settings.surface_tension = below(by, 2) ? 0 : number(by, 0, 50);
        break;
    case 4:
        settings.solid = choice(by, 2);
        settings.sleeping = below(by, 2);
        break;
    default:
        settings.stepping = below(by, 4) ? settings.stepping : choice(by, 2);
    }
    return carom_world_set_settings(world, &settings);
}

static carom_status change_rules(caller *by, carom_world *world) {
    CAROM_DECLARE(carom_material, material);
    material.restitution = number(by, 0, 1);
    material.falloff = number(by, 0, 0.1);
    material.friction = number(by, 0, 1);
    material.rolling = number(by, 0, 0.1);
    material.kick = below(by, 4) ? 0 : number(by, 0, 3);
    CAROM_DECLARE(carom_kind, kind);
    kind.r = number(by, 0.3, 1.5);
    int32_t first = choice(by, 3);
    kind.growth = below(by, 5) ? NAN : number(by, -1, 0.5);
    CAROM_DECLARE(carom_touch, touch);
    touch.action = choice(by, 5);
    touch.into = touch.action == CAROM_TOUCH_MERGE ? choice(by, 3) : CAROM_NONE;
    touch.min_ratio = 1 + seldom(by, 0, 1);
    touch.otherwise = touch.min_ratio > 1 ? choice(by, 5) : CAROM_TOUCH_BOUNCE;
    touch.depth = seldom(by, 0, 1);
    switch (below(by, 4)) {
    case 0:
        return carom_world_add_material(world, &material, NULL);
    case 1:
        return carom_world_set_material(world, first, &material);
    case 2:
        return carom_world_add_kind(world, &kind, NULL);
    default:
        return carom_world_set_touch_rule(world, first, choice(by, 3), &touch);
    }
}

static carom_status change_forces(caller *by, carom_world *world) {
    CAROM_DECLARE(carom_attractor, attractor);
    attractor.at = place(by);
    attractor.strength = number(by, -20, 50);
    attractor.softening = number(by, 0, 1);
    int32_t which = choice(by, 3);
    double time = carom_world_time(world) + number(by, -0.05, 0.2);
    switch (below(by, 8)) {
    case 0:
        return carom_world_add_attractor(world, &attractor, NULL);
    case 1:
        return carom_world_set_attractor(world, which, &attractor);
    case 2:
        return carom_world_remove_attractor(world, which);
    default:
        return carom_world_press(world, which, number(by, -1, 1), time);
    }
}

static carom_status ask(caller *by, carom_world *world) {
    carom_vec at = place(by);
    carom_vec way = pair(by, -40, 40);
    double r = number(by, 0, 3);
    carom_id circle = some_circle(by, world);
    const carom_found *found = NULL;
    const carom_vec *forces = NULL;
    const carom_merge *merges = NULL;
    int64_t count = 0;
    CAROM_DECLARE(carom_path, path);
    CAROM_DECLARE(carom_filter, filter);
    filter.find = choice(by, 16);
    filter.kind = choice(by, 2);
    switch (below(by, 6)) {
    case 0:
        return carom_world_query_overlap(world, at.x, at.y, r, &filter, &found, &count);
    case 1:
        return carom_world_cast_circle(world, at.x, at.y, r, way.x, way.y, &filter, &found);
    case 2:
        return carom_world_query_contact_forces(world, &forces, &count);
    case 3:
        return carom_world_plan_merges(world, choice(by, 3), &merges, &count);
    case 4:
        return carom_world_predict(world, circle, 3, CAROM_NONE, &path);
    default:
        return carom_world_reach_line(world, circle, at.x, at.y, way.x, way.y,
                                      &(carom_waypoint){0});
    }
}

static carom_status copy(caller *by, carom_world *world) {
    carom_world *twin = NULL;
    snapshot saved = snapshot_of(world);
    carom_status status = CAROM_OK;
    switch (below(by, 3)) {
    case 0:
        status = carom_world_clone(world, &twin);
        break;
    case 1:
        status = carom_world_set_attachment(world, saved.bytes, (size_t)below(by, 300));
        break;
    default:
        status = carom_world_restore(world, saved.bytes, saved.size - goes_wild(by));
    }
    carom_world_destroy(twin);
    free(saved.bytes);
    return status;
}

#define CALL(function, weight)                                                                     \
    { function, #function, weight }

carom_status random_call(caller *by, carom_world *world) {
    static const struct {
        carom_status (*make)(caller *by, carom_world *world);
        const char *name;
        int32_t percent;
    } calls[] = {CALL(step, 40),
                 CALL(put_circle, 9),
                 CALL(use_arrays, 4),
                 CALL(act_on_circle, 9),
                 CALL(put_fixture, 5),
                 CALL(act_on_fixture, 7),
                 CALL(change_settings, 4),
                 CALL(change_rules, 4),
                 CALL(change_forces, 5),
                 CALL(ask, 9),
                 CALL(copy, 4)};
    size_t chosen = 0;
    for (int32_t roll = below(by, 100); roll >= calls[chosen].percent; chosen++) {
        roll -= calls[chosen].percent;
    }
    by->name = calls[chosen].name;
    return calls[chosen].make(by, world);
}
