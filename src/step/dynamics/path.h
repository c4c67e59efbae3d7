/* A circle's path through a step, if it meets nothing: one parabola for each span of the step. */
#ifndef CRM_DYNAMICS_PATH_H
#define CRM_DYNAMICS_PATH_H

#include "geometry/impact.h"
#include "step/dynamics/forces.h"

/* Drag bends a path away from a parabola. These factors give the parabola that has the true ends
 * over one span, and the true velocity after it. */
typedef struct crm_drag {
    uint32_t spans; /* to a step; 1 unless drag is strong */
    double speed_in, pull_in;
    double speed_out, pull_out;
} crm_drag;

#define CRM_NO_DRAG ((crm_drag){1, 1, 1, 1, 0})

/* For one span, where `decay` is the drag times its time. */
crm_drag crm_drag_over(double decay, double time);
/* Its `speed_in` alone: (1 - e^-decay) / decay. */
double crm_drag_speed_in(double decay);

/* What acts on every circle, copied to be at hand in a loop over many. */
typedef struct crm_field {
    const crm_state *state;
    vec gravity;
    crm_drag drag;
    bool attracts, pulls, drags;
} crm_field;

crm_field crm_field_of(const crm_state *state);
/* For a circle that meets nothing, of which only the ends of the step matter. */
crm_field crm_field_in_one_span(crm_field field);

/* The acceleration apart from drag, which holds for the step. */
static inline vec crm_pull(const crm_field *field, vec at, vec v, double r, double scale) {
    if (field->attracts) {
        return crm_acceleration(field->state, at, v, r, scale);
    }
    return field->pulls ? vec_scale(field->gravity, scale) : (vec){0, 0};
}

static inline crm_flight crm_path(const crm_field *field, vec at, vec v, vec pull) {
    return (crm_flight){at, vec_scale(v, field->drag.speed_in),
                        vec_scale(pull, field->drag.pull_in)};
}

static inline crm_flight crm_path_of(const crm_field *field, const crm_circles *all, size_t slot) {
    vec pull = {0, 0};
    if (field->pulls) {
        pull = crm_pull(field, all->at[slot], all->v[slot], all->r[slot], all->gravity_scale[slot]);
    }
    return crm_path(field, all->at[slot], all->v[slot], pull);
}

/* The true velocity at the end of a span, from the path's there. */
static inline vec crm_path_velocity(const crm_field *field, vec v, vec a) {
    return field->drags ? vec_step(vec_scale(v, field->drag.speed_out), a, field->drag.pull_out)
                        : v;
}

#endif
