#include "layout.h"

#include "harness/harness.h"

#include <math.h>
#include <stdlib.h>

balls balls_make(int count, double r) {
    balls set = {.count = count,
                 .at = bench_allocate(count, sizeof *set.at),
                 .v = bench_allocate(count, sizeof *set.v),
                 .r = bench_allocate(count, sizeof *set.r)};
    for (int i = 0; i < count; i++) {
        set.r[i] = r;
    }
    return set;
}

void balls_free(balls *set) {
    free(set->at);
    free(set->v);
    free(set->r);
}

double balls_energy(const balls *set) {
    double sum = 0;
    for (int i = 0; i < set->count; i++) {
        sum += set->v[i].x * set->v[i].x + set->v[i].y * set->v[i].y;
    }
    return sum / 2 / set->count;
}

double balls_mean_height(const balls *set) {
    double sum = 0;
    for (int i = 0; i < set->count; i++) {
        sum += set->at[i].y;
    }
    return sum / set->count;
}

double balls_worst_overlap(const balls *set) {
    carom_search search;
    carom_search_init(&search, sizeof search);
    search.count = set->count;
    search.at = &set->at->x;
    search.r = set->r;
    carom_finder *finder = NULL;
    const carom_pair *pairs = NULL;
    int64_t count = 0;
    bench_require(carom_finder_create(&finder, NULL) == CAROM_OK &&
                      carom_finder_find(finder, &search, &pairs, &count) == CAROM_OK,
                  "the search for overlaps failed");
    double worst = 0;
    for (int64_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        double distance = hypot(set->at[a].x - set->at[b].x, set->at[a].y - set->at[b].y);
        worst = fmax(worst, (set->r[a] + set->r[b] - distance) / fmin(set->r[a], set->r[b]));
    }
    carom_finder_destroy(finder);
    return worst;
}

layout layout_box(double width, double height, int32_t bound) {
    layout input = {.restitution = 1};
    carom_settings_init(&input.settings, sizeof input.settings);
    input.settings.solid = CAROM_SOLID_DISC;
    input.settings.sleeping = 0;
    input.settings.max = (carom_vec){width, height};
    for (int side = 0; side < 4; side++) {
        input.settings.sides[side] = bound;
    }
    return input;
}

void layout_free(layout *input) {
    balls_free(&input->balls);
    balls_free(&input->pegs);
}

balls staggered_pegs(int columns, int rows, double space, double r) {
    balls pegs = balls_make(columns * rows, r);
    for (int i = 0; i < pegs.count; i++) {
        int row = i / columns;
        pegs.at[i] = (carom_vec){space * (1 + i % columns + 0.5 * (row % 2)), space * (1 + row)};
    }
    return pegs;
}
