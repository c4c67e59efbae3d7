/* Path data, by the grammar of SVG 2, section 9.3. */
#include "scene/svg/outline.h"
#include "scene/svg/values.h"

#include <string.h>

/* Each command's arguments: x and y are coordinates, n is a number and f a flag. */
static const char COMMANDS[] = "MLHVCSQTAZ";
static const char *const ARGUMENTS[] = {"xy",   "xy",   "x",  "y",       "xyxyxy",
                                        "xyxy", "xyxy", "xy", "nnnffxy", ""};

typedef struct reader {
    crm_outline *outline;
    const char *text;
    char previous; /* the last command, in upper case */
    vec handle;    /* its last control point, which S and T reflect */
} reader;

static bool take_arguments(reader *path, const char *sorts, vec origin, double *values) {
    for (int i = 0; sorts[i]; i++) {
        if (sorts[i] == 'f') {
            values[i] = crm_svg_take(&path->text, "1");
            if (values[i] == 0 && !crm_svg_take(&path->text, "0")) {
                return false;
            }
        } else if (!crm_svg_take_number(&path->text, &values[i])) {
            return false;
        }
        values[i] += sorts[i] == 'x' ? origin.x : sorts[i] == 'y' ? origin.y : 0;
        crm_svg_skip_comma(&path->text);
    }
    return true;
}

static vec reflection(const reader *path, const char *after) {
    vec pen = path->outline->pen;
    return strchr(after, path->previous) ? vec_sub(vec_scale(pen, 2), path->handle) : pen;
}

static void add_cubic(reader *path, vec first, vec second, vec to) {
    crm_outline_cubic(path->outline, first, second, to);
    path->handle = second;
}

static void add_quadratic(reader *path, vec handle, vec to) {
    vec pen = path->outline->pen;
    crm_outline_cubic(path->outline, vec_step(pen, vec_sub(handle, pen), 2.0 / 3),
                      vec_step(to, vec_sub(handle, to), 2.0 / 3), to);
    path->handle = handle;
}

static void obey(reader *path, char command, const double *values) {
    crm_outline *outline = path->outline;
    vec first = {values[0], values[1]};
    vec second = {values[2], values[3]};
    switch (command) {
    case 'M':
        crm_outline_move(outline, first);
        break;
    case 'L':
        crm_outline_line(outline, first);
        break;
    case 'H':
        crm_outline_line(outline, (vec){values[0], outline->pen.y});
        break;
    case 'V':
        crm_outline_line(outline, (vec){outline->pen.x, values[0]});
        break;
    case 'C':
        add_cubic(path, first, second, (vec){values[4], values[5]});
        break;
    case 'S':
        add_cubic(path, reflection(path, "CS"), first, second);
        break;
    case 'Q':
        add_quadratic(path, first, second);
        break;
    case 'T':
        add_quadratic(path, reflection(path, "QT"), first);
        break;
    case 'A':
        crm_outline_arc(outline, first, values[2], values[3] != 0, values[4] != 0,
                        (vec){values[5], values[6]});
        break;
    default:
        if (path->previous != 'Z') {
            crm_outline_close(outline);
        }
    }
    path->previous = command;
}

const char *crm_outline_read_path(crm_outline *outline, const char *text) {
    reader path = {outline, text};
    while (crm_svg_skip(&path.text) && outline->segments <= CRM_SVG_MAX_SEGMENTS) {
        const char *start = path.text;
        bool relative = *start >= 'a' && *start <= 'z';
        const char *command = strchr(COMMANDS, relative ? *start - 'a' + 'A' : *start);
        if (!command || (!path.previous && *command != 'M')) {
            return start;
        }
        path.text++;
        do {
            double values[7] = {0};
            if (!take_arguments(&path, ARGUMENTS[command - COMMANDS],
                                relative ? outline->pen : (vec){0, 0}, values)) {
                return start;
            }
            obey(&path, *command, values);
            /* More pairs after a move are lines. */
            command += *command == 'M';
            start = path.text;
        } while (*command != 'Z' && *start && strchr("0123456789+-.", *start));
    }
    return NULL;
}

const char *crm_outline_read_points(crm_outline *outline, const char *text) {
    reader path = {outline, text};
    while (*path.text && outline->segments <= CRM_SVG_MAX_SEGMENTS) {
        const char *start = path.text;
        double values[7] = {0};
        if (!take_arguments(&path, "xy", (vec){0, 0}, values)) {
            return start;
        }
        obey(&path, path.previous ? 'L' : 'M', values);
    }
    return NULL;
}
