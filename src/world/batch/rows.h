/* Between one world and its rows of the caller's arrays. */
#ifndef CRM_WORLD_BATCH_ROWS_H
#define CRM_WORLD_BATCH_ROWS_H

#include "world/world.h"

#include <carom/batch.h>

/* A column that the caller has given, and the field of carom_circle that it holds. */
typedef struct crm_batch_column {
    char *rows;
    size_t in_columns, in_circle, bytes;
} crm_batch_column;

typedef struct crm_batch_columns {
    crm_batch_column given[sizeof(carom_columns) / sizeof(void *)];
    size_t count;
    carom_id *id;
} crm_batch_columns;

typedef struct crm_batch_rows {
    carom_actions actions;
    carom_observations observations;
    crm_batch_columns changes, readings;
} crm_batch_rows;

/* Returns NULL, or what is wrong with the two definitions. It looks at none of their rows. */
const char *crm_batch_rows_take(crm_batch_rows *rows, const carom_actions *actions,
                                const carom_observations *observations);

/* Whether crm_batch_act would succeed; if not, it sets *error. It only reads the world. */
carom_status crm_batch_check(const crm_batch_rows *rows, size_t index, const carom_world *world,
                             const char **error);
carom_status crm_batch_act(const crm_batch_rows *rows, size_t index, carom_world *world);
carom_status crm_batch_observe(const crm_batch_rows *rows, size_t index, carom_world *world);

#endif
