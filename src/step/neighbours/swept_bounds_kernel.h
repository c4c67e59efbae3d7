/* Defines the function SWEPT_BOUNDS for vectors of SIMD_BYTES. */
#include "base/simd.h"
#include "step/continuous/thresholds.h"
#include "step/neighbours/swept_bounds.h"

uint64_t SWEPT_BOUNDS(crm_stretch *stretch, size_t count) {
    const vec *at = stretch->at, *v = stretch->v;
    const double *radii = stretch->r;
    vec *centres = stretch->centre;
    double *reaches = stretch->reach;
    const double decay = stretch->decay, sign = stretch->sign;
    const double half = 0.5 * stretch->dt, sag = 0.25 * stretch->dt * stretch->dt;
    const crm_box plain = stretch->plain;
    uint64_t outside = 0;
    for (size_t i = 0; i < count; i += LANES_64) {
        f64s x, y, vx, vy, ax, ay;
        f64s_load_pairs((const double *)(at + i), &x, &y);
        f64s_load_pairs((const double *)(v + i), &vx, &vy);
        f64s_load_pairs((const double *)(stretch->pull + i), &ax, &ay);
        f64s dx = (vx * decay + ax * half) * half, dy = (vy * decay + ay * half) * half;
        f64s path = f64s_sqrt(dx * dx + dy * dy) + sag * (f64s_abs(ax) + f64s_abs(ay));
        f64s reach = CRM_SPARE_PATH * path + (1 + CRM_CONTACT_GAP) * f64s_load(radii + i);
        x += dx;
        y += dy;
        f64s_store_pairs((double *)(centres + i), x, y);
        f64s_store(stretch->path + i, path);
        f64s_store(reaches + i, reach * sign);
        f64s past = f64s_greater(f64s_greater(plain.min.x - (x - reach), x + reach - plain.max.x),
                                 f64s_greater(plain.min.y - (y - reach), y + reach - plain.max.y));
        outside |= (uint64_t)f64s_at_most((f64s){0}, past) << i;
    }
    return outside;
}
