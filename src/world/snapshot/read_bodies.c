/* The sections that hold circles and fixtures. */
#include "world/snapshot/read.h"

/* Merging makes circles larger and heavier than a call may. */
#define MERGED_ROOM 1e10

static bool is_sound_circle(const crm_state *state, const crm_circle *circle) {
    const crm_extras *extras = &circle->extras;
    bool sound =
        crm_evolved_vec(circle->at) && crm_evolved_vec(circle->v) &&
        crm_within(circle->r, CAROM_MIN_MAGNITUDE / 2, CAROM_MAX_MAGNITUDE * MERGED_ROOM) &&
        crm_within(circle->mass, CRM_MIN_MASS, CRM_MAX_MASS * MERGED_ROOM) &&
        crm_evolved(circle->spin) && crm_bounded(circle->gravity_scale / 2) &&
        crm_within(circle->sleep_timer, 0, CRM_ASLEEP) && crm_evolved(extras->apart_until) &&
        crm_evolved(circle->angle) && crm_evolved_vec(circle->roll) &&
        (vec_is_zero(circle->roll) || state->settings.solid == CAROM_SOLID_SPHERE) &&
        crm_bounded_vec(vec_scale(circle->thrust, 0.5)) && crm_bounded(circle->growth) &&
        extras->material < state->materials.count && extras->kind < state->kinds.count;
    for (int i = 0; i < 3; i++) {
        sound &= crm_within(extras->color[i], 0, 255);
    }
    return sound;
}

static void read_optional(crm_stream *stream, uint64_t set, crm_circle *circle) {
    uint64_t words[CRM_OPTIONAL_WORDS];
    for (int i = 0; i < CRM_OPTIONAL_WORDS; i++) {
        words[i] = set >> i & 1 ? crm_load_word(stream->source, stream->at++) : 0;
    }
    crm_unpack_optional(words, circle);
}

carom_status crm_read_circles(crm_stream *stream, carom_world *world) {
    crm_circles *all = &world->state.circles;
    uint64_t set = crm_pass_optional_set(stream, 0);
    size_t count =
        (stream->end - stream->at) / (size_t)(CRM_CIRCLE_WORDS + __builtin_popcountll(set));
    if (count > CAROM_MAX_CIRCLES || set >> CRM_OPTIONAL_WORDS || (set && !count)) {
        return CAROM_ERROR_FORMAT;
    }
    if (!crm_circles_make_room(&world->runtime, all, count)) {
        return CAROM_ERROR_MEMORY;
    }
    carom_id next_id = all->next_id;
    for (all->next_id = 0; all->count < count;) {
        uint64_t words[CRM_CIRCLE_WORDS];
        for (int i = 0; i < CRM_CIRCLE_WORDS; i++) {
            words[i] = crm_load_word(stream->source, stream->at++);
        }
        crm_circle circle = {0};
        carom_id id = crm_unpack_circle(words, &circle);
        read_optional(stream, set, &circle);
        if (id < all->next_id || id >= next_id || !is_sound_circle(&world->state, &circle)) {
            return CAROM_ERROR_FORMAT;
        }
        if (!crm_circles_add_columns(&world->runtime, all, crm_circle_needs(&circle))) {
            return CAROM_ERROR_MEMORY;
        }
        all->next_id = id;
        crm_circles_append(all, &circle);
    }
    all->next_id = next_id;
    return CAROM_OK;
}

typedef struct fixture_lists {
    CRM_ARRAY(vec) points;
    int32_t kinds[CAROM_MAX_KINDS];
} fixture_lists;

static carom_status read_lists(crm_stream *stream, const crm_runtime *runtime, carom_fixture *def,
                               fixture_lists *lists) {
    size_t most_points = crm_shape_has_points(def->shape) ? (stream->end - stream->at) / 2 : 0;
    if (!crm_among(def->point_count, most_points + 1) ||
        !crm_none_or_among(def->only_count, CAROM_MAX_KINDS + 1)) {
        return CAROM_ERROR_FORMAT;
    }
    if (!CRM_RESERVE(runtime, lists->points, def->point_count)) {
        return CAROM_ERROR_MEMORY;
    }
    for (int32_t i = 0; i < def->point_count; i++) {
        lists->points.items[i] = (vec){0, 0};
        crm_pass_vec(stream, &lists->points.items[i]);
    }
    for (int32_t i = 0; i < def->only_count; i++) {
        lists->kinds[i] = crm_pass_int32(stream, 0);
    }
    def->points = lists->points.items;
    def->only = def->only_count == CAROM_NONE ? NULL : lists->kinds;
    def->only_count = def->only ? def->only_count : 0;
    return CAROM_OK;
}

static bool is_sound_fixture(const crm_state *state, const crm_fixture_record *record) {
    const crm_fixture_list *all = &state->fixtures.all;
    const crm_leg *leg = &record->leg;
    carom_id last = all->count ? all->items[all->count - 1]->id : CAROM_NONE;
    bool turns = leg->spin != 0 || leg->spin_rate != 0;
    return record->id > last && record->id < state->fixtures.next_id &&
           all->count < CAROM_MAX_FIXTURES && !crm_check_fixture(state, &record->def) &&
           crm_evolved_vec(leg->offset) && crm_evolved(leg->angle) &&
           crm_evolved_vec(leg->velocity) && crm_evolved(leg->spin) &&
           crm_evolved(leg->spin_rate) && crm_evolved(record->travel) &&
           !(turns && (record->motion.type == CAROM_MOTION_PADDLE ||
                       record->motion.type == CAROM_MOTION_OSCILLATING)) &&
           crm_among(record->has_zone, 2) && record->hits_left <= record->def.breaks_after &&
           record->hits_left >= (record->def.breaks_after && record->def.enabled) &&
           crm_is_number(record->hits) && crm_is_number(record->enters) &&
           crm_is_number(record->exits);
}

static carom_status read_fixture(crm_stream *stream, carom_world *world, fixture_lists *lists) {
    const crm_runtime *runtime = &world->runtime;
    crm_fixture_record record = {.def.size = sizeof record.def,
                                 .motion.size = sizeof record.motion,
                                 .zone.size = sizeof record.zone};
    crm_pass_fixture(stream, &record);
    record.def.motion = record.motion.type == CAROM_MOTION_NONE ? NULL : &record.motion;
    record.def.zone = record.has_zone ? &record.zone : NULL;
    carom_status status = read_lists(stream, runtime, &record.def, lists);
    if (status != CAROM_OK) {
        return status;
    }
    if (!is_sound_fixture(&world->state, &record)) {
        return CAROM_ERROR_FORMAT;
    }
    crm_fixture *fixture = crm_fixture_make(runtime, &record.def, record.id);
    if (!fixture || !crm_fixtures_put(runtime, &world->state.fixtures, fixture)) {
        crm_free(runtime, fixture);
        return CAROM_ERROR_MEMORY;
    }
    record.leg.pivot = fixture->leg.pivot;
    fixture->leg = record.leg;
    crm_fixture_place(fixture, record.leg.offset, record.leg.angle);
    fixture->travel = record.travel;
    fixture->hits_left = record.hits_left;
    fixture->hits = record.hits;
    fixture->enters = record.enters;
    fixture->exits = record.exits;
    return world->state.fixtures.fitted_arcs > CAROM_MAX_FITTED_ARCS ? CAROM_ERROR_FORMAT
                                                                     : CAROM_OK;
}

carom_status crm_read_fixtures(crm_stream *stream, carom_world *world) {
    fixture_lists lists = {0};
    carom_status status = CAROM_OK;
    while (status == CAROM_OK && crm_has_more(stream)) {
        status = read_fixture(stream, world, &lists);
    }
    crm_free(&world->runtime, lists.points.items);
    return status;
}
