/* Tells JavaScript where the compiler has put each field, so that no offset is written by hand. */
#include <carom/scene.h>

typedef struct crm_layout_row {
    const char *name;
    uint32_t bytes; /* a struct's size, or the offset of a field of the struct above */
    uint32_t type;  /* a letter that src/native.ts knows; S begins a struct */
} crm_layout_row;

/* Ends with a NULL name. */
const crm_layout_row *crm_layout(void);

// clang-format off
#define TYPE(value) _Generic((value), double: 'd', int64_t: 'l', int32_t: 'i', carom_vec: 'v', \
                             const char *: 's', default: 'p')
#define STRUCT(name) {#name, sizeof(carom_##name), 'S'}
#define F(name, field) {#field, offsetof(carom_##name, field), TYPE(((carom_##name *)0)->field)}

static const crm_layout_row ROWS[] = {
    STRUCT(message),
    STRUCT(runtime), F(runtime, index),
    STRUCT(search), F(search, count), F(search, at), F(search, r), F(search, margin),
    STRUCT(scene_options), F(scene_options, override_count), F(scene_options, overrides),
        F(scene_options, seed), F(scene_options, runtime),
    STRUCT(scene_info), F(scene_info, steps),
    STRUCT(circle), F(circle, kind), F(circle, at), F(circle, v), F(circle, r), F(circle, mass),
        F(circle, spin), F(circle, gravity_scale), F(circle, color), F(circle, material),
        F(circle, asleep),
    STRUCT(columns), F(columns, id), F(columns, at), F(columns, v), F(columns, r),
        F(columns, mass), F(columns, spin), F(columns, gravity_scale), F(columns, color),
        F(columns, material), F(columns, kind), F(columns, asleep),
    STRUCT(split), F(split, share), F(split, direction), F(split, speed), F(split, rejoin_after),
    STRUCT(fixture_state), F(fixture_state, enabled), F(fixture_state, pivot),
        F(fixture_state, offset), F(fixture_state, angle), F(fixture_state, velocity),
        F(fixture_state, spin),
    STRUCT(event), F(event, time), F(event, type), F(event, side), F(event, circle),
        F(event, other), F(event, fixture), F(event, at), F(event, normal), F(event, speed),
        F(event, impulse), F(event, r), F(event, kind),
    STRUCT(found), F(found, circle), F(found, fixture), F(found, side), F(found, at),
        F(found, normal), F(found, distance),
    STRUCT(waypoint), F(waypoint, time), F(waypoint, at), F(waypoint, v),
    STRUCT(path), F(path, reached), F(path, points), F(path, point_count), F(path, events),
        F(path, event_count),
    STRUCT(count), F(count, name), F(count, hits), F(count, enters), F(count, exits),
    STRUCT(stats), F(stats, steps), F(stats, time), F(stats, circles), F(stats, asleep),
        F(stats, contacts), F(stats, hits), F(stats, merges), F(stats, lost),
        F(stats, limited_steps), F(stats, kinetic), F(stats, potential), F(stats, momentum),
        F(stats, volume), F(stats, largest_r), F(stats, largest),
    {NULL, 0, 0}};
// clang-format on

const crm_layout_row *crm_layout(void) {
    return ROWS;
}
