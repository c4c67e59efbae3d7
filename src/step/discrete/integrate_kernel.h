/* Defines the function INTEGRATE for vectors of SIMD_BYTES. */
#include "base/simd.h"
#include "step/discrete/integrate.h"

size_t INTEGRATE(const crm_integration *integration, size_t slot, size_t end) {
    enum {
        VECTORS = 2 * CRM_INTEGRATE_BLOCK / LANES_64
    };
    const crm_integration own = *integration;
    for (; slot + CRM_INTEGRATE_BLOCK <= end; slot += CRM_INTEGRATE_BLOCK) {
        double *at = (double *)(own.at + slot);
        const double *v = (const double *)(own.v + slot);
        f64s moved[VECTORS];
        i64s changed = {0};
        i64s signs = {0};
#pragma GCC unroll 16
        for (int i = 0; i < VECTORS; i++) {
            f64s from = f64s_load(at + i * LANES_64);
            f64s way = f64s_load(v + i * LANES_64) * own.dt;
            moved[i] = from + way;
            changed |= (i64s)(moved[i] - way) ^ (i64s)from;
            signs |= (i64s)(moved[i] - f64s_load(own.low + i * LANES_64 % 2));
            signs |= (i64s)(f64s_load(own.high + i * LANES_64 % 2) - moved[i]);
        }
        changed |= signs & INT64_MIN;
        int64_t any = 0;
        for (int buffer = 0; buffer < LANES_64; buffer++) {
            any |= changed[buffer];
        }
        if (any) {
            break;
        }
#pragma GCC unroll 16
        for (int i = 0; i < VECTORS; i++) {
            memcpy(at + i * LANES_64, &moved[i], sizeof *moved);
        }
    }
    return slot;
}
