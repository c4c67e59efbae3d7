/* SplitMix64, as docs/scenes.md fixes it. */
#ifndef CRM_SCENE_RANDOM_H
#define CRM_SCENE_RANDOM_H

#include "base/vec.h"

#define CRM_RANDOM_STRIDE UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t crm_splitmix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

static inline uint64_t crm_draw_bits(uint64_t *state) {
    *state += CRM_RANDOM_STRIDE;
    return crm_splitmix(*state);
}

static inline double crm_draw_between(uint64_t *state, double low, double high) {
    return lesser(low + (high - low) * ((double)(crm_draw_bits(state) >> 11) * 0x1p-53), high);
}

static inline vec crm_draw_place(uint64_t *state, crm_box box) {
    double x = crm_draw_between(state, box.min.x, box.max.x);
    return (vec){x, crm_draw_between(state, box.min.y, box.max.y)};
}

#endif
