/* What stands above the rows of a frame, in a LAMMPS dump or in extended XYZ. */
#ifndef CRM_SCENE_HOSTED_FRAME_HEADER_H
#define CRM_SCENE_HOSTED_FRAME_HEADER_H

#include "base/vec.h"
#include "scene/hosted/input.h"

enum {
    CRM_MAX_FRAME_COLUMNS = 1 << 16,
    CRM_FRAME_LABEL_BYTES = 24
};

typedef struct crm_frame_header {
    int64_t count;     /* of rows */
    const char *title; /* of the label, or NULL if there is none */
    char label[CRM_FRAME_LABEL_BYTES];
    vec origin, sides;
    bool wraps_x, wraps_y;
    bool is_tilted;
    bool hides_wrapping;   /* it has a box, and does not say whether that wraps */
    bool takes_more_cells; /* rows may go on after the named columns */
    crm_buffer names;      /* of the columns, with blanks between */
} crm_frame_header;

/* These get the frame's first line, and a header of zeros but for the memory of `names`. */
carom_status crm_read_lammps_header(crm_text_input *input, char *line, crm_frame_header *header,
                                    carom_message *message);
carom_status crm_read_xyz_header(crm_text_input *input, char *line, crm_frame_header *header,
                                 carom_message *message);

/* Whether a file that begins with this text is one. A plain XYZ file could be a table too. */
bool crm_is_lammps_dump(const char *head);
bool crm_is_xyz(const char *head, bool plain_too);

/* The rest serve the readers of both. */

/* As crm_input_line, inside a header: the file must not end. */
carom_status crm_header_line(crm_text_input *input, char **line, carom_message *message);
carom_status crm_header_count(const crm_text_input *input, const char *line, int64_t *count,
                              carom_message *message);
/* Whether it is all digits, and few enough for a label. */
bool crm_is_whole(const char *text);
/* Cuts the text up. Gives how many numbers stand between its `separators`, or 0 if there are over
 * `most` or one is no number within CAROM_MAX_MAGNITUDE. */
int crm_header_numbers(const crm_text_input *input, char *text, const char *separators,
                       double *numbers, int most);

#endif
