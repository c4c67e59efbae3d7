/* What lies behind the public handle, and what the calls of the API share. */
#ifndef CRM_WORLD_WORLD_H
#define CRM_WORLD_WORLD_H

#include "base/sized.h"
#include "step/dynamics/merge.h"
#include "world/search.h"
#include "world/wake.h"

#include <carom/circles.h>
#include <carom/query.h>

struct carom_world {
    crm_runtime runtime;
    crm_state state;
    crm_stepper stepper;
    crm_bytes attachment;
    carom_removal_hook removal_hook;
    void *removal_context;

    const char *error;
    int64_t error_index;

    crm_event_log older_events; /* kept through a step, in case it fails */
    crm_wake_list to_wake;
    crm_search search;
    carom_world *future;      /* the copy that predictions step */
    bool future_has_fixtures; /* no fixture or wall has been edited since it took them */
    CRM_ARRAY(carom_waypoint) path_points;
    crm_event_log path_events;
    crm_merges plan; /* the result of carom_world_plan_merges */
};

/* Notes why a call failed, and returns the status. The message must be a constant. */
static inline carom_status crm_fail_at(carom_world *world, carom_status status, const char *message,
                                       int64_t index) {
    if (world) {
        world->error = message;
        world->error_index = index;
    }
    return status;
}

static inline carom_status crm_fail(carom_world *world, carom_status status, const char *message) {
    return crm_fail_at(world, status, message, CAROM_NONE);
}

static inline carom_status crm_refuse(carom_world *world, const char *message) {
    return crm_fail(world, CAROM_ERROR_ARGUMENT, message);
}

static inline carom_status crm_no_memory(carom_world *world) {
    return crm_fail(world, CAROM_ERROR_MEMORY, "out of memory");
}

/* Fills `whole` with its defaults and lays the caller's struct over it. */
#define CRM_TAKE(init, whole, theirs)                                                              \
    (init(&(whole), sizeof(whole)), crm_sized_read(&(whole), sizeof(whole), theirs))

/* The message for a struct that is missing, or has no plausible size. */
#define CRM_UNFILLED(name) "the " #name " is NULL, or was not filled by carom_" #name "_init"

/* Hands a result to the caller's struct, of whatever size. */
#define CRM_GIVE(world, name, theirs, whole)                                                       \
    (crm_sized_write(theirs, &(whole), sizeof(whole)) ? CAROM_OK                                   \
                                                      : crm_refuse(world, CRM_UNFILLED(name)))

/* Call it after circles have moved, changed size or changed slots between steps. */
static inline void crm_circles_edited(carom_world *world) {
    world->stepper.edited = true;
    crm_search_forget(&world->search);
}

/* A world with no state at all, not even material 0. NULL if memory runs out. */
carom_world *crm_world_blank(const crm_runtime *runtime);

/* Swaps the two states, and leaves `from` fit only to be destroyed. */
void crm_world_take_state(carom_world *world, carom_world *from);

/* Gives the slot of a circle, or fails as a call of the API does. */
carom_status crm_world_find_circle(carom_world *world, carom_id id, uint32_t *slot);
carom_status crm_world_find_fixture(carom_world *world, carom_id id, crm_fixture **fixture);

/* Drops removed circles from the id table once they are many. Ranks change; no memory is needed. */
void crm_world_tidy_id_table(carom_world *world);

/* Applies what edits have left for later. Call it before reading `sleep_timer`, or copying the
 * state. */
void crm_world_catch_up(carom_world *world);

#endif
