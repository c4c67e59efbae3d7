/* The two lines above a frame of extended XYZ, as libAtoms' specification describes them. */
#include "scene/hosted/frame_header.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char ARRAY_SEPARATORS[] = " \t,[]";

/* The values of the keys that matter here, or NULL. */
typedef struct comment {
    char *properties, *lattice, *origin, *pbc, *step, *timestep;
} comment;

static bool has_key(const char *line, const char *key) {
    const char *end = line + strcspn(line, "\r\n");
    for (const char *at = line; (at = strcasestr(at, key)) && at < end;) {
        at += strlen(key);
        if (at[strspn(at, "\" \t")] == '=') {
            return true;
        }
    }
    return false;
}

bool crm_is_xyz(const char *head, bool plain_too) {
    head += strspn(head, " \t\r\n");
    size_t digits = strspn(head, "0123456789");
    head += digits + strspn(head + digits, " \t");
    if (!digits || (*head != '\r' && *head != '\n')) {
        return false;
    }
    head += 1 + (head[0] == '\r' && head[1] == '\n');
    return plain_too || has_key(head, "Properties") || has_key(head, "Lattice");
}

/* Moves past a key or a value, bare or in quotes or brackets. Gives its start and its end. */
static char *take_token(char **cursor, char **end) {
    char *start = *cursor, *at = start;
    if (!*at || !strchr("\"'{[", *at)) {
        *cursor = *end = at + strcspn(at, " \t=");
        return start;
    }
    int closer = *at == '{' ? '}' : *at == '[' ? ']' : *at, depth = 1;
    for (at++; *at && (*at != closer || --depth > 0); at++) {
        depth += closer == ']' && *at == '[';
        at += *at == '\\' && at[1];
    }
    *end = at;
    *cursor = at + (*at != '\0');
    return *at ? start + 1 : NULL;
}

static void note_pair(comment *found, const char *key, char *value) {
    const struct {
        const char *key;
        char **value;
    } known[] = {{"Properties", &found->properties},
                 {"Lattice", &found->lattice},
                 {"Origin", &found->origin},
                 {"pbc", &found->pbc},
                 {"step", &found->step},
                 {"timestep", &found->timestep}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (strcasecmp(key, known[i].key) == 0) {
            *known[i].value = value;
        }
    }
}

/* False if a quote or a bracket is not closed. */
static bool split_comment(char *cursor, comment *found) {
    while (*(cursor += strspn(cursor, " \t"))) {
        char *key_end = NULL, *value_end = NULL;
        const char *key = take_token(&cursor, &key_end);
        cursor += strspn(cursor, " \t");
        if (key && *cursor != '=') {
            continue;
        }
        cursor += key ? 1 + strspn(cursor + 1, " \t") : 0;
        char *value = key ? take_token(&cursor, &value_end) : NULL;
        if (!value) {
            return false;
        }
        cursor += cursor == value_end && *cursor;
        *key_end = *value_end = '\0';
        note_pair(found, key, value);
    }
    return true;
}

static void add_names(crm_buffer *names, const char *name, long width) {
    static const char *const vectors[][2] = {
        {"pos", "x y z "},    {"positions", "x y z "},     {"velo", "vx vy vz "},
        {"vel", "vx vy vz "}, {"velocities", "vx vy vz "}, {"color", "color_r color_g color_b "}};
    for (size_t i = 0; (width == 2 || width == 3) && i < sizeof vectors / sizeof *vectors; i++) {
        if (strcasecmp(name, vectors[i][0]) == 0) {
            crm_buffer_add(names, vectors[i][1], strlen(vectors[i][1]) / 3 * (size_t)width);
            return;
        }
    }
    for (long i = 1; i <= width; i++) {
        char numbered[96];
        snprintf(numbered, sizeof numbered, width == 1 ? "%.60s " : "%.60s_%ld ", name, i);
        crm_buffer_add(names, numbered, strlen(numbered));
    }
}

static bool read_properties(char *text, crm_buffer *names) {
    for (long columns = 0; text;) {
        const char *name = strsep(&text, ":"), *type = strsep(&text, ":"),
                   *count = strsep(&text, ":");
        long width = count && crm_is_whole(count) ? strtol(count, NULL, 10) : 0;
        if (width < 1 || width > CRM_MAX_FRAME_COLUMNS - columns || !*name ||
            strpbrk(name, " \t") || strlen(type) != 1 || !strchr("SIRL", *type)) {
            return false;
        }
        columns += width;
        add_names(names, name, width);
    }
    return true;
}

static bool read_lattice(const crm_text_input *input, char *text, crm_frame_header *header) {
    double cell[9];
    int count = crm_header_numbers(input, text, ARRAY_SEPARATORS, cell, 9);
    if (count != 3 && count != 9) {
        return false;
    }
    header->sides = (vec){fabs(cell[0]), fabs(cell[count == 9 ? 4 : 1])};
    header->is_tilted =
        count == 9 && (cell[1] != 0 || cell[3] != 0 || cell[6] != 0 || cell[7] != 0);
    header->wraps_x = header->wraps_y = true;
    return true;
}

static bool read_pbc(char *text, crm_frame_header *header) {
    char *rest = NULL;
    int axis = 0;
    for (char *word = strtok_r(text, ARRAY_SEPARATORS, &rest); word;
         word = strtok_r(NULL, ARRAY_SEPARATORS, &rest), axis++) {
        bool wraps = !strcasecmp(word, "T") || !strcasecmp(word, "true") || !strcmp(word, "1");
        if (!wraps && strcasecmp(word, "F") != 0 && strcasecmp(word, "false") != 0 &&
            strcmp(word, "0") != 0) {
            return false;
        }
        header->wraps_x = axis == 0 ? wraps : header->wraps_x;
        header->wraps_y = axis <= 1 ? wraps : header->wraps_y;
    }
    return axis >= 1 && axis <= 3;
}

/* What is wrong with it, or NULL. */
static const char *read_comment(const crm_text_input *input, char *line, crm_frame_header *header) {
    comment found = {0};
    double origin[3] = {0};
    bool is_extended = has_key(line, "Properties") || has_key(line, "Lattice");
    if (is_extended && !split_comment(line, &found)) {
        return "a quote or a bracket is not closed";
    }
    if (!found.properties) {
        header->takes_more_cells = true;
        crm_buffer_add(&header->names, "species x y z", strlen("species x y z"));
    } else if (!read_properties(found.properties, &header->names)) {
        return "Properties must be triplets of name, type and width, as in species:S:1:pos:R:3";
    }
    if (found.lattice && !read_lattice(input, found.lattice, header)) {
        return "Lattice must be nine numbers";
    }
    if (found.pbc && !read_pbc(found.pbc, header)) {
        return "pbc must be as in \"T T F\"";
    }
    if (found.origin && crm_header_numbers(input, found.origin, ARRAY_SEPARATORS, origin, 3) == 3) {
        header->origin = (vec){origin[0], origin[1]};
    }
    const char *step = found.step ? found.step : found.timestep;
    if (step && crm_is_whole(step)) {
        header->title = found.step ? "step" : "timestep";
        memcpy(header->label, step, strlen(step) + 1);
    }
    return NULL;
}

carom_status crm_read_xyz_header(crm_text_input *input, char *line, crm_frame_header *header,
                                 carom_message *message) {
    CRM_TRY(crm_header_count(input, line, &header->count, message));
    CRM_TRY(crm_header_line(input, &line, message));
    const char *fault = read_comment(input, line, header);
    return fault ? crm_refuse_line(message, input->line, "%s", fault) : CAROM_OK;
}
