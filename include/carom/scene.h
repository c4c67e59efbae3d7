/* Scenes: a world described in JSON, with names for its parts, timed releases and timed presses.
 * Link with carom_scene. A runtime's memory hook serves the world; the rest uses malloc.
 * docs/scenes.md describes the format. */
#ifndef CAROM_SCENE_H
#define CAROM_SCENE_H

#include "carom.h"
#include "node.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_SCENE_BYTES 134217728
#define CAROM_MAX_NAME_BYTES 255
#define CAROM_MAX_PRESSES 10000000

typedef struct carom_scene carom_scene;

typedef struct carom_scene_options {
    uint32_t size;
    int32_t override_count;
    /* Each is PATH=VALUE, as in `materials.peg.restitution=0.6`, `circles[0].v=[1,0]` or
     * `fixtures.gate.enabled=false`. A VALUE that is not JSON is a string. */
    const char *const *overrides;
    int64_t seed;                 /* in place of the scene's; CAROM_NONE, the default: its own */
    const carom_runtime *runtime; /* NULL: the defaults */
    /* The file that the bytes came from, or NULL. Messages begin with it, and `circles_from` is
     * relative to its folder. carom_scene_open sets it by itself. */
    const char *source;
} carom_scene_options;

CAROM_API void carom_scene_options_init(carom_scene_options *options, size_t size);

/* Makes a scene from JSON text, from an SVG drawing (not in WebAssembly), or from a snapshot, which
 * takes no overrides and no seed. Every `options` and `message` here may be NULL. */
CAROM_API carom_status carom_scene_load(carom_scene **scene, const void *bytes, size_t size,
                                        const carom_scene_options *options, carom_message *message);
/* The same from a file (`-` is standard input) or, if there is no such file, from the bundled scene
 * of that name. An unknown bare name is CAROM_ERROR_NOT_FOUND, and a missing path CAROM_ERROR_IO.
 * Not in WebAssembly. */
CAROM_API carom_status carom_scene_open(carom_scene **scene, const char *path_or_name,
                                        const carom_scene_options *options, carom_message *message);
CAROM_API void carom_scene_destroy(carom_scene *scene);

/* The JSON of the scene that an SVG file gives, as docs/drawings.md describes. It ends in a NUL,
 * and is the caller's to free(). Not in WebAssembly. */
CAROM_API carom_status carom_scene_import(char **json, const char *path, carom_message *message);

/* The names of the bundled scenes, in alphabetical order from 0; NULL past the last. */
CAROM_API const char *carom_bundled_name(int32_t position);
/* A bundled scene's JSON, which ends in a NUL, or NULL. `size` may be NULL. */
CAROM_API const char *carom_bundled_text(const char *name, size_t *size);

/* Why the last failed call on this scene failed. */
CAROM_API const char *carom_scene_error(const carom_scene *scene);

/* The scene's own, and the same for all its life. Read and change it freely, but step, predict,
 * clone, save and restore it through the scene, which owns its attachment and its removal hook. */
CAROM_API carom_world *carom_scene_world(carom_scene *scene);

/* Makes the presses that fall in the step, takes it, then releases the circles that are due. The
 * step's events are the world's. */
CAROM_API carom_status carom_scene_step(carom_scene *scene);

/* As carom_world_predict, but the scene's coming releases and presses count too. The path's arrays
 * last until the next prediction of the scene or of its world. */
CAROM_API carom_status carom_scene_predict(carom_scene *scene, carom_id circle, int64_t steps,
                                           carom_id until, carom_path *path);

/* The copy has the same runtime and no events. */
CAROM_API carom_status carom_scene_clone(carom_scene *scene, carom_scene **copy);
/* As carom_world_save. The snapshot is a world's, with the rest of the scene as its attachment. */
CAROM_API carom_status carom_scene_save(carom_scene *scene, void *bytes, size_t capacity,
                                        size_t *size);
/* A plain world's snapshot gives a scene with no names. Nodes and names read before are void. */
CAROM_API carom_status carom_scene_restore(carom_scene *scene, const void *bytes, size_t size);

/* As carom_batch_create, but the scene's coming releases and presses count in every world. */
CAROM_API carom_status carom_scene_batch(carom_scene *scene, int64_t count, carom_batch **batch);
/* A copy of one world of a batch that carom_scene_batch made, as a scene of its own. */
CAROM_API carom_status carom_scene_from_batch(carom_scene **scene, carom_batch *batch,
                                              int64_t index);

typedef struct carom_scene_info {
    uint32_t size;
    int32_t has_view;
    carom_vec view_min, view_max; /* the region that pictures show */
    int32_t y_down;               /* 1 if pictures have y pointing down */
    int32_t reserved;
    const char *title;    /* "" if it has none */
    int64_t steps;        /* the length of a run */
    int64_t report_every; /* steps between a run's reports; 0: none */
    int64_t seed;
    int64_t pending_circles; /* timed releases still to come */
    int64_t pending_presses;
    const char *table_path; /* the file that `circles_from` was read from, or NULL */
    const char *warning;    /* what to tell the user of data that was left out, or NULL */
} carom_scene_info;

CAROM_API void carom_scene_info_init(carom_scene_info *info, size_t size);
CAROM_API carom_status carom_scene_get_info(carom_scene *scene, carom_scene_info *info);

/* The top-level `rules` or `art`, which mean nothing to the engine, or NULL. They are the scene's,
 * and travel in its clones and snapshots. */
CAROM_API const carom_node *carom_scene_section(const carom_scene *scene, const char *key);

/* What can have a name. Its number is the one that the world knows it by. Material 0 and kind 0 are
 * `default`. Controls are numbered as fixtures first mention them. Fixtures may share a name. */
enum {
    CAROM_NAMED_FIXTURE = 0,
    CAROM_NAMED_MATERIAL = 1,
    CAROM_NAMED_KIND = 2,
    CAROM_NAMED_CONTROL = 3
};

/* The scene defines those numbered from 0 to this count - 1. */
CAROM_API int64_t carom_scene_defined(const carom_scene *scene, int32_t what);
/* NULL if it has no name. */
CAROM_API const char *carom_scene_name(const carom_scene *scene, int32_t what, int64_t number);
/* The lowest number with this name that is at least `from`, or CAROM_NONE. */
CAROM_API int64_t carom_scene_find(const carom_scene *scene, int32_t what, const char *name,
                                   int64_t from);
/* Reads a node that must be such a name, in the manner of the readers in node.h. */
CAROM_API carom_status carom_scene_read_name(const carom_scene *scene, int32_t what,
                                             const carom_node *node, int64_t *number,
                                             carom_message *message);

/* Adds a fixture from JSON text, written as an entry of `fixtures` is. `id` may be NULL. */
CAROM_API carom_status carom_scene_add_fixture(carom_scene *scene, const char *text, size_t size,
                                               carom_id *id);

/* The events of all the fixtures with one name, those since removed among them. */
typedef struct carom_count {
    const char *name;
    int64_t hits, enters, exits;
} carom_count;

/* One for each name, in the scene's order. The array is the scene's, until this is next called. */
CAROM_API carom_status carom_scene_counts(carom_scene *scene, const carom_count **counts,
                                          int64_t *count);

typedef struct carom_press {
    double time, value; /* as in carom_world_press */
    int32_t control;
    int32_t reserved;
} carom_press;

/* Replaces the presses that are still to come. They need not be in order; those whose time has
 * passed are left out, so a resumed run can be given the same list again. */
CAROM_API carom_status carom_scene_set_presses(carom_scene *scene, const carom_press *presses,
                                               int64_t count);
/* Those still to come, in time order. The array is the scene's, until they are replaced. */
CAROM_API const carom_press *carom_scene_presses(const carom_scene *scene, int64_t *count);
/* Sets the presses from a table of `time,control,value`. Not in WebAssembly. */
CAROM_API carom_status carom_scene_read_inputs(carom_scene *scene, const char *path);

#ifdef __cplusplus
}
#endif
#endif
