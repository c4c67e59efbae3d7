/* Impacts of one moment, solved together. */
#ifndef CRM_EVENTS_MULTIPLE_IMPACT_H
#define CRM_EVENTS_MULTIPLE_IMPACT_H

#include "base/memory.h"
#include "base/vec.h"

typedef struct crm_impact_body {
    vec v;
    double rim, per_mass;
} crm_impact_body;

/* A fixture is a body with no `per_mass`, which has its surface's velocity. */
typedef struct crm_impact_row {
    uint32_t a, b;
    vec normal; /* from b to a */
    double friction;
    double growth;     /* of both: the rims part more slowly than the centres by this */
    double rebound;    /* they part at least this fast */
    double impulse[2]; /* normal and tangent: the result */
    double direction[2], change[2], before[2];
} crm_impact_row;

typedef struct crm_impact_problem {
    CRM_ARRAY(crm_impact_body) bodies;
    CRM_ARRAY(crm_impact_row) rows;
    double per_inertia;
    double tolerance; /* a change in speed under this ends the iterations */
} crm_impact_problem;

/* Changes the bodies' velocities, and gives them no energy but what a moving fixture does. Returns
 * the work that it did, in rows solved, which is not much over `most_work`. */
int64_t crm_solve_impacts(crm_impact_problem *problem, int64_t most_work);

#endif
