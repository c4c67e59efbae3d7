/* A table of circles, as arrays: table.c takes its rows, and table_file.c fetches them. */
#ifndef CRM_SCENE_HOSTED_TABLE_H
#define CRM_SCENE_HOSTED_TABLE_H

#include "scene/hosted/labels.h"
#include "scene/hosted/trajectory.h"

#include <carom/table.h>

struct carom_table {
    int64_t rows;
    double r_scale, radius;
    int32_t size_asked, size_is; /* as in the options, and as the header has settled it */
    /* By column. That of x holds y too, and vx vy; those of text hold offsets into `texts`. */
    crm_buffer arrays[CRM_MAX_COLUMNS];
    crm_buffer texts, lines;
    int64_t lines_above; /* those of earlier frames, which `lines` do not count */
    crm_labels frames;
    char frame_title[CRM_TITLE_BYTES];
    carom_message warning;

    /* For the checks that span rows. */
    bool begins_0_1_2;                 /* and has no header */
    bool counts_up;                    /* it has no header, and its first column goes 1, 2, 3 */
    bool y_is_measured, r_is_measured; /* they vary, and have fractions */
    size_t first_z;                    /* an offset into `texts` */
    double first_z_number;

    /* A trajectory's file stays open. */
    char *name;
    crm_text_input input;
    crm_schema schema;
    char *chosen_titles[CRM_MAX_COLUMNS]; /* the schema's copies of the caller's */
    crm_trajectory_reader trajectory;
    carom_frame frame;
};

/* Sets its schema and how it reads sizes. False if memory runs out. */
bool crm_table_prepare(carom_table *table, const carom_table_options *options, bool is_trajectory);
/* After the last row. */
carom_status crm_table_finish(carom_table *table, carom_message *message);
/* Drops the rows, and keeps their memory. */
void crm_table_empty(carom_table *table);

#endif
