/* The best few colors for a picture. (libimagequant would do this, but it is under the GPL.) */
#ifndef CRM_DRAW_RENDER_PALETTE_H
#define CRM_DRAW_RENDER_PALETTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CRM_PALETTE_MOST = 255,    /* GIF's last entry is for the pixels that do not change */
    CRM_PALETTE_BINS = 1 << 18 /* six bits a channel */
};

/* All zeros is a palette of no colors. */
typedef struct crm_palette {
    uint8_t rgb[CRM_PALETTE_MOST][3];
    int32_t count;
    double error; /* the mean square, on the picture that it was made for */
    /* For each bin, 1 + its nearest entry, or 0 until that is asked for. */
    uint8_t nearest[CRM_PALETTE_BINS];
} crm_palette;

/* False when memory runs out. */
bool crm_palette_choose(crm_palette *palette, const uint32_t *pixels, size_t count);
/* Returns the mean square error. */
double crm_palette_apply(crm_palette *palette, const uint32_t *pixels, size_t count,
                         uint8_t *entries);

#endif
