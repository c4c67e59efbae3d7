/* Defines the function APPROACH for vectors of SIMD_BYTES. */
#include "base/simd.h"
#include "step/continuous/events/approach.h"

/* Reads the two doubles at this offset of each lane's trajectory. */
SIMD_INLINE void gather(const char *const *rows, size_t offset, f64s *x, f64s *y) {
    const double *from[LANES_64];
    for (int lane = 0; lane < LANES_64; lane++) {
        from[lane] = (const double *)(rows[lane] + offset);
    }
    f64s_gather_pairs(from, x, y);
}

SIMD_INLINE f64s nearest_images(f64s offset, double period) {
    return period > 0 ? offset - period * f64s_round(offset * (1 / period)) : offset;
}

uint32_t APPROACH(const crm_island *island, const crm_approach *own, const crm_neighbour *entries,
                  uint32_t count) {
    const crm_context *context = island->context;
    const double horizon = own->horizon;
    uint32_t near = 0;
    for (uint32_t i = 0; i < CRM_APPROACHES && (i == 0 || i < count); i += LANES_64) {
        uint32_t others[LANES_64];
        const char *rows[LANES_64];
        for (uint32_t lane = 0; lane < LANES_64; lane++) {
            others[lane] = entries[(i + lane) & -(uint32_t)(i + lane < count)].other;
            rows[lane] = (const char *)&island->trajectories.items[others[lane]];
        }
        f64s x, y, vx, vy, ax, ay, since, r;
        gather(rows, offsetof(crm_trajectory, flight.at), &x, &y);
        gather(rows, offsetof(crm_trajectory, flight.v), &vx, &vy);
        gather(rows, offsetof(crm_trajectory, flight.a), &ax, &ay);
        gather(rows, offsetof(crm_trajectory, since), &since, &r);
        f64s time = island->now - since, half = 0.5 * time;
        x = x + (vx + ax * half) * time - own->flight.at.x;
        y = y + (vy + ay * half) * time - own->flight.at.y;
        vx = vx + ax * time - own->flight.v.x;
        vy = vy + ay * time - own->flight.v.y;
        /* How far the gap can deviate from that of two straight paths. */
        f64s deviation = 0.5 * horizon * horizon *
                         (f64s_abs(ax - own->flight.a.x) + f64s_abs(ay - own->flight.a.y));
        for (int lane = 0; context->grows && lane < LANES_64; lane++) {
            r[lane] = crm_radius(island, others[lane]);
            deviation[lane] +=
                (fabs(own->growth) + fabs(crm_growth(island, others[lane]))) * horizon;
        }
        f64s reach = (own->r + r) * (1 + 1e-9) + deviation;
        uint32_t bits = 0;
        if (context->wraps) {
            x = nearest_images(x, context->period.x);
            y = nearest_images(y, context->period.y);
            /* Any other image is at least half a period away. */
            bits = f64s_at_most(f64s_all(0.5 * context->least_period),
                                reach + (f64s_abs(vx) + f64s_abs(vy)) * horizon);
        }
        f64s closing = f64s_greater(-(x * vx + y * vy), (f64s){0});
        uint32_t parting = own->closing ? f64s_at_most(closing + deviation, (f64s){0}) : 0;
        bits |= f64s_at_most(x * x + y * y - 2 * horizon * closing, reach * reach) & ~parting;
        near |= bits << i;
    }
    return near & low_bits(count);
}
