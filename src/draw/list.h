/* The inside of a drawing. */
#ifndef CRM_DRAW_LIST_H
#define CRM_DRAW_LIST_H

#include "base/maths.h"
#include <carom/draw.h>

enum {
    CRM_MAX_SAVES = 32
};

/* A local point is flipped, then turned and scaled by `axis`, then moved by `origin`. */
typedef struct crm_space {
    vec origin, axis;
    double scale, angle;
    double y_sign;
    double opacity;
    int32_t clips;
    crm_box sight; /* in pixels: nothing outside it shows */
} crm_space;

typedef struct crm_commands {
    carom_command *items;
    size_t count, capacity;
} crm_commands;

struct carom_drawing {
    int32_t width, height;
    carom_color background;
    carom_status status;

    crm_commands commands;
    crm_commands path, gradient; /* waiting for a fill, stroke or clip */
    bool path_spoiled;
    carom_round *rounds;
    size_t round_count, round_capacity;
    char *text;
    size_t text_count, text_capacity;

    crm_space space, saved[CRM_MAX_SAVES];
    int32_t save_count;
    bool in_layer;
    size_t layer;        /* the position of the open layer's command */
    int32_t layer_saves; /* save_count inside it */
    size_t sealed;       /* commands before this one take no more rounds */
};

/* Makes room in an array from malloc; `items` is the address of its pointer. */
bool crm_draw_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size);
void crm_draw_fail(carom_drawing *drawing, carom_status status);
bool crm_draw_push(carom_drawing *drawing, crm_commands *list, carom_command command);

static inline vec crm_to_pixels(const crm_space *space, double x, double y) {
    return vec_add(space->origin, vec_turn((vec){x, y * space->y_sign}, space->axis));
}

/* Written so that a NaN fails it. */
static inline bool crm_in_sight(const carom_drawing *drawing, vec at, double r) {
    const crm_space *space = &drawing->space;
    return box_meets(space->sight, box_around(crm_to_pixels(space, at.x, at.y), r * space->scale));
}

static inline double crm_opacity(carom_color color) {
    return (255 - (color >> 24)) / 255.0;
}

/* The color under the drawing's present opacity. */
static inline carom_color crm_draw_ink(const carom_drawing *drawing, carom_color color) {
    return drawing->space.opacity < 1 ? carom_color_fade(color, drawing->space.opacity) : color;
}

#endif
