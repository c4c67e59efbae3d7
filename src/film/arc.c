#include "film/arc.h"

enum {
    NEWTON_STEPS = 8
};

/* (t - atan t) / t^3 */
static double atan_shortfall(double t) {
    double tt = t * t;
    if (tt < 0.005) {
        return 1.0 / 3 - tt * (0.2 - tt * (1.0 / 7 - tt * (1.0 / 9 - tt * (1.0 / 11 - tt / 13))));
    }
    return (t - atan(t)) / (t * tt);
}

crm_arc crm_arc_of(double chord, double sag) {
    double t = 2 * sag / chord, tt = t * t, q = 1 + tt; /* t is the tangent of half the slant */
    double shortfall = atan_shortfall(t), stretch = q * (1 - shortfall * tt);
    double fullness = 3 + tt - shortfall * q * q, growth = 2 * (stretch + 1) - fullness;
    vec slant = vec_scale((vec){1 - tt, 2 * t}, 1 / q);
    return (crm_arc){.chord = chord,
                     .length = chord * stretch,
                     .curvature = 2 * slant.y / chord,
                     .slant = slant,
                     .bulge = chord * sag * fullness / 4,
                     .bulge_by_chord = sag * (fullness - growth) / 2,
                     .bulge_by_sag = chord * growth / 2};
}

double crm_arc_sag_for(double chord, double bulge) {
    double sag = copysign(lesser(1.5 * fabs(bulge) / chord, 1.2 * sqrt(fabs(bulge))), bulge);
    for (int step = 0; step < NEWTON_STEPS; step++) {
        crm_arc arc = crm_arc_of(chord, sag);
        sag -= (arc.bulge - bulge) / arc.bulge_by_sag;
    }
    return sag;
}

/* An arc seen from its middle, where a line is no special case. */
typedef struct bow {
    vec middle, along;
    double curvature, reach_squared; /* from the middle to either end */
} bow;

static bow bow_of(const vec ends[2], double sag) {
    vec chord = vec_sub(ends[1], ends[0]), along = vec_scale(chord, 1 / vec_length(chord));
    double reach_squared = vec_dot(chord, chord) / 4 + sag * sag;
    return (bow){vec_step(vec_step(ends[0], chord, 0.5), vec_left(along), -sag), along,
                 2 * sag / reach_squared, reach_squared};
}

static bool within_reach(const bow *b, vec point) {
    vec offset = vec_sub(point, b->middle);
    return vec_dot(offset, offset) < b->reach_squared;
}

/* b's circle is middle + (along s + left k s^2 / 2) / (1 + k^2 s^2 / 4), and a's is where
 * k |p - middle|^2 / 2 = left . (p - middle). Together they make a quadratic in s. */
bool crm_arcs_cross(const vec a[2], double sag_a, const vec b[2], double sag_b) {
    bow p = bow_of(a, sag_a), q = bow_of(b, sag_b);
    vec apart = vec_sub(q.middle, p.middle), left = vec_left(q.along);
    vec rise = vec_sub(vec_scale(apart, p.curvature), vec_left(p.along));
    double k = q.curvature;
    double constant = p.curvature / 2 * vec_dot(apart, apart) - vec_cross(p.along, apart);
    double linear = vec_dot(rise, q.along);
    double square = constant * k * k / 4 + vec_dot(rise, left) * k / 2 + p.curvature / 2;
    double discriminant = linear * linear - 4 * square * constant;
    if (discriminant <= 0) {
        return false;
    }
    double half_sum = -(linear + copysign(sqrt(discriminant), linear)) / 2;
    double roots[2] = {constant / half_sum, half_sum / square};
    for (int i = 0; i < 2; i++) {
        double s = roots[i];
        vec offset = vec_step(vec_scale(q.along, s), left, k * s * s / 2);
        vec point = vec_step(q.middle, offset, 1 / (1 + k * k * s * s / 4));
        if (within_reach(&p, point) && within_reach(&q, point)) {
            return true;
        }
    }
    return false;
}
