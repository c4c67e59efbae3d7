/* Small solid rounds, as ready-made tiles: a crowd is then a few vector steps a circle. */
#ifndef CRM_DRAW_RENDER_STAMP_H
#define CRM_DRAW_RENDER_STAMP_H

#include "draw/render/canvas.h"
#include "draw/shading.h"

/* A radius, in pixels. */
#define CRM_STAMPED_UNDER 5.45F

enum {
    CRM_STAMP_RADII = 88 /* sixteen to a pixel */
};

/* Each is made when it is first needed. All zeros is an empty set. */
typedef struct crm_stamps {
    struct crm_stamp_quad *tiles[CRM_LOOKS][CRM_STAMP_RADII];
    carom_round *dealt; /* room to sort a crowd in */
    size_t dealt_capacity;
} crm_stamps;

void crm_stamps_release(crm_stamps *stamps);
/* Draws the first rounds, stopping before any that is too large. Returns how many: 0 if memory runs
 * out. */
size_t crm_stamp(const crm_canvas *canvas, crm_stamps *stamps, int32_t look,
                 const carom_round *rounds, size_t count);

#endif
