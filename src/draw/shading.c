#include "draw/shading.h"
#include "draw/list.h"

typedef struct normal {
    float x, y, z;
} normal;

static float unit(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static float ease(float from, float to, float value) {
    float t = unit((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static float facing(normal n, float x, float y, float z) {
    return unit(n.x * x + n.y * y + n.z * z);
}

/* The normal that mirrors the lamp, at the top left, into the eye. */
static float facing_lamp(normal n) {
    return facing(n, -0.36F, -0.46F, 0.8117F);
}

static crm_shade add_white(crm_shade shade, float white) {
    for (int i = 0; i < 3; i++) {
        shade.rgb[i] += white * (1 - shade.rgb[i]);
    }
    shade.tint *= 1 - white;
    shade.alpha += white * (1 - shade.alpha);
    return shade;
}

static crm_shade shade_ball(normal n) {
    float diffuse = facing(n, -0.42F, -0.54F, 0.73F);
    float rim = 1 - n.z;
    float bounced = 0.5F * rim * rim * facing(n, 0.55F, 0.83F, 0);
    float lamp = facing_lamp(n);
    crm_shade shade = {.tint = unit(0.40F + 0.66F * diffuse + bounced), .alpha = 1};
    return add_white(shade, unit(0.62F * powf(lamp, 70) + 0.22F * powf(lamp, 9)));
}

static crm_shade shade_steel(normal n) {
    /* A bright sky over a dark, curved horizon, and a floor that lightens towards the rim. */
    float height = -0.3F * n.x - 0.95F * n.y + 0.42F * n.z - 0.22F;
    float sky = 0.62F + 0.38F * ease(0, 0.7F, height);
    float ground = 0.14F + 0.62F * ease(0.15F, 1.15F, -height);
    float tint = ground + (sky - ground) * ease(-0.12F, 0.08F, height);
    crm_shade shade = {.tint = tint * (0.62F + 0.38F * ease(0, 0.45F, n.z)), .alpha = 1};
    float lamp = facing_lamp(n);
    return add_white(shade, unit(ease(0.95F, 0.99F, lamp) + 0.25F * powf(lamp, 8)));
}

static crm_shade shade_bubble(normal n) {
    float rim = 1 - n.z;
    float alpha = unit(0.16F + 0.62F * rim + 0.3F * rim * rim);
    /* The film drains downwards and swirls, and its thickness picks the color that it reflects. */
    float thickness = 6.5F * rim + 2.4F * n.y + 0.9F * sinf(3.1F * n.x + 2 * n.y);
    float fringe = 0.36F * ease(0.1F, 0.5F, rim) * (1 - 0.55F * ease(0.65F, 1, rim));
    crm_shade shade = {.tint = alpha * (1 - fringe), .alpha = alpha};
    for (int i = 0; i < 3; i++) {
        shade.rgb[i] = alpha * fringe * (0.58F + 0.42F * cosf(thickness - 2.094F * (float)i));
    }
    /* A lamp is mirrored twice: by the front of the film and, upside down, by the back. */
    float along = 0.78F * n.x - 0.62F * n.y, out = -0.62F * n.x - 0.78F * n.y;
    float bent = sqrtf(n.x * n.x + n.y * n.y);
    float front = along * along / 0.062F + (bent - 0.7F) * (bent - 0.7F) / 0.009F;
    float back = along * along / 0.2F + (bent - 0.82F) * (bent - 0.82F) / 0.003F;
    float white = out > 0 ? 0.8F * ease(1.1F, 0.35F, front) + 0.14F * powf(facing_lamp(n), 10)
                          : 0.3F * ease(1.2F, 0, back);
    return add_white(shade, white + 0.16F * ease(0.7F, 1, rim));
}

crm_shade crm_shade_at(int32_t look, float x, float y) {
    float square = x * x + y * y;
    float shrink = square > 1 ? 1 / sqrtf(square) : 1;
    normal n = {x * shrink, y * shrink, sqrtf(unit(1 - square))};
    switch (look) {
    case CAROM_LOOK_BALL:
        return shade_ball(n);
    case CAROM_LOOK_STEEL:
        return shade_steel(n);
    case CAROM_LOOK_BUBBLE:
        return shade_bubble(n);
    case CAROM_LOOK_GLOW:
        return (crm_shade){.tint = crm_glow_at(square), .alpha = crm_glow_at(square)};
    case CAROM_LOOK_SHADOW:
        return (crm_shade){.tint = crm_shadow_at(square), .alpha = crm_shadow_at(square)};
    default:
        return (crm_shade){.tint = 1, .alpha = 1};
    }
}

carom_status carom_round_sprite(int32_t look, carom_color color, int32_t side, uint8_t *pixels) {
    if (look < 0 || look >= CRM_LOOKS || side < 1 || side > CAROM_MAX_PICTURE_SIDE || !pixels) {
        return CAROM_ERROR_ARGUMENT;
    }
    float r = (float)side / 2;
    for (int32_t row = 0; row < side; row++) {
        for (int32_t column = 0; column < side; column++, pixels += 4) {
            float x = (float)column + 0.5F - r, y = (float)row + 0.5F - r;
            crm_shade shade = crm_shade_at(look, x / r, y / r);
            for (int i = 0; i < 3; i++) {
                float light =
                    shade.rgb[i] + shade.tint * (float)(color >> (16 - 8 * i) & 255) / 255;
                pixels[i] =
                    (uint8_t)(255 * (shade.alpha > 0 ? unit(light / shade.alpha) : 0) + 0.5F);
            }
            float cover = unit(r + 0.5F - sqrtf(x * x + y * y));
            pixels[3] = (uint8_t)(255 * crm_opacity(color) * shade.alpha * cover + 0.5);
        }
    }
    return CAROM_OK;
}
