/* Tables of circles, as spreadsheets, people and other simulations save them. Link with
 * carom_scene; not in WebAssembly. docs/tables.md describes what is understood. */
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
    CAROM_COLUMN_KIND = 32,
    CAROM_COLUMN_MATERIAL = 64,
    CAROM_COLUMN_GRAVITY_SCALE = 128,
    CAROM_COLUMN_FRAME = 256, /* frame, step, timestep or slice: it tells a film's frames apart */
    CAROM_COLUMN_ANGLE = 512,
    CAROM_COLUMN_ROLL = 1024,   /* roll_x and roll_y */
    CAROM_COLUMN_THRUST = 2048, /* thrust_x and thrust_y */
    CAROM_COLUMN_GROWTH = 4096
};
#define CAROM_COLUMN_ALL 8191

/* What the size column holds. */
enum {
    CAROM_SIZE_BY_NAME = 0,
    CAROM_SIZE_RADIUS = 1,
    CAROM_SIZE_DIAMETER = 2,
    CAROM_SIZE_AREA = 3
};

typedef struct carom_table_options {
    uint32_t size;
    int32_t columns;       /* those to read if they are there: all. The others may hold anything */
    const char *x, *y, *r; /* other names for these columns, or positions from "1", or NULL */
    double r_scale;        /* a factor on the radii: 1 */
    const char *frame;     /* another name for that column, which must then be there, or NULL */
    int32_t size_is;       /* CAROM_SIZE_* */
    int32_t reserved;
    double radius; /* of every circle in a trajectory, in place of a column. CAROM_NONE: none */
} carom_table_options;

CAROM_API void carom_table_options_init(carom_table_options *options, size_t size);

/* `-` is standard input. `options` and `message` may be NULL. Of a trajectory (a LAMMPS dump or an
 * XYZ file) the table holds one frame at a time, beginning with the first; or, if `columns` leaves
 * out CAROM_COLUMN_FRAME, the rows of all. */
CAROM_API carom_status carom_table_open(carom_table **table, const char *path,
                                        const carom_table_options *options, carom_message *message);
CAROM_API void carom_table_destroy(carom_table *table);

CAROM_API int64_t carom_table_rows(const carom_table *table);
/* Points `at`, `r`, `v`, `mass`, `spin`, `gravity_scale`, `color`, `angle`, `roll`, `thrust` and
 * `growth` at the table's own arrays. All else, and what the table lacks, becomes NULL. */
CAROM_API carom_status carom_table_get_columns(const carom_table *table, carom_columns *columns);
/* A row's cell under CAROM_COLUMN_ID, _KIND, _MATERIAL or _FRAME, or NULL if there is none. */
CAROM_API const char *carom_table_text(const carom_table *table, int32_t column, int64_t row);
/* The line of the file that a row is on, from 1. */
CAROM_API int64_t carom_table_line(const carom_table *table, int64_t row);

/* Rows whose frame cells are equal, as numbers or else as text, make one frame. A table with no
 * such column is one frame. */
CAROM_API int64_t carom_table_frame_count(const carom_table *table);
/* A number from 0, or CAROM_NONE. */
CAROM_API int64_t carom_table_frame(const carom_table *table, int64_t row);
/* The frame whose cells equal this text, or CAROM_NONE. */
CAROM_API int64_t carom_table_find_frame(const carom_table *table, const char *text);
/* The frame column's header, or NULL. */
CAROM_API const char *carom_table_frame_title(const carom_table *table);

/* The frame of a trajectory that a table holds. The texts last until it takes the next. */
typedef struct carom_frame {
    uint32_t size;
    int32_t has_next;
    /* As "timestep" and "500"; with no step in the file, "frame" and a count from 0. NULL if the
     * table is no trajectory, or holds all its frames. */
    const char *title, *label;
    carom_vec period;      /* as in a carom_search */
    const char *box_fault; /* why `period` cannot describe the file's box, as for a tilt; or NULL */
} carom_frame;

CAROM_API void carom_frame_init(carom_frame *frame, size_t size);
CAROM_API carom_status carom_table_get_frame(const carom_table *table, carom_frame *frame);
/* Replaces the rows with those of the next frame; CAROM_ERROR_NOT_FOUND after the last. A file is
 * read only once, so after any other failure the table is empty and has no next frame. */
CAROM_API carom_status carom_table_next_frame(carom_table *table, carom_message *message);

/* What to tell the user of data that was left out, such as a varying z, or NULL. */
CAROM_API const char *carom_table_warning(const carom_table *table);

#ifdef __cplusplus
}
#endif
#endif
