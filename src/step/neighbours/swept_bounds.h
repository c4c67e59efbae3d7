/* The broad phase's inner loop, once for each instruction set. All give the same bits. */
#ifndef CRM_NEIGHBOURS_SWEPT_BOUNDS_H
#define CRM_NEIGHBOURS_SWEPT_BOUNDS_H

#include "base/vec.h"

/* A reach is this much wider than the path, since a bounce that stays inside it costs less. */
#define CRM_SPARE_PATH 1.5
/* In radii. A longer path is left to the event loop, which follows it a stretch at a time. */
#define CRM_LONGEST_PROBE 8

enum {
    CRM_STRETCH = 64, /* circles: one for each bit of a mask */
    CRM_MOST_LANES = 4
};

/* A run of neighbouring slots. The pointers are to its first. */
typedef struct crm_stretch {
    const vec *at, *v;
    const double *r;
    vec pull[CRM_STRETCH];
    double decay, dt;
    double sign; /* that the reaches are given */
    crm_box plain;

    vec *centre;
    double *reach;
    double path[CRM_STRETCH]; /* how far each goes from its reach's centre */
} crm_stretch;

/* Finds the reaches of circles with no cached contacts, and returns a bit for each that `plain`
 * does not hold. Only the scalar kernel takes a count that is no multiple of CRM_MOST_LANES. */
typedef uint64_t crm_swept_bounds_kernel(crm_stretch *stretch, size_t count);

crm_swept_bounds_kernel crm_swept_bounds_scalar, crm_swept_bounds_baseline, crm_swept_bounds_avx2;

#endif
