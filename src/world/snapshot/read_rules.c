/* The sections that hold a world's settings, rules and controls. */
#include "world/snapshot/read.h"

/* What a call of the API refuses is a fault of the snapshot. */
static carom_status as_format(carom_status status) {
    return status == CAROM_OK || status == CAROM_ERROR_MEMORY ? status : CAROM_ERROR_FORMAT;
}

static bool is_sound(const crm_progress *progress) {
    const crm_counts *counts = &progress->counts;
    const int64_t *sides = counts->side_events;
    const int64_t numbers[] = {progress->steps,
                               progress->epoch_steps,
                               progress->next_circle,
                               progress->next_fixture,
                               progress->next_attractor,
                               counts->hits,
                               counts->merges,
                               counts->lost,
                               counts->limited_steps,
                               sides[0],
                               sides[1],
                               sides[2],
                               sides[3]};
    bool sound = progress->epoch_steps <= progress->steps && isfinite(counts->virial) &&
                 crm_within(progress->epoch_time, 0, CAROM_MAX_MAGNITUDE * CRM_MAX_NUMBER);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sound &= crm_is_number(numbers[i]);
    }
    return sound;
}

carom_status crm_read_settings(crm_stream *stream, carom_world *world) {
    crm_state *state = &world->state;
    crm_progress progress = {0};
    state->settings.size = sizeof state->settings;
    crm_pass_settings(stream, &state->settings);
    crm_pass_progress(stream, &progress);
    if (crm_check_settings(&state->settings, CAROM_MAX_MATERIALS) || !is_sound(&progress)) {
        return CAROM_ERROR_FORMAT;
    }
    state->steps = progress.steps;
    state->epoch_steps = progress.epoch_steps;
    state->epoch_time = progress.epoch_time;
    state->circles.next_id = progress.next_circle;
    state->fixtures.next_id = progress.next_fixture;
    state->next_attractor = progress.next_attractor;
    state->counts = progress.counts;
    bool ok = crm_fixtures_set_walls(&world->runtime, &state->fixtures, &state->settings);
    return ok ? CAROM_OK : CAROM_ERROR_MEMORY;
}

carom_status crm_read_materials(crm_stream *stream, carom_world *world) {
    carom_status status = CAROM_OK;
    do {
        carom_material material = {.size = sizeof material};
        crm_pass_material(stream, &material);
        status = carom_world_add_material(world, &material, NULL);
    } while (status == CAROM_OK && crm_has_more(stream));
    const crm_state *state = &world->state;
    if (status == CAROM_OK && crm_check_settings(&state->settings, state->materials.count)) {
        return CAROM_ERROR_FORMAT;
    }
    return as_format(status);
}

carom_status crm_read_kinds(crm_stream *stream, carom_world *world) {
    carom_status status = CAROM_OK;
    do {
        CAROM_DECLARE(carom_kind, kind);
        crm_pass_kind(stream, &kind);
        bool sound = kind.has_gravity_scale || kind.gravity_scale == 1;
        status = sound ? carom_world_add_kind(world, &kind, NULL) : CAROM_ERROR_FORMAT;
    } while (status == CAROM_OK && crm_has_more(stream));
    return as_format(status);
}

carom_status crm_read_touch(crm_stream *stream, carom_world *world) {
    carom_status status = CAROM_OK;
    while (status == CAROM_OK && crm_has_more(stream)) {
        crm_touch_record record = {.rule.size = sizeof record.rule};
        crm_pass_touch(stream, &record);
        status = carom_world_set_touch_rule(world, record.kind_a, record.kind_b, &record.rule);
    }
    return as_format(status);
}

carom_status crm_read_attractors(crm_stream *stream, carom_world *world) {
    crm_state *state = &world->state;
    for (carom_id last = CAROM_NONE; crm_has_more(stream);) {
        crm_attractor attractor = {.def.size = sizeof attractor.def};
        crm_pass_attractor(stream, &attractor);
        if (attractor.id <= last || attractor.id >= state->next_attractor ||
            crm_check_attractor(&attractor.def) ||
            state->attractors.count == CAROM_MAX_ATTRACTORS) {
            return CAROM_ERROR_FORMAT;
        }
        if (!CRM_PUSH(&world->runtime, state->attractors, attractor)) {
            return CAROM_ERROR_MEMORY;
        }
        last = attractor.id;
    }
    return CAROM_OK;
}

carom_status crm_read_controls(crm_stream *stream, carom_world *world) {
    while (crm_has_more(stream)) {
        crm_press press = {0};
        crm_pass_control(stream, &press);
        if (crm_check_press(&press)) {
            return CAROM_ERROR_FORMAT;
        }
        world->state.controls[press.control] = press.value;
    }
    return CAROM_OK;
}

carom_status crm_read_presses(crm_stream *stream, carom_world *world) {
    for (double last = 0; crm_has_more(stream);) {
        crm_press press = {0};
        crm_pass_press(stream, &press);
        if (crm_check_press(&press) || press.time < last) {
            return CAROM_ERROR_FORMAT;
        }
        if (!CRM_PUSH(&world->runtime, world->state.presses, press)) {
            return CAROM_ERROR_MEMORY;
        }
        last = press.time;
    }
    return CAROM_OK;
}
