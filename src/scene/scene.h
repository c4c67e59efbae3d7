/* What a scene holds beside its world. */
#ifndef CRM_SCENE_SCENE_H
#define CRM_SCENE_SCENE_H

#include "scene/document.h"
#include "scene/message.h"
#include "scene/names.h"
#include "scene/scatter.h"

#include <carom/scene.h>

enum {
    CRM_NAMED_SORTS = 4,
    CRM_DEFAULT_STEPS = 600
};

#define CRM_MAX_WHOLE 9007199254740991

/* The events of a fixture that has been removed. */
typedef struct crm_final_count {
    int64_t hits, enters, exits;
} crm_final_count;

/* All that travels in a snapshot's attachment. */
typedef struct crm_script {
    carom_scene_info info; /* but for the title and what is pending */
    carom_node *kept;      /* an object: `title`, `rules` and `art` */
    crm_names names[CRM_NAMED_SORTS];
    crm_buffer scatters; /* of crm_scatter: the timed ones */
    crm_buffer presses;  /* of carom_press, in time order */
    size_t next_press;
    crm_buffer final_counts; /* by fixture, up to the last named one that was removed */
} crm_script;

struct carom_scene {
    carom_world *world;
    crm_script script;
    carom_count *counts;
    crm_buffer path_points, path_events, path_velocities; /* of the last prediction */
    char *table_path;
    carom_message warning;
    carom_message error;
};

/* As for a scene with no keys. Free it also after a failure. */
bool crm_script_init(crm_script *script);
void crm_script_free(crm_script *script);
/* Failure shows in the buffer. */
void crm_script_pack(const crm_script *script, crm_buffer *bytes);
/* Into a script that is all zeros. Bytes that are no script's give an empty one. */
carom_status crm_script_unpack(crm_script *script, const void *bytes, size_t size,
                               carom_message *message);

static inline size_t crm_scatter_count(const crm_script *script) {
    return script->scatters.size / sizeof(crm_scatter);
}

static inline size_t crm_press_count(const crm_script *script) {
    return script->presses.size / sizeof(carom_press);
}

static inline int64_t crm_final_count_count(const crm_script *script) {
    return (int64_t)(script->final_counts.size / sizeof(crm_final_count));
}

/* Call it once the scene has its world, so that a removed fixture's events still count. */
void crm_scene_watch_removals(carom_scene *scene);

/* NULL, or what is wrong with it. */
const char *crm_press_problem(const carom_press *press);
/* Hands the world the presses of the coming step, and moves *next past them. */
carom_status crm_script_press(const crm_script *script, size_t *next, carom_world *world);
/* One step of a world, whose progress through the script is `next_press` and `scatters`. */
carom_status crm_script_step(const crm_script *script, size_t *next_press, crm_scatter *scatters,
                             carom_world *world, carom_message *message);

/* Takes the world's reason for a failure as the scene's. */
carom_status crm_scene_relay(carom_scene *scene, carom_status status);
/* For a scene that is being made. */
carom_status crm_scene_from_snapshot(carom_scene *scene, const void *bytes, size_t size,
                                     const carom_runtime *runtime);

#endif
