/* What every stage of a continuous step reads, and none changes. */
#ifndef CRM_CONTINUOUS_CONTEXT_H
#define CRM_CONTINUOUS_CONTEXT_H

#include "step/dynamics/path.h"

typedef struct crm_context {
    const crm_runtime *runtime;
    const crm_state *state;
    crm_field field;
    int32_t recorded;
    bool rolling; /* some material resists it */
    bool wraps;   /* some side does */
    bool open;    /* some side is */
    double start; /* of the step; all other times count from here */
    double dt;
    double per_inertia;
    vec period;
    crm_box unwalled, kept; /* clear of the walls; clear of the open sides */
} crm_context;

enum {
    CRM_CIRCLES_A_THREAD = 2048, /* with fewer, a pass over them wakes none */
    CRM_PREFETCH = 16            /* how many items ahead of the work their data is fetched */
};

#endif
