#include "draw/render/svg.h"
#include "draw/list.h"
#include "draw/shading.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BUFFER_SIZE = 16384,
    /* Viewers stall on, or refuse, documents of many more elements than this. */
    MOST_ELEMENTS = 100000,
    SPECKS_A_PATH = 2000
};

typedef struct svg {
    crm_picture_output *output;
    const carom_drawing *drawing;
    char buffer[BUFFER_SIZE];
    size_t used;
    int32_t ids, open_clips;
} svg;

static const char definitions[] =
    "<defs>\n"
    "<radialGradient id=\"ball\" cx=\".32\" cy=\".27\" r=\".8\">"
    "<stop stop-color=\"#fff\" stop-opacity=\".8\"/>"
    "<stop offset=\".15\" stop-color=\"#fff\" stop-opacity=\".2\"/>"
    "<stop offset=\".4\" stop-color=\"#fff\" stop-opacity=\"0\"/>"
    "<stop offset=\".4\" stop-opacity=\"0\"/><stop offset=\"1\" stop-opacity=\".6\"/>"
    "</radialGradient>\n"
    "<radialGradient id=\"bubble\" cx=\".29\" cy=\".24\" r=\".2\">"
    "<stop stop-color=\"#fff\" stop-opacity=\".8\"/>"
    "<stop offset=\".4\" stop-color=\"#fff\" stop-opacity=\".15\"/>"
    "<stop offset=\"1\" stop-color=\"#fff\" stop-opacity=\"0\"/></radialGradient>\n"
    "</defs>\n";

static void put_byte(svg *out, char byte) {
    if (out->used == BUFFER_SIZE) {
        crm_picture_put(out->output, out->buffer, out->used);
        out->used = 0;
    }
    out->buffer[out->used++] = byte;
}

static void put_text(svg *out, const char *text) {
    for (; *text; text++) {
        put_byte(out, *text);
    }
}

/* To two decimals, with a point whatever the locale. */
static void put_number(svg *out, double value) {
    long long hundredths = llround(fabs(value) * 100);
    int decimals = (int)(hundredths % 100);
    char text[32];
    snprintf(text, sizeof text, "%s%lld", value < 0 && hundredths ? "-" : "", hundredths / 100);
    put_text(out, text);
    if (decimals) {
        put_byte(out, '.');
        put_byte(out, (char)('0' + decimals / 10));
    }
    if (decimals % 10) {
        put_byte(out, (char)('0' + decimals % 10));
    }
}

/* In the pattern, $ stands for a double and @ for a carom_color's red, green and blue. */
static void put(svg *out, const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    for (; *pattern; pattern++) {
        if (*pattern == '$') {
            put_number(out, va_arg(values, double));
        } else if (*pattern == '@') {
            char text[8];
            snprintf(text, sizeof text, "#%06x", va_arg(values, carom_color) & 0xffffffU);
            put_text(out, text);
        } else {
            put_byte(out, *pattern);
        }
    }
    va_end(values);
}

static void put_opacity(svg *out, carom_color color) {
    if (color & CAROM_CLEAR) {
        put(out, " opacity=\"$\"", crm_opacity(color));
    }
}

static void put_stop(svg *out, double share, carom_color color) {
    put(out, "<stop offset=\"$\" stop-color=\"@\" stop-opacity=\"$\"/>", share, color,
        crm_opacity(color));
}

/* Returns the command after its stops. */
static const carom_command *put_gradient(svg *out, const carom_command *command) {
    const float *v = command->v;
    bool linear = command->op == CAROM_OP_LINEAR;
    put(out,
        linear ? "<linearGradient id=\"i$\" x1=\"$\" y1=\"$\" x2=\"$\" y2=\"$\""
               : "<radialGradient id=\"i$\" fx=\"$\" fy=\"$\" fr=\"$\" cx=\"$\" cy=\"$\" r=\"$\"",
        (double)++out->ids, v[0], v[1], v[2], v[3], v[4], v[5]);
    put(out, " gradientUnits=\"userSpaceOnUse\">");
    for (command++; command->op == CAROM_OP_STOP; command++) {
        put_stop(out, command->v[0], command->color);
    }
    put(out, linear ? "</linearGradient>\n" : "</radialGradient>\n");
    return command;
}

/* SVG gives an arc by its ends, which is only well conditioned for a small part of a turn. */
static void put_arc(svg *out, const float *v) {
    double r = v[2], from = v[3], sweep = v[4] - v[3];
    put(out, "L$ $", v[0] + r * cos(from), v[1] + r * sin(from));
    int parts = (int)ceil(fabs(sweep) / 1.6);
    for (int i = 1; i <= parts; i++) {
        double angle = from + sweep * i / parts;
        put(out, "A$ $ 0 0 $ $ $", r, r, sweep > 0 ? 1.0 : 0.0, v[0] + r * cos(angle),
            v[1] + r * sin(angle));
    }
}

static void put_path_data(svg *out, const carom_command *command) {
    static const char *const patterns[] = {"M$ $", "L$ $", "C$ $ $ $ $ $", NULL, "Z"};
    put(out, "<path d=\"");
    for (; command->op <= CAROM_OP_CLOSE; command++) {
        const float *v = command->v;
        if (command->op == CAROM_OP_ARC) {
            put_arc(out, v);
        } else {
            put(out, patterns[command->op], v[0], v[1], v[2], v[3], v[4], v[5]);
        }
    }
    put(out, "\"");
}

/* Takes a gradient, a path and what uses them, and returns the last of these. */
static const carom_command *put_path(svg *out, const carom_command *path) {
    bool graded = path->op == CAROM_OP_LINEAR || path->op == CAROM_OP_RADIAL;
    if (graded) {
        path = put_gradient(out, path);
    }
    const carom_command *use = path;
    while (use->op <= CAROM_OP_CLOSE) {
        use++;
    }
    if (use->op == CAROM_OP_CLIP) {
        put(out, "<clipPath id=\"i$\">", (double)++out->ids);
        put_path_data(out, path);
        put(out, "/></clipPath>\n<g clip-path=\"url(#i$)\">\n", (double)out->ids);
        out->open_clips++;
        return use;
    }
    put_path_data(out, path);
    put(out, use->op == CAROM_OP_FILL ? " fill=" : " fill=\"none\" stroke-width=\"$\" stroke=",
        use->v[0]);
    if (graded) {
        put(out, "\"url(#i$)\"", (double)out->ids);
    } else {
        put(out, "\"@\"", use->color);
        put_opacity(out, use->color);
    }
    put(out, "/>\n");
    return use;
}

static void put_circle(svg *out, const carom_round *round) {
    put(out, "<circle cx=\"$\" cy=\"$\" r=\"$\"", round->x, round->y, greater(round->r, 0.01));
    put_opacity(out, round->color);
}

/* For the looks whose opacity changes from the middle to the rim. */
static void put_profile(svg *out, int32_t look, carom_color color) {
    static const float shares[] = {0, 0.2F, 0.4F, 0.6F, 0.75F, 0.88F, 0.96F, 1};
    put(out, "<radialGradient id=\"i$\">", (double)++out->ids);
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        put_stop(out, shares[i],
                 carom_color_fade(color & ~CAROM_CLEAR, crm_shade_at(look, -shares[i], 0).alpha));
    }
    put(out, "</radialGradient>\n");
}

static void put_round(svg *out, int32_t look, const carom_round *round, bool plain) {
    bool soft = look == CAROM_LOOK_GLOW || look == CAROM_LOOK_SHADOW;
    bool shaded = !plain && !soft && look != CAROM_LOOK_DISC && round->r >= CRM_SHADED_FROM;
    if (soft || (shaded && look == CAROM_LOOK_BUBBLE)) {
        put_profile(out, look, round->color);
        put_circle(out, round);
        put(out, " fill=\"url(#i$)\"/>\n", (double)out->ids);
    } else {
        put_circle(out, round);
        put(out, " fill=\"@\"/>\n", round->color);
    }
    if (shaded) {
        /* An ellipse, so that the circles of the document are those of the world. */
        put(out, "<ellipse cx=\"$\" cy=\"$\" rx=\"$\" ry=\"$\"", round->x, round->y, round->r,
            round->r);
        put_opacity(out, round->color);
        put(out,
            look == CAROM_LOOK_BUBBLE ? " fill=\"url(#bubble)\"/>\n" : " fill=\"url(#ball)\"/>\n");
    }
}

static int by_value(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* The specks of a great crowd become dots on a few paths: one for each radius, to a thirty-second
 * of a pixel, and each color, to five bits a channel. */
static void put_specks(svg *out, const carom_round *rounds, uint32_t count) {
    uint64_t *order = malloc(count * sizeof *order);
    if (!order) {
        out->output->status = CAROM_ERROR_MEMORY;
        return;
    }
    size_t specks = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (rounds[i].r < CRM_SHADED_FROM) {
            uint64_t group = (uint64_t)(rounds[i].r * 32) << 24 | (rounds[i].color & 0xf8f8f8);
            order[specks++] = group << 32 | i;
        }
    }
    qsort(order, specks, sizeof *order, by_value);
    for (size_t first = 0, end = 0; first < specks; first = end) {
        const carom_round *like = &rounds[(uint32_t)order[first]];
        put(out, "<path stroke=\"@\" stroke-width=\"$\"", like->color, 2.0 * like->r);
        put_opacity(out, like->color);
        put(out, " d=\"");
        for (;
             end < specks && end < first + SPECKS_A_PATH && order[end] >> 32 == order[first] >> 32;
             end++) {
            put(out, "M$ $h0", rounds[(uint32_t)order[end]].x, rounds[(uint32_t)order[end]].y);
        }
        put(out, "\"/>\n");
    }
    free(order);
}

static void put_rounds(svg *out, const carom_command *command) {
    const carom_round *rounds = out->drawing->rounds + command->first;
    bool great = command->count > MOST_ELEMENTS;
    if (great) {
        put_specks(out, rounds, command->count);
    }
    for (uint32_t i = 0; i < command->count; i++) {
        if (!great || rounds[i].r >= CRM_SHADED_FROM) {
            put_round(out, (int32_t)command->style, &rounds[i],
                      command->count > MOST_ELEMENTS / 10);
        }
    }
}

static void put_label(svg *out, const carom_command *command) {
    const float *v = command->v;
    put(out, "<text x=\"$\" y=\"$\" font-size=\"$\" fill=\"@\"", v[0], v[1], v[2], command->color);
    put_opacity(out, command->color);
    if (command->style & (CAROM_TEXT_CENTER | CAROM_TEXT_RIGHT)) {
        put(out,
            command->style & CAROM_TEXT_RIGHT ? " text-anchor=\"end\"" : " text-anchor=\"middle\"");
    }
    if (command->style & CAROM_TEXT_BOLD) {
        put(out, " font-weight=\"bold\"");
    }
    if (command->style & CAROM_TEXT_SPACED) {
        put(out, " letter-spacing=\"$\"", v[2] / 8.0);
    }
    if (v[3] != 0) {
        put(out, " transform=\"rotate($ $ $)\"", v[3] * 180 / CRM_PI, v[0], v[1]);
    }
    put(out, " xml:space=\"preserve\">");
    for (const char *text = out->drawing->text + command->first; *text; text++) {
        if (*text == '<' || *text == '>' || *text == '&') {
            put_text(out, *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;");
        } else {
            put_byte(out, *text);
        }
    }
    put(out, "</text>\n");
}

static void close_clip(svg *out) {
    put(out, "</g>\n");
    out->open_clips--;
}

carom_status crm_write_svg(const carom_drawing *drawing, crm_picture_output *output) {
    svg out = {.output = output, .drawing = drawing};
    double width = drawing->width, height = drawing->height;
    put(&out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"$\" height=\"$\" viewBox=\"0 0 $ $\" "
        "font-family=\"Inter, sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
        width, height, width, height);
    put_text(&out, definitions);
    put(&out, "<rect width=\"$\" height=\"$\" fill=\"@\"/>\n", width, height, drawing->background);
    for (size_t i = 0; i < drawing->commands.count && !output->status; i++) {
        const carom_command *command = &drawing->commands.items[i];
        if (command->op == CAROM_OP_ROUNDS) {
            put_rounds(&out, command);
        } else if (command->op == CAROM_OP_TEXT) {
            put_label(&out, command);
        } else if (command->op == CAROM_OP_UNCLIP) {
            close_clip(&out);
        } else if (command->op != CAROM_OP_LAYER) {
            i += (size_t)(put_path(&out, command) - command);
        }
    }
    while (out.open_clips) {
        close_clip(&out);
    }
    put(&out, "</svg>\n");
    crm_picture_put(output, out.buffer, out.used);
    return output->status;
}
