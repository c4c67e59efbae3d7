/* The defaults of every struct that begins with its size. */
#include "base/sized.h"

#include <carom/circles.h>
#include <carom/fixtures.h>
#include <carom/query.h>
#include <math.h>

void carom_settings_init(carom_settings *settings, size_t size) {
    static const carom_settings defaults = {
        .dt = 1.0 / 60, .bounds_material = CAROM_NONE, .sleeping = 1};
    crm_sized_init(settings, size, &defaults, sizeof defaults);
}

void carom_material_init(carom_material *material, size_t size) {
    static const carom_material defaults = {.restitution = 1, .damping = 1};
    crm_sized_init(material, size, &defaults, sizeof defaults);
}

void carom_kind_init(carom_kind *kind, size_t size) {
    static const carom_kind defaults = {.color = CAROM_NONE,
                                        .material = CAROM_NONE,
                                        .gravity_scale = 1,
                                        .thrust = {NAN, NAN},
                                        .growth = NAN};
    crm_sized_init(kind, size, &defaults, sizeof defaults);
}

void carom_touch_init(carom_touch *touch, size_t size) {
    static const carom_touch defaults = {.action = CAROM_NONE, .into = CAROM_NONE, .min_ratio = 1};
    crm_sized_init(touch, size, &defaults, sizeof defaults);
}

void carom_attractor_init(carom_attractor *attractor, size_t size) {
    static const carom_attractor defaults = {0};
    crm_sized_init(attractor, size, &defaults, sizeof defaults);
}

void carom_stats_init(carom_stats *stats, size_t size) {
    static const carom_stats defaults = {.largest = CAROM_NONE};
    crm_sized_init(stats, size, &defaults, sizeof defaults);
}

void carom_circle_init(carom_circle *circle, size_t size) {
    static const carom_circle defaults = {.gravity_scale = NAN,
                                          .color = CAROM_NONE,
                                          .material = CAROM_NONE,
                                          .thrust = {NAN, NAN},
                                          .growth = NAN};
    crm_sized_init(circle, size, &defaults, sizeof defaults);
}

void carom_columns_init(carom_columns *columns, size_t size) {
    static const carom_columns defaults = {0};
    crm_sized_init(columns, size, &defaults, sizeof defaults);
}

void carom_split_init(carom_split *split, size_t size) {
    static const carom_split defaults = {.share = 0.5, .direction = {1, 0}};
    crm_sized_init(split, size, &defaults, sizeof defaults);
}

void carom_motion_init(carom_motion *motion, size_t size) {
    static const carom_motion defaults = {.until = INFINITY,
                                          .control = CAROM_NONE,
                                          .reverse_control = CAROM_NONE,
                                          .travel_min = -INFINITY,
                                          .travel_max = INFINITY};
    crm_sized_init(motion, size, &defaults, sizeof defaults);
}

void carom_zone_init(carom_zone *zone, size_t size) {
    static const carom_zone defaults = {
        .gravity = {NAN, NAN}, .drag = NAN, .wind = {NAN, NAN}, .floor = {NAN, NAN, NAN, NAN}};
    crm_sized_init(zone, size, &defaults, sizeof defaults);
}

void carom_fixture_init(carom_fixture *fixture, size_t size) {
    static const carom_fixture defaults = {
        .r_to = -1, .material = CAROM_NONE, .color = CAROM_NONE, .enabled = 1};
    crm_sized_init(fixture, size, &defaults, sizeof defaults);
}

void carom_fixture_state_init(carom_fixture_state *state, size_t size) {
    static const carom_fixture_state defaults = {.hits_left = CAROM_NONE};
    crm_sized_init(state, size, &defaults, sizeof defaults);
}

void carom_filter_init(carom_filter *filter, size_t size) {
    static const carom_filter defaults = {.find = CAROM_FIND_CIRCLES | CAROM_FIND_FIXTURES |
                                                  CAROM_FIND_WALLS,
                                          .ignore = CAROM_NONE,
                                          .kind = CAROM_NONE};
    crm_sized_init(filter, size, &defaults, sizeof defaults);
}

void carom_path_init(carom_path *path, size_t size) {
    static const carom_path defaults = {0};
    crm_sized_init(path, size, &defaults, sizeof defaults);
}
