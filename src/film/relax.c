/* A merged pair becomes round by steepest descent of its area at fixed volume: mean curvature flow
 * of a polygonal profile. This file also builds alone, as WebAssembly. */
#include <carom/film.h>

#include <math.h>
#include <stdbool.h>

#include "base/maths.h"
#include "base/vec.h"

enum {
    MAX_POINTS = CAROM_RELAX_MAX_POINTS,
    MAX_STEPS = 20000,
    MAX_BLENDS = 40
};

static const double NECK = 0.25;   /* the first frame's neck, in radii of the smaller sphere */
static const double SHARPEST = 12; /* curvature past this, in those radii, draws no more points */
static const double STRIDE = 0.5;  /* how far a point may move in a step, in its sides */
static const double LONGEST_STEP = 0.1; /* in the flow's time; the last wobble decays in 0.25 */
static const double LAST_EXCESS = 1e-5; /* the share of the excess area left in the last frame */

/* Always holds the volume of the unit sphere, once normalised. */
typedef struct profile {
    int count;
    double area;
    vec at[MAX_POINTS];
} profile;

static void normalise(profile *p) {
    double area = 0, volume = 0, moment = 0;
    for (int i = 1; i < p->count; i++) {
        vec a = p->at[i - 1], b = p->at[i];
        double dx = b.x - a.x, slice = dx * (a.y * a.y + a.y * b.y + b.y * b.y) / 3;
        area += (a.y + b.y) * vec_length(vec_sub(b, a));
        volume += slice;
        moment += a.x * slice + dx * dx * (a.y * a.y + 2 * a.y * b.y + 3 * b.y * b.y) / 12;
    }
    double scale = cbrt(4 / (3 * volume)), centre = moment / volume;
    for (int i = 0; i < p->count; i++) {
        p->at[i] = (vec){(p->at[i].x - centre) * scale, p->at[i].y * scale};
    }
    p->area = CRM_PI * area * scale * scale;
}

static void join_spheres(profile *p, double r_a, double r_b) {
    double neck = NECK * lesser(r_a, r_b);
    double open_a = asin(neck / r_a), open_b = asin(neck / r_b);
    int last = p->count - 1, middle = (int)(last * (1 + r_a / (r_a + r_b)) / 3 + 0.5);
    for (int i = 0; i <= middle; i++) {
        double angle = (CRM_PI - open_a) * i / middle;
        p->at[i] = (vec){-r_a * (cos(open_a) + cos(angle)), r_a * sin(angle)};
    }
    for (int i = middle + 1; i <= last; i++) {
        double angle = (CRM_PI - open_b) * (last - i) / (last - middle);
        p->at[i] = (vec){r_b * (cos(open_b) + cos(angle)), r_b * sin(angle)};
    }
    normalise(p);
}

/* What `count` points can reach: a little more than 4 pi, for their corners. */
static double round_area(int count) {
    profile p = {.count = count};
    for (int i = 0; i < count; i++) {
        p.at[i] = (vec){-cos(CRM_PI * i / (count - 1)), sin(CRM_PI * i / (count - 1))};
    }
    normalise(&p);
    return p.area;
}

/* The gradients of area and volume at each point, along its normal and without their 2 pi. */
typedef struct forces {
    vec normal[MAX_POINTS];
    double tension[MAX_POINTS], swell[MAX_POINTS];
    double side[MAX_POINTS], stiffness[MAX_POINTS]; /* from a point to the next */
} forces;

static void find_forces(const profile *p, forces *f) {
    vec by_area = {0, 0}, by_volume = {0, 0}; /* from the side before */
    for (int i = 0; i < p->count; i++) {
        vec area = by_area, volume = by_volume;
        f->stiffness[i] = 0;
        if (i + 1 < p->count) {
            vec a = p->at[i], b = p->at[i + 1], d = vec_sub(b, a), out = {-d.y, d.x};
            double side = vec_length(d), stiffness = (a.y + b.y) / (2 * side);
            f->side[i] = side;
            f->stiffness[i] = stiffness;
            area = vec_add(area, (vec){-stiffness * d.x, side / 2 - stiffness * d.y});
            by_area = (vec){stiffness * d.x, side / 2 + stiffness * d.y};
            volume = vec_add(volume, vec_scale(out, (2 * a.y + b.y) / 6));
            by_volume = vec_scale(out, (a.y + 2 * b.y) / 6);
        }
        if (i == 0 || i + 1 == p->count) {
            volume.y = 0; /* the poles stay on the axis */
        }
        f->swell[i] = vec_length(volume);
        f->normal[i] = vec_scale(volume, 1 / f->swell[i]);
        f->tension[i] = vec_dot(area, f->normal[i]);
    }
}

/* An implicit step, so that short sides need no short steps: one tridiagonal system, solved for
 * tension and for unit pressure, which are then mixed so as to keep the volume. */
static void find_moves(const forces *f, int count, double dt, double *move) {
    double ratio[MAX_POINTS], pull[MAX_POINTS], push[MAX_POINTS];
    double link = 0, last_ratio = 0, last_pull = 0, last_push = 0;
    for (int i = 0; i < count; i++) {
        double inverse = 1 / (f->swell[i] / dt + f->stiffness[i] + link * (1 - last_ratio));
        pull[i] = last_pull = (link * last_pull - f->tension[i]) * inverse;
        push[i] = last_push = (link * last_push + f->swell[i]) * inverse;
        link = f->stiffness[i];
        ratio[i] = last_ratio = link * inverse;
    }
    double lost = 0, gained = 0;
    for (int i = count; i-- > 0;) {
        last_pull = pull[i] += ratio[i] * last_pull;
        last_push = push[i] += ratio[i] * last_push;
        lost -= f->swell[i] * last_pull;
        gained += f->swell[i] * last_push;
    }
    for (int i = 0; i < count; i++) {
        move[i] = pull[i] + lost / gained * push[i];
    }
}

/* Spreads the points by length and by bend, so that the neck keeps enough of them. */
static void respace(const profile *from, profile *to, double sharpest) {
    int last = from->count - 1;
    double side[MAX_POINTS], bend[MAX_POINTS], share[MAX_POINTS], total = 0;
    vec before = {0, 0};
    for (int i = 0; i <= last; i++) {
        vec d = i < last ? vec_sub(from->at[i + 1], from->at[i]) : before;
        side[i] = vec_length(d);
        vec in = i > 0 ? before : (vec){-d.x, d.y};
        vec out = i < last ? d : (vec){-d.x, d.y};
        double lengths = side[i] * side[i > 0 ? i - 1 : 0];
        double turn = sqrt(greater(0, 2 - 2 * vec_dot(in, out) / lengths));
        bend[i] = copysign(2 * turn / (side[i] + lengths / side[i]), vec_cross(out, in));
        before = d;
    }
    for (int i = 0; i < last; i++) {
        share[i] = side[i] * (1 + lesser(sharpest, (fabs(bend[i]) + fabs(bend[i + 1])) / 2) / 2);
        total += share[i];
    }
    *to = *from;
    double passed = 0;
    for (int i = 1, j = 0; i < last; i++) {
        while (j + 1 < last && passed + share[j] < total * i / last) {
            passed += share[j++];
        }
        double t = (total * i / last - passed) / share[j], both = bend[j] * bend[j + 1];
        /* The harmonic mean does not overshoot beside the crease. */
        double bulge = both > 0 ? t * (1 - t) * side[j] * both / (bend[j] + bend[j + 1]) : 0;
        vec d = vec_sub(from->at[j + 1], from->at[j]);
        to->at[i] = vec_add(from->at[j], (vec){t * d.x - bulge * d.y, t * d.y + bulge * d.x});
    }
}

/* Takes one step, of at most *dt, and leaves in *dt the length to try next. */
static void flow(const profile *from, profile *to, double sharpest, double *dt) {
    forces f;
    double move[MAX_POINTS], stride;
    find_forces(from, &f);
    do {
        find_moves(&f, from->count, *dt, move);
        stride = 0;
        for (int i = 1; i < from->count; i++) {
            stride = greater(stride, (fabs(move[i - 1]) + fabs(move[i])) / (2 * f.side[i - 1]));
        }
        *dt = lesser(LONGEST_STEP, *dt * lesser(1.5, 0.8 * STRIDE / stride));
    } while (stride > STRIDE);
    profile moved = *from;
    for (int i = 0; i < from->count; i++) {
        moved.at[i] = vec_add(from->at[i], vec_scale(f.normal[i], move[i]));
    }
    respace(&moved, to, sharpest);
    normalise(to);
}

/* The shape between two steps that has the given area, to within `slack`. */
static void blend(const profile *a, const profile *b, double area, double slack, profile *between) {
    double low = 0, high = 1, t = (a->area - area) / (a->area - b->area);
    between->count = a->count;
    for (int round = 0; round < MAX_BLENDS; round++) {
        for (int i = 0; i < a->count; i++) {
            between->at[i] = vec_add(vec_scale(a->at[i], 1 - t), vec_scale(b->at[i], t));
        }
        normalise(between);
        if (fabs(between->area - area) <= slack) {
            return;
        }
        *(between->area > area ? &low : &high) = t;
        t = (low + high) / 2;
    }
}

/* The share of the excess area that a frame keeps: a quick snap that eases into rest. */
static double excess_at(int frame, int frame_count) {
    double left = 1 - (double)frame / (frame_count - 1);
    return LAST_EXCESS * (1 + left) + (1 - 2 * LAST_EXCESS) * left * left * left;
}

static bool is_radius(double r) {
    return r > 0 && isfinite(r * r * 32);
}

carom_status carom_relax_pair(double r_a, double r_b, int32_t frame_count, int32_t point_count,
                              carom_vec *outlines, double *areas) {
    if (!outlines || !is_radius(r_a) || !is_radius(r_b) || frame_count < 2 ||
        point_count < CAROM_RELAX_MIN_POINTS) {
        return CAROM_ERROR_ARGUMENT;
    }
    double larger = greater(r_a, r_b), a = r_a / larger, b = r_b / larger;
    if (frame_count > CAROM_RELAX_MAX_FRAMES || point_count > MAX_POINTS ||
        lesser(a, b) * CAROM_RELAX_MAX_RATIO < 1 - 1e-12) {
        return CAROM_ERROR_LIMIT;
    }

    profile now = {.count = point_count};
    join_spheres(&now, a, b);
    profile before = now, shown = now;
    double radius = larger * cbrt(a * a * a + b * b * b), dt = 1e-3 * a * a * b * b;
    double least = round_area(point_count), excess = now.area - least;
    for (int frame = 0, steps = 0; frame < frame_count; frame++) {
        if (frame > 0) {
            double wanted = least + excess * excess_at(frame, frame_count);
            for (; !(now.area <= wanted); steps++) {
                if (steps == MAX_STEPS) {
                    return CAROM_ERROR_NOT_CONVERGED;
                }
                before = now;
                flow(&before, &now, SHARPEST / lesser(a, b), &dt);
            }
            double next = least + excess * excess_at(frame + 1, frame_count);
            blend(&before, &now, wanted, (wanted - next) / 8, &shown);
        }
        for (int i = 0; i < point_count; i++) {
            *outlines++ = vec_scale(shown.at[i], radius);
        }
        if (areas) {
            areas[frame] = shown.area * radius * radius;
        }
    }
    return CAROM_OK;
}
