/* The contact solver's passes over its bodies. All instruction sets give the same bits. */
#ifndef CRM_CONTACTS_BODIES_H
#define CRM_CONTACTS_BODIES_H

#include "step/continuous/contacts/rows.h"

/* Over some bodies. */
typedef struct crm_sums {
    /* Each times a body's mass: v is its velocity, and u what the warm start adds to it. */
    crm_f4 v, u, vv, vu, uu;
    float mass, rr;
    float fastest; /* no sum: the greatest squared move of a piled body, in its radii */
} crm_sums;

typedef enum crm_body_task {
    CRM_BODIES_SUM,
    CRM_BODIES_ACCELERATE, /* adds the pull, and the last substep's impulses times `warm` */
    CRM_BODIES_MOVE        /* also finds `fastest`, and flags those that will leave their skins */
} crm_body_task;

/* The arrays are those of crm_solver. */
typedef struct crm_body_pass {
    crm_body_task task;
    float h, warm;
    crm_f4 *velocity, *before, *place;
    const crm_f4 *pull, *skins;
    const crm_traits *traits;
    uint8_t *outside;
} crm_body_pass;

/* It may run on past `end` to a multiple of CRM_LANES, where the bodies must be blank. */
typedef void crm_body_kernel(const crm_body_pass *shared, size_t first, size_t end, crm_sums *sums);

crm_body_kernel crm_bodies_scalar, crm_bodies_baseline, crm_bodies_avx2;

#endif
