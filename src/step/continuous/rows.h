/* The contact solver's data, laid out for vector instructions, and its sweeps. */
#ifndef CRM_CONTINUOUS_ROWS_H
#define CRM_CONTINUOUS_ROWS_H

#include "base/memory.h"
#include "base/vec.h"

/* How a body moves: one cache line, shared by the event loop and the solver. */
typedef struct crm_kinetics {
    vec v;
    double rim;   /* spin times radius */
    double since; /* the time of `at` and `v` */
    vec at;
    vec a; /* 0 while it is held */
} crm_kinetics;

enum {
    CRM_BLOCK = 4
};

/* Contacts that share no body. A fixture takes part as a stand-in: a body of infinite mass behind
 * the point of contact. Impulses are kept as the changes in relative velocity that they cause. */
typedef struct crm_block {
    uint32_t a[CRM_BLOCK], b[CRM_BLOCK];
    double nx[CRM_BLOCK], ny[CRM_BLOCK]; /* points at a */
    double share_a[CRM_BLOCK], share_b[CRM_BLOCK];
    double push[CRM_BLOCK], grip[CRM_BLOCK]; /* the normal and the friction impulse */
    double slack[CRM_BLOCK];                 /* the gap plus the offset: what the spring sees */
    double friction[CRM_BLOCK];
    double r[CRM_BLOCK]; /* the smaller radius */
    double reach[CRM_BLOCK], offset[CRM_BLOCK];
    double slow[CRM_BLOCK]; /* no approach under this speed needs a look */
    uint32_t link[CRM_BLOCK];
} crm_block;

/* Beside each block, in groups that have rolling resistance. */
typedef struct crm_roll_block {
    double per_ra[CRM_BLOCK], per_rb[CRM_BLOCK];
    double limit[CRM_BLOCK], torque[CRM_BLOCK];
} crm_roll_block;

typedef enum crm_pass {
    CRM_PASS_MEASURE, /* refreshes normals and gaps, and flags those that have opened */
    CRM_PASS_RELAX,   /* the same, then takes the springs' push back out of the velocities */
    CRM_PASS_WARM,    /* applies the impulses of the substep before */
    CRM_PASS_SPRING,
    CRM_PASS_GUARD /* flags those that are closing too fast */
} crm_pass;

typedef struct crm_sweep {
    crm_pass pass;
    crm_kinetics *kinetics;
    double per_substep;
    double per_inertia; /* m r^2 / I */
    vec period;
} crm_sweep;

/* Appends flagged contacts' links to `flagged`, and returns the end. `rolls` may be NULL. */
typedef uint32_t *crm_sweeper(const crm_sweep *sweep, crm_block *blocks, crm_roll_block *rolls,
                              size_t count, uint32_t *flagged);

crm_sweeper *crm_sweeper_for(const crm_runtime *runtime);

#endif
