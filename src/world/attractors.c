#include "world/check.h"
#include "world/world.h"

static const char *take_attractor(carom_attractor *whole, const carom_attractor *attractor) {
    if (!CRM_TAKE(carom_attractor_init, *whole, attractor)) {
        return CRM_UNFILLED(attractor);
    }
    whole->reserved = 0;
    return crm_check_attractor(whole);
}

static carom_status find_attractor(carom_world *world, carom_id id, size_t *place) {
    if (!world) {
        return CAROM_ERROR_ARGUMENT;
    }
    for (*place = 0; *place < world->state.attractors.count; ++*place) {
        if (world->state.attractors.items[*place].id == id) {
            return CAROM_OK;
        }
    }
    return crm_fail(world, CAROM_ERROR_NOT_FOUND, "there is no attractor with this id");
}

carom_status carom_world_add_attractor(carom_world *world, const carom_attractor *attractor,
                                       carom_id *id) {
    crm_attractor added;
    const char *fault = take_attractor(&added.def, attractor);
    if (!world || fault) {
        return crm_refuse(world, fault);
    }
    crm_state *state = &world->state;
    if (state->attractors.count == CAROM_MAX_ATTRACTORS) {
        return crm_fail(world, CAROM_ERROR_LIMIT, "a world holds at most 1024 attractors");
    }
    added.id = state->next_attractor;
    if (!CRM_PUSH(&world->runtime, state->attractors, added)) {
        return crm_no_memory(world);
    }
    state->next_attractor++;
    world->to_wake.everything = true;
    if (id) {
        *id = added.id;
    }
    return CAROM_OK;
}

carom_status carom_world_get_attractor(carom_world *world, carom_id id,
                                       carom_attractor *attractor) {
    size_t place = 0;
    carom_status status = find_attractor(world, id, &place);
    return status == CAROM_OK
               ? CRM_GIVE(world, attractor, attractor, world->state.attractors.items[place].def)
               : status;
}

static bool same_attractor(const carom_attractor *a, const carom_attractor *b) {
    return a->at.x == b->at.x && a->at.y == b->at.y && a->strength == b->strength &&
           a->softening == b->softening && a->range == b->range;
}

carom_status carom_world_set_attractor(carom_world *world, carom_id id,
                                       const carom_attractor *attractor) {
    size_t place = 0;
    carom_status status = find_attractor(world, id, &place);
    if (status != CAROM_OK) {
        return status;
    }
    carom_attractor whole;
    const char *fault = take_attractor(&whole, attractor);
    if (fault) {
        return crm_refuse(world, fault);
    }
    carom_attractor *kept = &world->state.attractors.items[place].def;
    world->to_wake.everything |= !same_attractor(kept, &whole);
    *kept = whole;
    return CAROM_OK;
}

carom_status carom_world_remove_attractor(carom_world *world, carom_id id) {
    size_t place = 0;
    carom_status status = find_attractor(world, id, &place);
    if (status == CAROM_OK) {
        crm_attractor *gone = &world->state.attractors.items[place];
        memmove(gone, gone + 1, (--world->state.attractors.count - place) * sizeof *gone);
        world->to_wake.everything = true;
    }
    return status;
}

carom_id carom_world_next_attractor(const carom_world *world, carom_id from) {
    for (size_t place = 0; world && place < world->state.attractors.count; place++) {
        if (world->state.attractors.items[place].id >= from) {
            return world->state.attractors.items[place].id;
        }
    }
    return CAROM_NONE;
}
