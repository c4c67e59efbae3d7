#include "draw/render/stamp.h"
#include "draw/list.h"
#include <stdlib.h>
#include <string.h>

enum {
    RADII_A_PIXEL = 16,
    PHASES = 4,  /* places within a pixel, along each axis */
    SAMPLES = 4, /* of a pixel, likewise */
    WIDEST = 12,
    BAND_ROWS = 32,
    PIXELS_A_CACHE_LINE = 16,
    BANDS = CAROM_MAX_PICTURE_SIDE / BAND_ROWS + 2,
    LEAST_DEALT = 2048,
    MOST_DEALT = 1 << 18
};

/* Four pixels, each as two halves: blue and green, then red and alpha, if little-endian. */
typedef uint16_t halves __attribute__((vector_size(16), aligned(4)));
typedef uint32_t pixels __attribute__((vector_size(16), aligned(4)));

/* Four pixels of a tile. `tint` and `alpha` are out of 256, and the same in both halves. */
typedef struct crm_stamp_quad {
    halves light, tint, alpha;
} quad;

typedef struct tile {
    const quad *quads;
    int32_t across, rows;
} tile;

/* Rounds reach no further than this many pixels, wherever in a pixel they start. */
static inline int32_t side_of(int32_t radius) {
    return (2 * radius + 2 * RADII_A_PIXEL - 1) / RADII_A_PIXEL;
}

static inline int32_t quads_across(int32_t side) {
    return (side + 3) / 4;
}

/* The mean shade of the pixel whose top left corner is at (x, y) from the centre. */
static crm_shade average(int32_t look, float r, float x, float y) {
    crm_shade sum = {{0, 0, 0}, 0, 0};
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            float dx = x + ((float)column + 0.5F) / SAMPLES, dy = y + ((float)row + 0.5F) / SAMPLES;
            float cover = fminf((r - sqrtf(dx * dx + dy * dy)) * SAMPLES + 0.5F, 1);
            if (cover > 0) {
                crm_shade shade = crm_shade_at(look, dx / r, dy / r);
                cover /= SAMPLES * SAMPLES;
                for (int i = 0; i < 3; i++) {
                    sum.rgb[i] += cover * shade.rgb[i];
                }
                sum.tint += cover * shade.tint;
                sum.alpha += cover * shade.alpha;
            }
        }
    }
    return sum;
}

/* Rounds down what is added to the tinted part, so that no channel can overflow. */
static void set_pixel(quad *four, int32_t which, crm_shade shade) {
    uint16_t alpha = (uint16_t)lroundf(256 * fminf(shade.alpha, 1));
    uint16_t tint = (uint16_t)lroundf(fminf(256 * shade.tint, alpha));
    uint32_t room = 255U * (uint32_t)(alpha - tint) / 256, light = room << 24;
    for (int i = 0; i < 3; i++) {
        light |= (uint32_t)fminf(255 * shade.rgb[i], (float)room) << (16 - 8 * i);
    }
    pixels lights = (pixels)four->light;
    lights[which] = light;
    four->light = (halves)lights;
    four->tint[2 * which] = four->tint[2 * which + 1] = tint;
    four->alpha[2 * which] = four->alpha[2 * which + 1] = alpha;
}

static quad *make_tiles(int32_t look, int32_t radius) {
    int32_t side = side_of(radius), across = quads_across(side);
    float r = (float)radius / RADII_A_PIXEL;
    quad *tiles = calloc((size_t)side * (size_t)across * PHASES * PHASES, sizeof *tiles);
    quad *row = tiles;
    for (int32_t phase = 0; tiles && phase < PHASES * PHASES; phase++) {
        int32_t down = phase / PHASES;
        float x = r + ((float)(phase % PHASES) + 0.5F) / PHASES;
        float y = r + ((float)down + 0.5F) / PHASES;
        for (int32_t j = 0; j < side; j++, row += across) {
            for (int32_t i = 0; i < side; i++) {
                set_pixel(&row[i / 4], i % 4,
                          average(r < CRM_SHADED_FROM ? CAROM_LOOK_DISC : look, r, (float)i - x,
                                  (float)j - y));
            }
        }
    }
    return tiles;
}

void crm_stamps_release(crm_stamps *stamps) {
    free(stamps->dealt);
    for (int look = 0; look < CRM_LOOKS; look++) {
        for (int radius = 0; radius < CRM_STAMP_RADII; radius++) {
            free(stamps->tiles[look][radius]);
        }
    }
}

static inline quad faded(quad four, uint16_t opacity) {
    return (quad){(four.light & 255) * opacity >> 8 | ((four.light >> 8) * opacity & 0xff00),
                  four.tint * opacity >> 8, (four.alpha * opacity + 255) >> 8};
}

static inline void press(uint32_t *row, ptrdiff_t stride, tile part, carom_color color) {
    halves ink = (halves)((pixels){0} + (color | 0xff000000U));
    halves low = ink & 255, high = ink >> 8;
    uint16_t opacity = (uint16_t)(255 - (color >> 24));
    for (int32_t y = 0; y < part.rows; y++, row += stride) {
        for (int32_t x = 0; x < 4 * part.across; x += 4, part.quads++) {
            quad four = opacity == 255 ? *part.quads : faded(*part.quads, opacity);
            halves below, keep = 256 - four.alpha;
            memcpy(&below, row + x, sizeof below);
            below = four.light + ((low * four.tint + (below & 255) * keep + 128) >> 8 |
                                  ((high * four.tint + (below >> 8) * keep + 128) & 0xff00));
            memcpy(row + x, &below, sizeof below);
        }
    }
}

/* A tile that hangs over the canvas's side is pressed on a copy of what lies under it. */
static void press_at_edge(const crm_canvas *canvas, int32_t left, int32_t top, tile part,
                          carom_color color) {
    uint32_t copy[WIDEST * WIDEST] = {0};
    int32_t from = left > canvas->area.left ? left : canvas->area.left;
    int32_t end = left + WIDEST < canvas->area.right ? left + WIDEST : canvas->area.right;
    if (from >= end) {
        return;
    }
    size_t bytes = (size_t)(end - from) * sizeof *copy;
    for (int32_t y = 0; y < part.rows; y++) {
        memcpy(&copy[y * WIDEST + from - left], crm_pixel_at(canvas, from, top + y), bytes);
    }
    press(copy, WIDEST, part, color);
    for (int32_t y = 0; y < part.rows; y++) {
        memcpy(crm_pixel_at(canvas, from, top + y), &copy[y * WIDEST + from - left], bytes);
    }
}

/* In phases, from WIDEST pixels before the picture's edge, so that it is never negative. */
static inline uint32_t start_of(float middle, int32_t radius) {
    return (uint32_t)(int32_t)(middle * PHASES +
                               (float)(WIDEST * RADII_A_PIXEL - radius) * PHASES / RADII_A_PIXEL);
}

static bool stamp_each(crm_canvas to, crm_stamps *stamps, int32_t look, const carom_round *rounds,
                       size_t count) {
    for (const carom_round *round = rounds; round < rounds + count; round++) {
        int32_t radius = (int32_t)(round->r * RADII_A_PIXEL + 0.5F);
        radius += !radius;
        quad **tiles = &stamps->tiles[look][radius];
        if (!*tiles && !(*tiles = make_tiles(look, radius))) {
            return false;
        }
        uint32_t x = start_of(round->x, radius), y = start_of(round->y, radius);
        int32_t left = (int32_t)(x / PHASES) - WIDEST, top = (int32_t)(y / PHASES) - WIDEST;
        int32_t side = side_of(radius), across = quads_across(side);
        int32_t from = top > to.area.top ? top : to.area.top;
        int32_t end = top + side < to.area.bottom ? top + side : to.area.bottom;
        if (from >= end) {
            continue;
        }
        int32_t phase = (int32_t)(y % PHASES * PHASES + x % PHASES);
        tile part = {*tiles + (phase * side + from - top) * across, across, end - from};
        if (left >= to.area.left && left + 4 * across <= to.area.right) {
            press(crm_pixel_at(&to, left, from), to.stride, part, round->color);
        } else {
            press_at_edge(&to, left, from, part, round->color);
        }
    }
    return true;
}

/* Bands are counted from one above the picture. A tile touches one band, or two. */
static inline int32_t band_of(const carom_round *round, float side) {
    return (int32_t)(round->y + side * (round->r + 1.5F) + BAND_ROWS) / BAND_ROWS;
}

/* Memory is read much faster in order than where the rounds happen to fall. */
static void fetch(const crm_canvas *strip) {
    for (int32_t y = strip->area.top; y < strip->area.bottom; y++) {
        for (int32_t x = strip->area.left; x < strip->area.right; x += PIXELS_A_CACHE_LINE) {
            __builtin_prefetch(crm_pixel_at(strip, x, y), 1, 2);
        }
    }
}

/* A crowd comes in no spatial order, so nearly every round would wait for memory. Dealt into bands
 * of rows that fit the cache, in their own order, they give the same pixels much sooner. */
static bool stamp_by_bands(const crm_canvas *canvas, crm_stamps *stamps, int32_t look,
                           const carom_round *rounds, size_t count) {
    if (!crm_draw_reserve(&stamps->dealt, &stamps->dealt_capacity, 2 * count, sizeof *rounds)) {
        return false;
    }
    uint32_t ends[BANDS + 1] = {0};
    for (const carom_round *round = rounds; round < rounds + count; round++) {
        int32_t first = band_of(round, -1), last = band_of(round, 1);
        ends[first + 1]++;
        ends[last + 1] += last != first;
    }
    for (int band = 1; band < BANDS; band++) {
        ends[band] += ends[band - 1];
    }
    for (const carom_round *round = rounds; round < rounds + count; round++) {
        int32_t first = band_of(round, -1), last = band_of(round, 1);
        stamps->dealt[ends[first]++] = *round;
        if (last != first) {
            stamps->dealt[ends[last]++] = *round;
        }
    }
    bool fine = true;
    crm_area whole = canvas->area;
    for (int32_t top = whole.top; fine && top < whole.bottom;) {
        int32_t band = top / BAND_ROWS + 1;
        int32_t bottom = band * BAND_ROWS < whole.bottom ? band * BAND_ROWS : whole.bottom;
        crm_canvas strip = {crm_pixel_at(canvas, whole.left, top),
                            canvas->stride,
                            {whole.left, top, whole.right, bottom}};
        if (ends[band] - ends[band - 1] > (uint32_t)(whole.right - whole.left) / 4) {
            fetch(&strip);
        }
        fine = stamp_each(strip, stamps, look, stamps->dealt + ends[band - 1],
                          ends[band] - ends[band - 1]);
        top = bottom;
    }
    return fine;
}

size_t crm_stamp(const crm_canvas *canvas, crm_stamps *stamps, int32_t look,
                 const carom_round *rounds, size_t count) {
    size_t small = 0;
    while (small < count && small < MOST_DEALT && rounds[small].r < CRM_STAMPED_UNDER) {
        small++;
    }
    bool fine = small < LEAST_DEALT ? stamp_each(*canvas, stamps, look, rounds, small)
                                    : stamp_by_bands(canvas, stamps, look, rounds, small);
    return fine ? small : 0;
}
