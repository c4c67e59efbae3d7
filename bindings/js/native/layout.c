/* Tells JavaScript where the compiler has put each field, so that no offset is written by hand. */
#include <carom/scene.h>

typedef struct crm_layout_row {
    uint16_t bytes; /* a struct's size, or the offset of a field of the struct above */
    uint16_t type;  /* a letter that src/structs.ts knows; S begins a struct */
} crm_layout_row;

/* Ends with the type 0. */
const crm_layout_row *crm_layout(void);
/* The rows' names, each followed by a space. */
const char *crm_layout_names(void);

// clang-format off
#define LAYOUT(S, F) \
    S(message) \
    S(runtime) F(runtime, index) \
    S(search) F(search, count) F(search, at) F(search, r) F(search, margin) F(search, period) \
        F(search, against_count) F(search, against_at) F(search, against_r) \
    S(scene_options) F(scene_options, override_count) F(scene_options, overrides) \
        F(scene_options, seed) F(scene_options, runtime) \
    S(scene_info) F(scene_info, has_view) F(scene_info, view_min) F(scene_info, view_max) \
        F(scene_info, y_down) F(scene_info, title) F(scene_info, steps) F(scene_info, seed) \
        F(scene_info, pending_circles) F(scene_info, pending_presses) \
    S(press) F(press, time) F(press, control) F(press, value) \
    S(floor) F(floor, g) F(floor, sliding) F(floor, rolling) F(floor, spinning) \
    S(settings) F(settings, stepping) F(settings, dt) F(settings, gravity) F(settings, drag) \
        F(settings, solid) F(settings, on_touch) F(settings, merge_order) F(settings, cascade) \
        F(settings, surface_tension) F(settings, min) F(settings, max) F(settings, sides) \
        F(settings, bounds_material) F(settings, sleeping) F(settings, floor) F(settings, wind) \
        F(settings, drag_exponent) F(settings, temperature) F(settings, seed) \
        F(settings, contact_events) \
    S(material) F(material, restitution) F(material, falloff) F(material, friction) \
        F(material, rolling) F(material, damping) F(material, kick) F(material, kick_above) \
    S(kind) F(kind, color) F(kind, r) F(kind, mass) F(kind, material) F(kind, has_gravity_scale) \
        F(kind, gravity_scale) F(kind, thrust) F(kind, growth) \
    S(touch) F(touch, action) F(touch, into) F(touch, otherwise) F(touch, min_ratio) \
        F(touch, depth) \
    S(attractor) F(attractor, at) F(attractor, strength) F(attractor, softening) \
        F(attractor, range) \
    S(circle) F(circle, kind) F(circle, at) F(circle, v) F(circle, r) F(circle, mass) \
        F(circle, spin) F(circle, gravity_scale) F(circle, color) F(circle, material) \
        F(circle, asleep) F(circle, user) F(circle, angle) F(circle, roll) F(circle, thrust) \
        F(circle, growth) F(circle, image_x) F(circle, image_y) \
    S(columns) F(columns, id) F(columns, at) F(columns, v) F(columns, r) F(columns, mass) \
        F(columns, spin) F(columns, gravity_scale) F(columns, color) F(columns, material) \
        F(columns, kind) F(columns, asleep) F(columns, user) F(columns, angle) F(columns, roll) \
        F(columns, thrust) F(columns, growth) F(columns, image) \
    S(split) F(split, share) F(split, direction) F(split, speed) F(split, rejoin_after) \
    S(merge) F(merge, circle) F(merge, other) F(merge, at) F(merge, r) \
    S(fixture) F(fixture, shape) F(fixture, at) F(fixture, from) F(fixture, to) F(fixture, r) \
        F(fixture, r_to) F(fixture, angle_from) F(fixture, angle_to) F(fixture, points) \
        F(fixture, point_count) F(fixture, closed) F(fixture, material) F(fixture, color) \
        F(fixture, enabled) F(fixture, sensor) F(fixture, one_way) F(fixture, only) \
        F(fixture, only_count) F(fixture, user) F(fixture, radii) F(fixture, rotation) \
        F(fixture, surface_speed) F(fixture, breaks_after) F(fixture, then) F(fixture, become) \
        F(fixture, shift) F(fixture, turn) \
    S(fixture_state) F(fixture_state, enabled) F(fixture_state, pivot) F(fixture_state, offset) \
        F(fixture_state, angle) F(fixture_state, velocity) F(fixture_state, spin) \
        F(fixture_state, hits) F(fixture_state, enters) F(fixture_state, exits) \
        F(fixture_state, hits_left) \
    S(motion) F(motion, type) F(motion, velocity) F(motion, pivot) F(motion, spin) \
        F(motion, start) F(motion, until) F(motion, control) F(motion, reverse_control) \
        F(motion, travel_min) F(motion, travel_max) F(motion, return_speed) F(motion, swing) \
        F(motion, inertia) F(motion, torque) F(motion, return_torque) F(motion, amplitude) \
        F(motion, period) F(motion, spring) F(motion, damping) \
    S(zone) F(zone, gravity) F(zone, drag) F(zone, wind) F(zone, floor) \
    S(event) F(event, time) F(event, type) F(event, side) F(event, circle) F(event, other) \
        F(event, fixture) F(event, at) F(event, normal) F(event, speed) F(event, impulse) \
        F(event, r) F(event, kind) \
    S(filter) F(filter, find) F(filter, ignore) F(filter, kind) \
    S(found) F(found, circle) F(found, fixture) F(found, side) F(found, at) F(found, normal) \
        F(found, distance) \
    S(contact) F(contact, circle) F(contact, other) F(contact, fixture) F(contact, side) \
        F(contact, at) F(contact, normal) F(contact, gap) F(contact, force) \
    S(waypoint) F(waypoint, time) F(waypoint, at) F(waypoint, v) \
    S(path) F(path, reached) F(path, points) F(path, point_count) F(path, events) \
        F(path, event_count) F(path, event_velocities) \
    S(count) F(count, name) F(count, hits) F(count, enters) F(count, exits) \
    S(stats) F(stats, settled) F(stats, steps) F(stats, time) F(stats, circles) F(stats, asleep) \
        F(stats, contacts) F(stats, hits) F(stats, merges) F(stats, lost) F(stats, side_events) \
        F(stats, limited_steps) F(stats, kinetic) F(stats, potential) F(stats, momentum) \
        F(stats, volume) F(stats, largest_r) F(stats, largest) F(stats, virial) \
        F(stats, translational) \
    S(actions) F(actions, control_count) F(actions, controls) F(actions, circles) \
        F(actions, circle_count) F(actions, columns) \
    S(observations) F(observations, circles) F(observations, circle_count) \
        F(observations, columns) F(observations, fixtures) F(observations, fixture_count) \
        F(observations, fixture_offset) F(observations, fixture_angle) \
        F(observations, fixture_hits) F(observations, fixture_enters) F(observations, time) \
        F(observations, steps) F(observations, count) F(observations, hits) \
        F(observations, merges) F(observations, lost) F(observations, settled) \
        F(observations, hash)

/* By address, since an array's own type would decay to a pointer. */
#define TYPE(value) _Generic(&(value), double *: 'd', int64_t *: 'l', uint64_t *: 'u', \
                             int32_t *: 'i', carom_vec *: 'v', carom_floor *: 'f', \
                             int32_t(*)[4]: 'I', int64_t(*)[4]: 'L', const char **: 's', \
                             default: 'p')
#define STRUCT_ROW(name) {sizeof(carom_##name), 'S'},
#define FIELD_ROW(name, field) {offsetof(carom_##name, field), TYPE(((carom_##name *)0)->field)},
#define STRUCT_NAME(name) #name " "
#define FIELD_NAME(name, field) #field " "
// clang-format on

const crm_layout_row *crm_layout(void) {
    static const crm_layout_row rows[] = {LAYOUT(STRUCT_ROW, FIELD_ROW){0, 0}};
    return rows;
}

const char *crm_layout_names(void) {
    return LAYOUT(STRUCT_NAME, FIELD_NAME);
}
