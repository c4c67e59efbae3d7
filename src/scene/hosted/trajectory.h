/* A LAMMPS dump or an XYZ file, read one frame at a time as rows of a table. */
#ifndef CRM_SCENE_HOSTED_TRAJECTORY_H
#define CRM_SCENE_HOSTED_TRAJECTORY_H

#include "scene/hosted/frame_header.h"
#include "scene/hosted/rows.h"

/* Set the first two and leave the rest zero. */
typedef struct crm_trajectory_reader {
    crm_text_input *input;
    bool is_dump;
    int64_t frames;          /* read so far */
    crm_frame_header header; /* of the last of them, with a label in any case */
    const char *title;       /* that of the first frame's label */
    char *next_line;         /* the first of the next frame, or NULL if there is none */
    crm_buffer cells, column_names;
} crm_trajectory_reader;

/* Hands over each row of the next frame, as crm_read_rows does. The schema's first two columns are
 * x and y. It is CAROM_ERROR_NOT_FOUND if one of the first three is missing. */
carom_status crm_trajectory_read(crm_trajectory_reader *trajectory, const crm_schema *schema,
                                 carom_message *message);
/* Why the last frame's box is no rectangle that is known to wrap or not, or NULL. */
const char *crm_trajectory_box_fault(const crm_trajectory_reader *trajectory);
void crm_trajectory_release(crm_trajectory_reader *trajectory);

#endif
