/* A pixel is worked on as four 16-bit lanes of one 64-bit number: blue, red, green and alpha. */
#include "draw/render/splat.h"
#include <math.h>
#include <stdlib.h>

#define LANES 0x00ff00ff00ff00ffU
#define OPAQUE 0xff000000U

enum {
    SMALLEST_SPRITE = 32
};

static inline uint64_t spread(uint32_t pixel) {
    return ((uint64_t)pixel << 24 | pixel) & LANES;
}

static inline uint32_t gather(uint64_t lanes) {
    return (uint32_t)(lanes | lanes >> 24);
}

/* `share` is out of 256. */
static inline uint64_t part_of(uint64_t lanes, uint32_t share) {
    return (lanes * share + 0x0080008000800080U) >> 8 & LANES;
}

static inline uint32_t out_of_256(uint32_t byte) {
    return byte + (byte >> 7);
}

static inline uint32_t blend(uint32_t below, uint64_t color, uint32_t share) {
    return gather((color * share + spread(below) * (256 - share) + 0x0080008000800080U) >> 8 &
                  LANES);
}

static inline uint32_t lay_over(uint32_t below, uint64_t above) {
    uint64_t sum = above + part_of(spread(below), 256 - out_of_256((uint32_t)(above >> 48)));
    uint64_t carried = sum >> 8 & 0x0001000100010001U;
    return gather((sum | carried * 255) & LANES);
}

static inline float between(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

static inline float opacity_of(const carom_round *round) {
    return (float)(int32_t)out_of_256(255 - (round->color >> 24));
}

crm_area crm_round_area(const carom_round *round, crm_area within) {
    float left = (float)within.left, right = (float)within.right;
    float top = (float)within.top, bottom = (float)within.bottom;
    return (crm_area){(int32_t)between(round->x - round->r, left, right),
                      (int32_t)between(round->y - round->r, top, bottom),
                      (int32_t)between(round->x + round->r + 1, left, right),
                      (int32_t)between(round->y + round->r + 1, top, bottom)};
}

/* A texel is a shade's rgb and alpha in the lanes, with its tint in the spare byte of the first. */
static uint64_t texel_of(crm_shade shade) {
    uint32_t pixel = (uint32_t)(255 * shade.alpha + 0.5F) << 24;
    for (int i = 0; i < 3; i++) {
        pixel |= (uint32_t)(255 * shade.rgb[i]) << (16 - 8 * i);
    }
    return spread(pixel) | (uint64_t)(255 * shade.tint + 0.5F) << 8;
}

static uint64_t *make_sprite(int32_t look, int32_t side) {
    uint64_t *texels = malloc((size_t)side * (size_t)side * sizeof *texels);
    float step = 2 / (float)side;
    for (int32_t y = 0; texels && y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            texels[y * side + x] = texel_of(
                crm_shade_at(look, ((float)x + 0.5F) * step - 1, ((float)y + 0.5F) * step - 1));
        }
    }
    return texels;
}

void crm_sprites_release(crm_sprites *sprites) {
    crm_stamps_release(&sprites->stamps);
    for (int look = 0; look < CRM_LOOKS; look++) {
        for (int level = 0; level < CRM_SPRITE_LEVELS; level++) {
            free(sprites->levels[look][level]);
        }
    }
}

/* The columns of a row that a round touches at all, and those that it covers whole. */
typedef struct span {
    int32_t from, solid_from, solid_to, to;
} span;

static inline span span_of(const carom_round *round, crm_area area, float dy) {
    float outer = round->r + 0.5F, inner = round->r - 0.5F;
    float reach = sqrtf(between(outer * outer - dy * dy, 0, INFINITY));
    float solid = sqrtf(between(inner * inner - dy * dy, 0, INFINITY)) - 0.5F;
    float from = between(round->x - reach, (float)area.left, (float)area.right);
    float to = between(round->x + reach + 0.5F, from, (float)area.right);
    float solid_from = between(round->x - solid + 1, from, to);
    return (span){(int32_t)from, (int32_t)solid_from,
                  (int32_t)between(round->x + solid, solid_from, to), (int32_t)to};
}

static inline uint32_t cover_at(const carom_round *round, int32_t x, float dy, float opacity) {
    float dx = (float)x + 0.5F - round->x;
    return (uint32_t)(int32_t)(opacity * between(round->r + 0.5F - sqrtf(dx * dx + dy * dy), 0, 1));
}

static void splat_disc(const crm_canvas *canvas, const carom_round *round) {
    crm_area area = crm_round_area(round, canvas->area);
    uint64_t color = spread(round->color | OPAQUE);
    float opacity = opacity_of(round);
    for (int32_t y = area.top; y < area.bottom; y++) {
        float dy = (float)y + 0.5F - round->y;
        span row = span_of(round, area, dy);
        uint32_t *pixel = crm_pixel_at(canvas, row.from, y);
        for (int32_t x = row.from; x < row.to; x++, pixel++) {
            bool solid = x >= row.solid_from && x < row.solid_to;
            *pixel =
                blend(*pixel, color, solid ? (uint32_t)opacity : cover_at(round, x, dy, opacity));
        }
    }
}

/* Takes the nearest texel of a sprite with several to a pixel, and cuts the rim out exactly. */
static bool splat_shaded(const crm_canvas *canvas, crm_sprites *sprites, int32_t look,
                         const carom_round *round) {
    int level = 0;
    while (level < CRM_SPRITE_LEVELS - 1 && (float)(SMALLEST_SPRITE << level) < 5 * round->r) {
        level++;
    }
    int32_t side = SMALLEST_SPRITE << level;
    uint64_t **sprite = &sprites->levels[look][level];
    if (!*sprite && !(*sprite = make_sprite(look, side))) {
        return false;
    }
    crm_area area = crm_round_area(round, canvas->area);
    uint64_t color = spread(round->color & ~OPAQUE);
    float opacity = opacity_of(round);
    float step = (float)side / (2 * round->r), last = (float)(side - 1);
    float u0 = (0.5F - round->x + round->r) * step;
    for (int32_t y = area.top; y < area.bottom; y++) {
        float dy = (float)y + 0.5F - round->y;
        span row = span_of(round, area, dy);
        const uint64_t *texels = *sprite + side * (int32_t)between((dy + round->r) * step, 0, last);
        uint32_t *pixel = crm_pixel_at(canvas, row.from, y);
        for (int32_t x = row.from; x < row.to; x++, pixel++) {
            uint64_t texel = texels[(int32_t)between(u0 + (float)x * step, 0, last)];
            uint64_t lit = (texel & LANES) + (color * out_of_256(texel >> 8 & 255) >> 8 & LANES);
            bool solid = x >= row.solid_from && x < row.solid_to;
            uint32_t cover = solid ? (uint32_t)opacity : cover_at(round, x, dy, opacity);
            *pixel = lay_over(*pixel, part_of(lit, cover));
        }
    }
    return true;
}

/* The soft looks cover many pixels, so they keep to 32-bit steps that the compiler vectorises. */
static inline uint32_t add_light(uint32_t below, uint32_t color, uint32_t share) {
    uint32_t even = (below & 0xff00ff) + ((color & 0xff00ff) * share >> 8 & 0xff00ff);
    uint32_t green = (below & 0xff00) + ((color & 0xff00) * share >> 8 & 0xff00);
    uint32_t carried = (even & 0x1000100) | (green & 0x10000);
    return (below & OPAQUE) | (even & 0xff00ff) | (green & 0xff00) | (carried - (carried >> 8));
}

static inline uint32_t add_shade(uint32_t below, uint32_t color, uint32_t share) {
    uint32_t even = (color & 0xff00ff) * share + (below & 0xff00ff) * (256 - share);
    uint32_t odd = (color >> 8 & 0xff00ff) * share + (below >> 8 & 0xff00ff) * (256 - share);
    return ((even + 0x800080) >> 8 & 0xff00ff) | ((odd + 0x800080) & 0xff00ff00);
}

static void splat_soft(const crm_canvas *canvas, int32_t look, const carom_round *round) {
    crm_area area = crm_round_area(round, canvas->area);
    uint32_t color = round->color | OPAQUE;
    float opacity = opacity_of(round);
    float step = 1 / round->r;
    for (int32_t y = area.top; y < area.bottom; y++) {
        float dy = (float)y + 0.5F - round->y;
        span row = span_of(round, area, dy);
        float u0 = ((float)row.from + 0.5F - round->x) * step, v = dy * step;
        uint32_t *pixels = crm_pixel_at(canvas, row.from, y);
        int32_t count = row.to - row.from;
        if (look == CAROM_LOOK_GLOW) {
            for (int32_t i = 0; i < count; i++) {
                float u = u0 + (float)i * step;
                int32_t share = (int32_t)(opacity * crm_glow_at(u * u + v * v));
                pixels[i] = add_light(pixels[i], color, (uint32_t)share);
            }
        } else {
            for (int32_t i = 0; i < count; i++) {
                float u = u0 + (float)i * step;
                int32_t share = (int32_t)(opacity * crm_shadow_at(u * u + v * v));
                pixels[i] = add_shade(pixels[i], color, (uint32_t)share);
            }
        }
    }
}

bool crm_splat(const crm_canvas *canvas, crm_sprites *sprites, int32_t look,
               const carom_round *rounds, size_t count) {
    bool fine = true;
    for (size_t i = 0; fine && i < count;) {
        if (look == CAROM_LOOK_GLOW || look == CAROM_LOOK_SHADOW) {
            splat_soft(canvas, look, &rounds[i++]);
        } else if (rounds[i].r < CRM_STAMPED_UNDER) {
            size_t stamped = crm_stamp(canvas, &sprites->stamps, look, rounds + i, count - i);
            fine = stamped > 0;
            i += stamped;
        } else if (look == CAROM_LOOK_DISC) {
            splat_disc(canvas, &rounds[i++]);
        } else {
            fine = splat_shaded(canvas, sprites, look, &rounds[i++]);
        }
    }
    return fine;
}
