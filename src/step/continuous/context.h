/* What every stage of a continuous step reads, and none changes. */
#ifndef CRM_CONTINUOUS_CONTEXT_H
#define CRM_CONTINUOUS_CONTEXT_H

#include "step/dynamics/path.h"
#include "step/dynamics/phase.h"

typedef struct crm_context {
    const crm_runtime *runtime;
    const crm_state *state;
    crm_field field;
    crm_field free_field; /* the same in one span, for circles that meet nothing */
    int32_t recorded;
    uint32_t features; /* CRM_USES_* */
    bool varied;       /* circles do not share one medium, and `field` has no drag */
    bool grows;        /* some circle does, or shrinks */
    bool has_media;    /* either: see islands/media.h */
    bool turns;        /* circles have angles */
    bool rolling;      /* some material resists it */
    bool wraps;        /* some side does */
    bool open;         /* some side is */
    double start;      /* of the step; all other times count from here */
    double dt;
    double per_inertia;
    vec period;
    double least_period;    /* infinity if no side wraps */
    crm_box unwalled, kept; /* clear of the walls; clear of the open sides */
} crm_context;

/* The first phase of a circle's step, where circles do not share one medium. */
static inline crm_phase crm_first_phase(const crm_context *context, const crm_circle *circle,
                                        const carom_zone *zone, crm_medium *medium) {
    crm_medium_of(context->state, zone, circle, 0.5 * context->dt, medium);
    return crm_phase_of(medium, circle->v, circle->roll, circle->r, context->dt);
}

static inline double crm_growth_in(const crm_context *context, size_t slot) {
    const double *growth = context->state->circles.growth;
    return context->grows && growth ? growth[slot] : 0;
}

enum {
    CRM_CIRCLES_A_THREAD = 2048, /* with fewer, a pass over them wakes none */
    CRM_PREFETCH = 16            /* how many items ahead of the work their data is fetched */
};

#endif
