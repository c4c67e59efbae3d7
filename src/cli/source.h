/* Opening the scene that a command names, with the options that shape it. */
#ifndef CRM_CLI_SOURCE_H
#define CRM_CLI_SOURCE_H

#include "cli/options.h"

#include <carom/scene.h>

/* Start from CRM_SOURCE_DEFAULTS and point the options at the fields. */
typedef struct crm_source {
    crm_words overrides;
    const char *inputs;
    int64_t seed, threads;
    int64_t steps; /* becomes the scene's, if it was not given */
    int32_t index;
} crm_source;

#define CRM_SOURCE_DEFAULTS                                                                        \
    { .seed = CAROM_NONE, .steps = CAROM_NONE }

/* *scene is the caller's to destroy, also after a failure. */
int crm_open_source(crm_source *source, const char *path_or_name, carom_scene **scene);

/* Takes a step. If that fails, says at which step and why. */
int crm_step_scene(carom_scene *scene);
/* As crm_check, for a call on the scene's world. */
int crm_check_world(carom_scene *scene, carom_status status);

#endif
