#include "world/copy.h"

#include "world/world.h"

#include <carom/snapshot.h>

static bool copy_bytes(void *to, const void *from, size_t bytes) {
    if (bytes) {
        memmove(to, from, bytes);
    }
    return true;
}

#define COPY_ARRAY(runtime, to, from)                                                              \
    (CRM_RESIZE(runtime, to, (from).count) &&                                                      \
     copy_bytes((to).items, (from).items, (from).count * sizeof *(from).items))

static void copy_pose(crm_fixture *to, const crm_fixture *from) {
    to->posed = from->posed;
    to->leg = from->leg;
    to->travel = from->travel;
}

static bool copy_fixtures(const crm_runtime *runtime, crm_fixtures *to, const crm_state *from) {
    crm_fixtures_release(runtime, to);
    to->next_id = from->fixtures.next_id;
    to->grid.least_cell = from->fixtures.grid.least_cell;
    for (size_t i = 0; i < from->fixtures.all.count; i++) {
        crm_fixture *copy = crm_fixture_copy(runtime, from->fixtures.all.items[i]);
        if (!copy || !crm_fixtures_put(runtime, to, copy)) {
            crm_free(runtime, copy);
            return false;
        }
    }
    return crm_fixtures_set_walls(runtime, to, &from->settings);
}

static void copy_movers(crm_fixtures *to, const crm_fixtures *from) {
    for (size_t i = 0; i < from->movers.count; i++) {
        copy_pose(to->movers.items[i], from->movers.items[i]);
        crm_fixtures_changed(to, to->movers.items[i]);
    }
}

bool crm_state_copy(const crm_runtime *runtime, crm_state *to, const crm_state *from,
                    bool same_fixtures) {
    to->settings = from->settings;
    to->steps = from->steps;
    to->epoch_steps = from->epoch_steps;
    to->epoch_time = from->epoch_time;
    to->next_attractor = from->next_attractor;
    to->counts = from->counts;
    to->kind_features = from->kind_features;
    to->rule_features = from->rule_features;
    memcpy(to->controls, from->controls, sizeof to->controls);
    if (same_fixtures) {
        copy_movers(&to->fixtures, &from->fixtures);
    } else if (!copy_fixtures(runtime, &to->fixtures, from)) {
        return false;
    }
    return COPY_ARRAY(runtime, to->materials, from->materials) &&
           COPY_ARRAY(runtime, to->kinds, from->kinds) &&
           COPY_ARRAY(runtime, to->touch, from->touch) &&
           COPY_ARRAY(runtime, to->attractors, from->attractors) &&
           COPY_ARRAY(runtime, to->presses, from->presses) &&
           COPY_ARRAY(runtime, to->contacts, from->contacts) &&
           crm_circles_copy(runtime, &to->circles, &from->circles);
}

void crm_world_take_state(carom_world *world, carom_world *from) {
    crm_world_catch_up(world);
    crm_state state = world->state;
    world->state = from->state;
    from->state = state;
    world->stepper.events.count = 0;
    world->future_has_fixtures = false;
    crm_circles_edited(world);
}

carom_status carom_world_clone(carom_world *world, carom_world **copy) {
    if (!world || !copy) {
        return crm_refuse(world, "copy is NULL");
    }
    crm_world_catch_up(world);
    carom_world *made = crm_world_blank(&world->runtime);
    if (!made || !crm_state_copy(&made->runtime, &made->state, &world->state, false) ||
        !COPY_ARRAY(&made->runtime, made->attachment, world->attachment)) {
        carom_world_destroy(made);
        *copy = NULL;
        return crm_no_memory(world);
    }
    made->stepper.recorded = world->stepper.recorded;
    *copy = made;
    return CAROM_OK;
}

carom_status carom_world_set_attachment(carom_world *world, const void *bytes, size_t size) {
    if (!world || (!bytes && size)) {
        return crm_refuse(world, "bytes is NULL");
    }
    if (!CRM_RESIZE(&world->runtime, world->attachment, size)) {
        return crm_no_memory(world);
    }
    copy_bytes(world->attachment.items, bytes, size);
    return CAROM_OK;
}

const void *carom_world_attachment(const carom_world *world, size_t *size) {
    size_t count = world ? world->attachment.count : 0;
    if (size) {
        *size = count;
    }
    return count ? world->attachment.items : NULL;
}
