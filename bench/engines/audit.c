#include "audit.h"

#include "harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double PARTED_OVERLAP = 0.1; /* radii */

struct auditor {
    const layout *input;
    carom_finder *finder;
    balls discs; /* the balls, then the pegs */
    bool *escaped;
};

auditor *auditor_create(const layout *input) {
    auditor *checker = bench_allocate(1, sizeof *checker);
    int count = input->balls.count;
    checker->input = input;
    checker->escaped = bench_allocate(count, sizeof *checker->escaped);
    checker->discs = balls_make(count + input->pegs.count, 0);
    memcpy(checker->discs.r, input->balls.r, count * sizeof *input->balls.r);
    for (int i = 0; i < input->pegs.count; i++) {
        checker->discs.at[count + i] = input->pegs.at[i];
        checker->discs.r[count + i] = input->pegs.r[i];
    }
    /* An idle second thread would spin on into the next timed step. */
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = 1;
    bench_require(carom_finder_create(&checker->finder, &runtime) == CAROM_OK, "no finder");
    return checker;
}

void auditor_destroy(auditor *checker) {
    if (checker) {
        carom_finder_destroy(checker->finder);
        balls_free(&checker->discs);
        free(checker->escaped);
        free(checker);
    }
}

/* Returns the worst overlap between balls, and notes that with pegs. */
static double sample_discs(auditor *checker, const balls *now, audit *findings) {
    const balls *discs = &checker->discs;
    memcpy(discs->at, now->at, now->count * sizeof *now->at);
    CAROM_DECLARE(carom_search, search);
    search.count = discs->count;
    search.at = &discs->at->x;
    search.r = discs->r;
    const carom_pair *pairs = NULL;
    int64_t count = 0;
    bench_require(carom_finder_find(checker->finder, &search, &pairs, &count) == CAROM_OK,
                  "the search for overlaps failed");
    double worst = 0;
    for (int64_t i = 0; i < count; i++) {
        int a = (int)pairs[i].a, b = (int)pairs[i].b;
        double dx = discs->at[a].x - discs->at[b].x, dy = discs->at[a].y - discs->at[b].y;
        double depth = discs->r[a] + discs->r[b] - sqrt(dx * dx + dy * dy);
        if (b < now->count) {
            worst = fmax(worst, depth / fmin(discs->r[a], discs->r[b]));
        } else if (a < now->count) {
            findings->fixture_overlap = fmax(findings->fixture_overlap, depth / discs->r[a]);
        }
    }
    return worst;
}

/* Negative outside a closed chain. */
static double distance_from_chain(const chain *wall, carom_vec at) {
    double nearest = INFINITY;
    bool inside = false;
    for (int i = 0; i < chain_segments(wall); i++) {
        carom_vec from = wall->points[i], to = chain_segment_end(wall, i);
        double x = at.x - from.x, y = at.y - from.y, dx = to.x - from.x, dy = to.y - from.y;
        double along = (x * dx + y * dy) / (dx * dx + dy * dy);
        along = along < 0 ? 0 : along > 1 ? 1 : along;
        double off_x = x - along * dx, off_y = y - along * dy;
        double square = off_x * off_x + off_y * off_y;
        nearest = square < nearest ? square : nearest;
        inside ^= (from.y > at.y) != (to.y > at.y) && x < y * dx / dy;
    }
    return wall->closed && !inside ? -sqrt(nearest) : sqrt(nearest);
}

/* Takes a centre's distance from a wall's middle, which is negative once it is through. */
static void note_distance(auditor *checker, int ball, double distance, double half_thickness,
                          audit *findings) {
    if (distance < 0 && !checker->escaped[ball]) {
        checker->escaped[ball] = true;
        findings->escapes++;
    }
    if (!checker->escaped[ball]) {
        double overlap = 1 - (distance - half_thickness) / checker->discs.r[ball];
        findings->fixture_overlap = fmax(findings->fixture_overlap, overlap);
    }
}

static void sample_walls(auditor *checker, const balls *now, double time, audit *findings) {
    const layout *input = checker->input;
    carom_vec min = input->settings.min, max = input->settings.max;
    for (int i = 0; layout_is_walled(input) && i < now->count; i++) {
        carom_vec at = now->at[i];
        double distance = fmin(fmin(at.x - min.x, max.x - at.x), fmin(at.y - min.y, max.y - at.y));
        note_distance(checker, i, distance, 0, findings);
    }
    for (const chain *wall = input->chains; wall < input->chains + input->chain_count; wall++) {
        double cosine = cos(wall->spin * time), sine = sin(wall->spin * time);
        for (int i = 0; i < now->count; i++) {
            double x = now->at[i].x - wall->pivot.x, y = now->at[i].y - wall->pivot.y;
            carom_vec turned_back = {wall->pivot.x + cosine * x + sine * y,
                                     wall->pivot.y - sine * x + cosine * y};
            note_distance(checker, i, distance_from_chain(wall, turned_back), wall->r, findings);
        }
    }
}

void auditor_sample(auditor *checker, const balls *now, double time, audit *findings) {
    double overlap = sample_discs(checker, now, findings);
    findings->overlap = fmax(findings->overlap, overlap);
    findings->parted_at = overlap < PARTED_OVERLAP
                              ? fmin(findings->samples ? findings->parted_at : time, time)
                              : INFINITY;
    findings->samples++;
    sample_walls(checker, now, time, findings);
}
