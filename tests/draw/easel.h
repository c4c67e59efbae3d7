/* A drawing with its pixels, and apps to drive. */
#ifndef TESTS_DRAW_EASEL_H
#define TESTS_DRAW_EASEL_H

#include "games/app.h"
#include "support/check.h"

#include <carom/carom.h>
#include <carom/draw_render.h>
#include <carom/draw_world.h>

typedef struct easel {
    carom_drawing *drawing;
    carom_renderer *renderer;
    uint32_t *pixels;
} easel;

/* Begun, on black. */
easel easel_open(int32_t width, int32_t height);
void easel_close(easel *e);
void easel_render(easel *e);
/* 0xrrggbb */
uint32_t pixel_at(const easel *e, int32_t x, int32_t y);
/* The sum of the green of all pixels, each from 0 to 1. */
double green_area(const easel *e);
/* The most by which a channel of any pixel differs. */
int greatest_difference(const easel *a, const easel *b);

int32_t count_commands(const carom_drawing *drawing, int32_t op);
/* The rounds of this look that the drawing holds; `last` gets the last of them. */
int32_t count_rounds(const carom_drawing *drawing, int32_t look, carom_round *last);
bool shows_text(const carom_drawing *drawing, const char *text);

/* A carom_writer whose context is one of these. It fails once `room` bytes are used up. */
typedef struct sink {
    char *bytes; /* ends in a 0 */
    size_t size, room;
} sink;
carom_status write_to_sink(void *context, const void *bytes, size_t count);

crm_app *app_open(const char *name);
void app_tap(crm_app *app, const char *key);
void app_run(crm_app *app, int ticks);
/* From now on, `seen` holds the input of the latest tick. */
void app_spy(crm_app *app, crm_input *seen);

#endif
