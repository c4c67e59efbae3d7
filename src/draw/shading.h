/* How each look is shaded. */
#ifndef CRM_DRAW_SHADING_H
#define CRM_DRAW_SHADING_H

#include <carom/draw.h>

enum {
    CRM_LOOKS = CAROM_LOOK_SHADOW + 1
};

/* Under this radius in pixels, shading cannot be seen and every solid look is a flat disc. */
#define CRM_SHADED_FROM 2.0F

/* The light from a point is rgb + tint * color, premultiplied by alpha. Keeping the color apart
 * lets one sprite serve every color. */
typedef struct crm_shade {
    float rgb[3], tint, alpha;
} crm_shade;

/* (x, y) is in the unit disc, with y down; a point outside gets the shade of the rim. */
crm_shade crm_shade_at(int32_t look, float x, float y);

/* These two take the square of the distance from the centre, in radii. */
static inline float crm_glow_at(float square) {
    float left = 1 - square > 0 ? 1 - square : 0;
    float cube = left * left * left;
    return cube * (0.35F + 0.65F * cube * cube);
}

static inline float crm_shadow_at(float square) {
    float left = (1 - square) * (4.0F / 3);
    left = left > 0 ? left : 0;
    left = left < 1 ? left : 1;
    return left * left * (2 - left);
}

#endif
