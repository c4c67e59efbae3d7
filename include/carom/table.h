/* Tables of circles, as spreadsheets and people save them. Link with carom_scene; not in
 * WebAssembly. docs/tables.md describes what is understood. */
#ifndef CAROM_TABLE_H
#define CAROM_TABLE_H

#include "circles.h"
#include "node.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_ROW_BYTES 1048576

typedef struct carom_table carom_table;

/* Columns beside the place and the size. Each is one bit, so that they can be joined into a set. */
enum {
    CAROM_COLUMN_ID = 1,
    CAROM_COLUMN_V = 2, /* vx and vy */
    CAROM_COLUMN_MASS = 4,
    CAROM_COLUMN_SPIN = 8,
    CAROM_COLUMN_COLOR = 16,
    CAROM_COLUMN_KIND = 32
};
#define CAROM_COLUMN_ALL 63

typedef struct carom_table_options {
    uint32_t size;
    int32_t columns;       /* those to read if they are there: all. The others may hold anything */
    const char *x, *y, *r; /* other names for these columns, or NULL */
    double r_scale;        /* a factor on the size column: 1 */
} carom_table_options;

CAROM_API void carom_table_options_init(carom_table_options *options, size_t size);

/* `-` is standard input. `options` and `message` may be NULL. */
CAROM_API carom_status carom_table_open(carom_table **table, const char *path,
                                        const carom_table_options *options, carom_message *message);
CAROM_API void carom_table_destroy(carom_table *table);

CAROM_API int64_t carom_table_rows(const carom_table *table);
/* Points `at`, `r`, `v`, `mass`, `spin` and `color` at the table's own arrays. All else, and what
 * the table lacks, becomes NULL. */
CAROM_API carom_status carom_table_get_columns(const carom_table *table, carom_columns *columns);
/* A row's cell under CAROM_COLUMN_ID or CAROM_COLUMN_KIND, or NULL if there is no such column. */
CAROM_API const char *carom_table_text(const carom_table *table, int32_t column, int64_t row);
/* The line of the file that a row is on, from 1. */
CAROM_API int64_t carom_table_line(const carom_table *table, int64_t row);

#ifdef __cplusplus
}
#endif
#endif
