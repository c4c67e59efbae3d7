/* Splits the group of colors with the greatest error at its mean, along its widest channel, until
 * there are enough groups. */
#include "draw/render/palette.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct bin {
    double sum[3]; /* of the pixels' channels, and then their mean */
    double weight;
} bin;

typedef struct group {
    bin *bins;
    size_t count;
    double mean[3], error;
    int widest;
} group;

static int channel_of(uint32_t pixel, int channel) {
    return (int)(pixel >> (16 - 8 * channel) & 255);
}

static uint32_t bin_of(uint32_t pixel) {
    return (pixel >> 6 & 0x3f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f);
}

static group measure(bin *bins, size_t count) {
    group made = {.bins = bins, .count = count};
    double most = 0;
    for (int channel = 0; channel < 3; channel++) {
        double weight = 0, sum = 0, squares = 0;
        for (const bin *one = bins; one < bins + count; one++) {
            weight += one->weight;
            sum += one->weight * one->sum[channel];
            squares += one->weight * one->sum[channel] * one->sum[channel];
        }
        made.mean[channel] = sum / weight;
        double error = count > 1 ? squares - sum * made.mean[channel] : 0;
        made.error += error;
        if (error > most) {
            most = error;
            made.widest = channel;
        }
    }
    return made;
}

/* Leaves the lower part in `whole`, and returns the upper. */
static group split(group *whole) {
    bin *bins = whole->bins;
    size_t lower = 0;
    for (size_t i = 0; i < whole->count; i++) {
        if (bins[i].sum[whole->widest] < whole->mean[whole->widest]) {
            bin moved = bins[i];
            bins[i] = bins[lower];
            bins[lower++] = moved;
        }
    }
    lower = lower < 1 ? 1 : lower < whole->count ? lower : whole->count - 1;
    group upper = measure(bins + lower, whole->count - lower);
    *whole = measure(bins, lower);
    return upper;
}

/* Moves the bins that hold pixels to the front, and returns how many they are. */
static size_t fill_bins(bin *bins, const uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bin *one = &bins[bin_of(pixels[i])];
        one->weight++;
        for (int channel = 0; channel < 3; channel++) {
            one->sum[channel] += channel_of(pixels[i], channel);
        }
    }
    size_t used = 0;
    for (size_t i = 0; i < CRM_PALETTE_BINS; i++) {
        bin one = bins[i];
        if (one.weight > 0) {
            /* The root keeps a wide background from taking the colors that a small ball needs. */
            bins[used++] =
                (bin){{one.sum[0] / one.weight, one.sum[1] / one.weight, one.sum[2] / one.weight},
                      pow(one.weight, 0.7)};
        }
    }
    return used;
}

bool crm_palette_choose(crm_palette *palette, const uint32_t *pixels, size_t count) {
    bin *bins = calloc(CRM_PALETTE_BINS, sizeof *bins);
    if (!bins) {
        return false;
    }
    group groups[CRM_PALETTE_MOST];
    groups[0] = measure(bins, fill_bins(bins, pixels, count));
    int32_t made = 1;
    for (; made < CRM_PALETTE_MOST; made++) {
        group *worst = groups;
        for (group *one = groups; one < groups + made; one++) {
            worst = one->error > worst->error ? one : worst;
        }
        if (worst->count < 2) {
            break;
        }
        groups[made] = split(worst);
    }
    memset(palette, 0, sizeof *palette);
    palette->count = made;
    for (int32_t i = 0; i < made; i++) {
        for (int channel = 0; channel < 3; channel++) {
            palette->rgb[i][channel] = (uint8_t)lround(groups[i].mean[channel]);
        }
    }
    free(bins);
    return true;
}

static int distance(const uint8_t *rgb, uint32_t pixel) {
    int square = 0;
    for (int channel = 0; channel < 3; channel++) {
        int apart = rgb[channel] - channel_of(pixel, channel);
        square += apart * apart;
    }
    return square;
}

static uint8_t find_nearest(const crm_palette *palette, uint32_t pixel) {
    int best = 0, least = distance(palette->rgb[0], pixel);
    for (int i = 1; i < palette->count; i++) {
        int square = distance(palette->rgb[i], pixel);
        if (square < least) {
            least = square;
            best = i;
        }
    }
    return (uint8_t)best;
}

double crm_palette_apply(crm_palette *palette, const uint32_t *pixels, size_t count,
                         uint8_t *entries) {
    int64_t error = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t *nearest = &palette->nearest[bin_of(pixels[i])];
        if (!*nearest) {
            *nearest = (uint8_t)(1 + find_nearest(palette, pixels[i]));
        }
        entries[i] = (uint8_t)(*nearest - 1);
        error += distance(palette->rgb[entries[i]], pixels[i]);
    }
    return (double)error / (double)count;
}
