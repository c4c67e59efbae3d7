/* Many copies of one world, stepped together on all threads: for training an agent, or for choosing
 * among shots. Each copy gives the same bits as a clone that is stepped alone.
 *
 * Every array here is the caller's, and holds its rows world by world. Any may be NULL: it is then
 * not read or not written. So may `actions` and `observations` themselves. */
#ifndef CAROM_BATCH_H
#define CAROM_BATCH_H

#include "circles.h"
#include "events.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_BATCH_WORLDS 1000000

typedef struct carom_batch carom_batch;

/* What is done to each world before it steps. */
typedef struct carom_actions {
    uint32_t size;
    int32_t control_count;  /* a world's */
    const double *controls; /* from control 0 on, as in carom_world_press, now */

    /* The circles that `columns` changes, the same in every world. One that has gone is skipped. */
    const carom_id *circles;
    int64_t circle_count;
    const carom_columns *columns; /* as in carom_world_write_circles; its `id` is not read */
} carom_actions;

CAROM_API void carom_actions_init(carom_actions *actions, size_t size);

/* What is read from each world afterwards. A circle or fixture that is not there has the id
 * CAROM_NONE, NaN for its real numbers, and 0 for the rest. */
typedef struct carom_observations {
    uint32_t size;
    uint32_t reserved;

    const carom_id *circles; /* the same in every world; NULL: a world's first, in order of id */
    int64_t circle_count;
    const carom_columns *columns;

    const carom_id *fixtures; /* the same in every world */
    int64_t fixture_count;
    double *fixture_offset, *fixture_angle; /* as in carom_fixture_state; an offset is x and y */
    int64_t *fixture_hits, *fixture_enters;

    /* One for each world, as in carom_stats. */
    double *time;
    int64_t *steps, *count, *hits, *merges, *lost;
    int32_t *settled;
    uint64_t *hash; /* as carom_world_hash, which can take longer than a step */
} carom_observations;

CAROM_API void carom_observations_init(carom_observations *observations, size_t size);

/* Makes `count` copies of a world, and one more, the origin, which is never stepped. They take its
 * runtime and its choice of recorded events, but not its attachment. For carom_batch_try alone,
 * `count` may be 0. If this fails, carom_world_error says why. */
CAROM_API carom_status carom_batch_create(carom_batch **batch, carom_world *world, int64_t count);
CAROM_API void carom_batch_destroy(carom_batch *batch);

CAROM_API int64_t carom_batch_count(const carom_batch *batch);
/* The batch's own, and the same for all its life; NULL if there is no such world. Read and change
 * it freely between the batch's calls. */
CAROM_API carom_world *carom_batch_world(carom_batch *batch, int64_t index);

/* Why the last failed call failed, and in which world or variant (or CAROM_NONE). Arguments are
 * checked before anything changes. If a world then fails, for lack of memory say, it is left as
 * carom_world_advance would leave it, and the others go on. */
CAROM_API const char *carom_batch_error(const carom_batch *batch);
CAROM_API int64_t carom_batch_error_index(const carom_batch *batch);

/* In every world: acts, takes `steps` steps, and observes. `steps` may be 0. */
CAROM_API carom_status carom_batch_step(carom_batch *batch, const carom_actions *actions,
                                        int64_t steps, const carom_observations *observations);

/* In every world whose byte of `mask` is not 0 (NULL: all): goes back to the origin, acts, and
 * observes. The other worlds' rows are neither read nor written. */
CAROM_API carom_status carom_batch_reset(carom_batch *batch, const uint8_t *mask,
                                         const carom_actions *actions,
                                         const carom_observations *observations);

/* Tries `count` variants of the origin, each with its row of `actions`, and observes where it
 * ended. A variant steps until its circles have settled, no fixture moves and no press is to come,
 * or for `max_steps`. The batch's own worlds take no part, and each thread holds one variant. */
CAROM_API carom_status carom_batch_try(carom_batch *batch, int64_t count,
                                       const carom_actions *actions, int64_t max_steps,
                                       const carom_observations *observations);

/* The events of the last carom_batch_step or carom_batch_try. Those of world or variant i are from
 * (*starts)[i] to before (*starts)[i + 1]. Both arrays are the batch's, until the next such call.
 * `count` and `starts` may be NULL. */
CAROM_API const carom_event *carom_batch_events(const carom_batch *batch, int64_t *count,
                                                const int64_t **starts);
/* For each of those events, the velocity of its `circle` afterwards. */
CAROM_API const carom_vec *carom_batch_event_velocities(const carom_batch *batch);

/* For code that has a state of its own beside each world, as a scene has its timed releases. */
typedef struct carom_batch_script {
    uint32_t size;
    uint32_t reserved;
    void *context;     /* shared by all worlds */
    const void *state; /* plain bytes: each world has a copy, which a reset renews */
    size_t state_size;
    /* Takes one step of a world, in place of carom_world_step, on any thread. It sets *pending to 1
     * if it has more to do to this world, which keeps a variant going. */
    carom_status (*step)(void *context, void *state, carom_world *world, int32_t *pending);
    void (*release)(void *context); /* optional; called when the batch is destroyed */
} carom_batch_script;

CAROM_API void carom_batch_script_init(carom_batch_script *script, size_t size);
/* A batch takes one script, once. */
CAROM_API carom_status carom_batch_set_script(carom_batch *batch, const carom_batch_script *script);
/* The script, whose `state` is that of one world. */
CAROM_API carom_status carom_batch_get_script(carom_batch *batch, int64_t index,
                                              carom_batch_script *script);

#ifdef __cplusplus
}
#endif
#endif
