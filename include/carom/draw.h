/* A drawing: a flat list of commands in pixels, which draw_render.h, or a browser's canvas, turns
 * into a picture. Making one needs only the C library. Link with carom_draw.
 *
 * The calls that add to a drawing, which must not be NULL, return nothing. A failure is kept, for
 * carom_drawing_status, and a shape with a coordinate that is not finite is left out. Lengths are
 * in local units, which are pixels, with y down, until the calls under "Space" change them. */
#ifndef CAROM_DRAW_H
#define CAROM_DRAW_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most pixels along a side. */
#define CAROM_MAX_PICTURE_SIDE 16384

typedef struct carom_drawing carom_drawing;

/* 0xttrrggbb. The top byte is transparency, so that a plain 0xrrggbb is opaque. */
typedef uint32_t carom_color;
#define CAROM_CLEAR 0xff000000U

/* The palette of Carom's own pictures. */
enum {
    CAROM_COLOR_GROUND = 0x0b0e1a,
    CAROM_COLOR_PANEL = 0x141a2e,
    CAROM_COLOR_RULE = 0x2c3556,
    CAROM_COLOR_MUTED = 0x8b93b5,
    CAROM_COLOR_TEXT = 0xeef2ff,
    CAROM_COLOR_GOLD = 0xffc857,
    CAROM_COLOR_CYAN = 0x4fd8ff,
    CAROM_COLOR_PINK = 0xff5c8a,
    CAROM_COLOR_MINT = 0x6ee7b7
};

/* Scales the opacity by 0 to 1. */
CAROM_API carom_color carom_color_fade(carom_color color, double opacity);
/* From `a` at 0 to `b` at 1. */
CAROM_API carom_color carom_color_mix(carom_color a, carom_color b, double share);

CAROM_API carom_status carom_drawing_create(carom_drawing **drawing);
CAROM_API void carom_drawing_destroy(carom_drawing *drawing);
/* Starts afresh, and keeps the memory. The background is opaque. */
CAROM_API carom_status carom_drawing_begin(carom_drawing *drawing, int32_t width, int32_t height,
                                           carom_color background);
/* The first failure since it began. */
CAROM_API carom_status carom_drawing_status(const carom_drawing *drawing);

/* Space. Circles stay circles, so there is one scale for both axes. */

/* Keeps the transform, the opacity and the clip, up to 32 deep. */
CAROM_API void carom_draw_save(carom_drawing *drawing);
CAROM_API void carom_draw_restore(carom_drawing *drawing);
CAROM_API void carom_draw_translate(carom_drawing *drawing, double x, double y);
CAROM_API void carom_draw_scale(carom_drawing *drawing, double factor);
/* Radians, from +x towards +y. */
CAROM_API void carom_draw_rotate(carom_drawing *drawing, double angle);
/* Turns y the other way. Text, and the light on balls, stay upright. */
CAROM_API void carom_draw_flip(carom_drawing *drawing);
/* Scales the opacity of each thing that follows. */
CAROM_API void carom_draw_opacity(carom_drawing *drawing, double opacity);
/* The length of one pixel. */
CAROM_API double carom_draw_pixel(const carom_drawing *drawing);
/* The least box that holds all of the picture. */
CAROM_API void carom_draw_visible(const carom_drawing *drawing, carom_vec *min, carom_vec *max);

/* Paths. Fill, stroke and clip each use up the path. */

CAROM_API void carom_draw_move(carom_drawing *drawing, double x, double y);
/* With no point yet, this is a move. */
CAROM_API void carom_draw_line(carom_drawing *drawing, double x, double y);
/* A cubic Bezier curve. */
CAROM_API void carom_draw_curve(carom_drawing *drawing, double x1, double y1, double x2, double y2,
                                double x, double y);
/* Through the angles from `from` to `to`, either way round, joined to the last point if any. */
CAROM_API void carom_draw_arc(carom_drawing *drawing, double x, double y, double r, double from,
                              double to);
CAROM_API void carom_draw_close(carom_drawing *drawing);
/* These three each add a closed outline. A capsule is the hull of two circles, as a flipper is. */
CAROM_API void carom_draw_circle(carom_drawing *drawing, double x, double y, double r);
CAROM_API void carom_draw_box(carom_drawing *drawing, double x, double y, double width,
                              double height, double corner_r);
CAROM_API void carom_draw_capsule(carom_drawing *drawing, double x0, double y0, double r0,
                                  double x1, double y1, double r1);

/* The next fill or stroke uses this gradient, with the stops given after it, and not its color. */
CAROM_API void carom_draw_linear(carom_drawing *drawing, double x0, double y0, double x1,
                                 double y1);
CAROM_API void carom_draw_radial(carom_drawing *drawing, double x0, double y0, double r0, double x1,
                                 double y1, double r1);
CAROM_API void carom_draw_stop(carom_drawing *drawing, double share, carom_color color);

/* By the non-zero rule. */
CAROM_API void carom_draw_fill(carom_drawing *drawing, carom_color color);
/* With round ends and joins. */
CAROM_API void carom_draw_stroke(carom_drawing *drawing, double width, carom_color color);
/* Until the next restore. */
CAROM_API void carom_draw_clip(carom_drawing *drawing);

/* Round things. They cost far less than paths with gradients, and leave the path alone. */

enum {
    CAROM_LOOK_DISC = 0,   /* flat */
    CAROM_LOOK_BALL = 1,   /* glossy, lit from the top left */
    CAROM_LOOK_STEEL = 2,  /* a mirror, tinted by the color */
    CAROM_LOOK_BUBBLE = 3, /* soap: clear in the middle, with colored fringes */
    CAROM_LOOK_GLOW = 4,   /* light, added to what lies below, that fades to nothing at r */
    CAROM_LOOK_SHADOW = 5  /* a disc whose outer half fades away */
};

CAROM_API void carom_draw_round(carom_drawing *drawing, int32_t look, double x, double y, double r,
                                carom_color color);
/* Any number of them, from arrays as in carom_columns. */
CAROM_API void carom_draw_crowd(carom_drawing *drawing, int32_t look, const double *at,
                                const double *r, const int32_t *color, int64_t count);

/* Text, in Inter or else the system's sans-serif. A style is a set of these. */
enum {
    CAROM_TEXT_LEFT = 0,
    CAROM_TEXT_CENTER = 1,
    CAROM_TEXT_RIGHT = 2,
    CAROM_TEXT_BOLD = 4,
    CAROM_TEXT_SPACED = 8 /* an eighth of the size between letters, for labels in capitals */
};

/* One line of UTF-8, with its baseline through (x, y). Capitals are 0.73 of `size` high. */
CAROM_API void carom_draw_text(carom_drawing *drawing, const char *text, double x, double y,
                               double size, int32_t style, carom_color color);
/* An estimate, for layout: the font is only known when the drawing is rendered. */
CAROM_API double carom_text_width(const char *text, double size, int32_t style);

/* What lies between these two seldom changes, so a renderer may keep its pixels for as long as its
 * commands stay the same. Layers do not nest, and each restores what it saves. */
CAROM_API void carom_draw_begin_layer(carom_drawing *drawing);
CAROM_API void carom_draw_end_layer(carom_drawing *drawing);

/* For renderers: the list itself. All is in pixels, with y down. A gradient and its stops, a
 * path, and the fill, stroke or clip that uses them always stand together, in that order. */

enum {
    CAROM_OP_MOVE = 0,  /* v: x, y */
    CAROM_OP_LINE = 1,  /* v: x, y */
    CAROM_OP_CURVE = 2, /* v: x1, y1, x2, y2, x, y */
    CAROM_OP_ARC = 3,   /* v: x, y, r, from, to; anticlockwise if to < from */
    CAROM_OP_CLOSE = 4,
    CAROM_OP_LINEAR = 5,  /* v: x0, y0, x1, y1 */
    CAROM_OP_RADIAL = 6,  /* v: x0, y0, r0, x1, y1, r1 */
    CAROM_OP_STOP = 7,    /* color; v: share */
    CAROM_OP_FILL = 8,    /* color */
    CAROM_OP_STROKE = 9,  /* color; v: width */
    CAROM_OP_CLIP = 10,   /* narrows the clip to the path */
    CAROM_OP_UNCLIP = 11, /* undoes the last clip that stands */
    CAROM_OP_ROUNDS = 12, /* style: CAROM_LOOK_*; `count` of the rounds, from `first` */
    CAROM_OP_TEXT = 13, /* style, color; `count` bytes of text from `first`; v: x, y, size, angle */
    CAROM_OP_LAYER = 14 /* the next `count` commands; `style` and `first` are a hash of them */
};

/* These two take 48 and 16 bytes on every platform. */
typedef struct carom_command {
    int32_t op;
    uint32_t style;
    carom_color color;
    uint32_t first, count;
    float v[7];
} carom_command;

typedef struct carom_round {
    float x, y, r;
    carom_color color;
} carom_round;

CAROM_API int32_t carom_drawing_width(const carom_drawing *drawing);
CAROM_API int32_t carom_drawing_height(const carom_drawing *drawing);
CAROM_API carom_color carom_drawing_background(const carom_drawing *drawing);
/* These arrays are the drawing's, until it changes. Each text ends in a 0 byte. */
CAROM_API int32_t carom_drawing_command_count(const carom_drawing *drawing);
CAROM_API const carom_command *carom_drawing_commands(const carom_drawing *drawing);
CAROM_API const carom_round *carom_drawing_rounds(const carom_drawing *drawing);
CAROM_API const char *carom_drawing_text(const carom_drawing *drawing);

/* A look as `side` by `side` pixels of red, green, blue and opacity, not premultiplied. */
CAROM_API carom_status carom_round_sprite(int32_t look, carom_color color, int32_t side,
                                          uint8_t *pixels);

#ifdef __cplusplus
}
#endif
#endif
