/* Rounds, written straight into pixels: through Cairo each would cost a hundred times as much. */
#ifndef CRM_DRAW_RENDER_SPLAT_H
#define CRM_DRAW_RENDER_SPLAT_H

#include "draw/looks.h"
#include <stdbool.h>

/* Of pixels, without its right column and bottom row. */
typedef struct crm_area {
    int32_t left, top, right, bottom;
} crm_area;

/* Premultiplied ARGB. `pixels` is the top left of `area`, and nothing outside that is touched. */
typedef struct crm_canvas {
    uint32_t *pixels;
    ptrdiff_t stride; /* in pixels */
    crm_area area;
} crm_canvas;

enum {
    CRM_SPRITE_LEVELS = 8 /* of side 8 to 1024 */
};

/* Each is made when it is first needed. All zeros is an empty set. */
typedef struct crm_sprites {
    uint64_t *levels[CRM_LOOKS][CRM_SPRITE_LEVELS];
} crm_sprites;

void crm_sprites_release(crm_sprites *sprites);
/* The part of `within` that the round may touch. */
crm_area crm_round_area(const carom_round *round, crm_area within);
/* False when memory runs out. */
bool crm_splat(const crm_canvas *canvas, crm_sprites *sprites, int32_t look,
               const carom_round *rounds, size_t count);

#endif
