/* The header of a frame in a text dump of LAMMPS or LIGGGHTS, as the manual's pages on `dump`,
 * `dump_modify` and triclinic boxes describe it. */
#include "scene/hosted/frame_header.h"

#include <string.h>

static const char ITEM[] = "ITEM:";

bool crm_is_lammps_dump(const char *head) {
    return strncmp(head + strspn(head, " \t\r\n"), ITEM, strlen(ITEM)) == 0;
}

/* What follows "ITEM: NAME" on the line, or NULL if it is not that item. */
static char *after_item(char *line, const char *name) {
    if (!crm_is_lammps_dump(line)) {
        return NULL;
    }
    line += strlen(ITEM);
    line += strspn(line, " \t");
    size_t length = strlen(name);
    return strncmp(line, name, length) == 0 && strchr(" \t", line[length]) ? line + length : NULL;
}

/* A row is `low high`; with tilts, `low high tilt`; with vectors, `x y z origin`. */
enum {
    ROW_OF_BOUNDS = 2,
    ROW_WITH_TILT = 3,
    ROW_WITH_VECTOR = 4
};

static int read_box_words(char *words, crm_frame_header *header) {
    int width = ROW_OF_BOUNDS, axis = 0;
    char *rest = NULL;
    for (char *word = strtok_r(words, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        if (strlen(word) == 2 && strspn(word, "pfsm") == 2) {
            header->wraps_x |= axis == 0 && *word == 'p';
            header->wraps_y |= axis == 1 && *word == 'p';
            axis++;
        } else if (strcmp(word, "xy") == 0) {
            width = ROW_WITH_TILT;
        } else if (strcmp(word, "abc") == 0) {
            width = ROW_WITH_VECTOR;
        }
    }
    header->hides_wrapping = axis != 3;
    return width;
}

static carom_status read_box(crm_text_input *input, char *words, crm_frame_header *header,
                             carom_message *message) {
    int width = read_box_words(words, header);
    double rows[3][ROW_WITH_VECTOR] = {0};
    for (int axis = 0; axis < 3; axis++) {
        char *line = NULL;
        CRM_TRY(crm_header_line(input, &line, message));
        if (crm_header_numbers(input, line, " \t", rows[axis], width) != width) {
            return crm_refuse_line(message, input->line, "expected %d numbers of the box's bounds",
                                   width);
        }
    }
    if (width == ROW_WITH_VECTOR) {
        header->origin = (vec){rows[0][3], rows[1][3]};
        header->sides = (vec){rows[0][0], rows[1][1]};
        header->is_tilted =
            rows[0][1] != 0 || rows[1][0] != 0 || rows[2][0] != 0 || rows[2][1] != 0;
    } else {
        header->origin = (vec){rows[0][0], rows[1][0]};
        header->sides = (vec){rows[0][1] - rows[0][0], rows[1][1] - rows[1][0]};
        header->is_tilted = rows[0][2] != 0 || rows[1][2] != 0 || rows[2][2] != 0;
    }
    if (!header->is_tilted && (header->sides.x < 0 || header->sides.y < 0)) {
        return crm_refuse_line(message, input->line - 3, "%s",
                               "the box's bounds are the wrong way round");
    }
    return CAROM_OK;
}

static carom_status read_timestep(crm_text_input *input, crm_frame_header *header,
                                  carom_message *message) {
    char *line = NULL;
    CRM_TRY(crm_header_line(input, &line, message));
    if (!crm_is_whole(line)) {
        return crm_refuse_line(message, input->line,
                               "the timestep is \"%.60s\", which is no whole number", line);
    }
    header->title = "timestep";
    memcpy(header->label, line, strlen(line) + 1);
    return CAROM_OK;
}

/* An item that comes twice belongs to the next frame, so this one has lost its rows. */
static carom_status read_item(crm_text_input *input, char *line, crm_frame_header *header,
                              bool *has_box, carom_message *message) {
    char *words = after_item(line, "BOX BOUNDS");
    if (words && !*has_box) {
        *has_box = true;
        return read_box(input, words, header, message);
    }
    if (after_item(line, "TIMESTEP") && !header->title) {
        return read_timestep(input, header, message);
    }
    if (after_item(line, "NUMBER OF ATOMS") && header->count == CAROM_NONE) {
        CRM_TRY(crm_header_line(input, &line, message));
        return crm_header_count(input, line, &header->count, message);
    }
    if (after_item(line, "UNITS") || after_item(line, "TIME")) {
        return crm_header_line(input, &line, message);
    }
    if (after_item(line, "NUMBER OF ENTRIES")) {
        return crm_refuse_line(
            message, input->line, "%s",
            "this is a local dump; circles need one of the style custom or atom");
    }
    return crm_refuse_line(message, input->line,
                           "expected the next ITEM of a frame's header, not \"%.60s\"", line);
}

carom_status crm_read_lammps_header(crm_text_input *input, char *line, crm_frame_header *header,
                                    carom_message *message) {
    bool has_box = false;
    const char *names = NULL;
    header->count = CAROM_NONE;
    while (!(names = after_item(line, "ATOMS"))) {
        if (*line) {
            CRM_TRY(read_item(input, line, header, &has_box, message));
        }
        CRM_TRY(crm_header_line(input, &line, message));
    }
    if (!header->title || header->count == CAROM_NONE || !has_box) {
        return crm_refuse_line(message, input->line, "this frame has no ITEM: %s",
                               !header->title ? "TIMESTEP"
                               : has_box      ? "NUMBER OF ATOMS"
                                              : "BOX BOUNDS");
    }
    crm_buffer_add(&header->names, names, strlen(names));
    return CAROM_OK;
}
