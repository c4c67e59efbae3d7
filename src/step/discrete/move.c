/* The one pass over all circles. A copy of the centres, to go back to on failure, would double its
 * memory traffic: nearly every centre can be had back by subtraction, and only the rest are kept.
 */
#include "step/discrete/discrete.h"
#include "step/discrete/integrate.h"
#include "step/dynamics/forces.h"
#include "step/dynamics/phase.h"

#include <string.h>

enum {
    GRAIN = 16384,
    STRETCH = 512 /* circles that stay in the first-level cache between the two loops */
};

typedef struct move_job {
    crm_discrete *step;
    crm_integration integration;
    crm_integrate_kernel *kernel;
    double drag_factor;
} move_job;

/* How far inside a side a centre must be for that side not to matter. */
static double side_margin(const crm_discrete *step, int side) {
    const carom_settings *settings = &step->state->settings;
    double r = settings->sides[side] == CAROM_BOUND_WALL ? step->largest_r : 0;
    return settings->sides[side] == CAROM_BOUND_NONE
               ? -INFINITY
               : r + 1e-12 * (r + vec_span(settings->min) + vec_span(settings->max));
}

static crm_integration make_integration(const crm_discrete *step) {
    const crm_state *state = step->state;
    vec low = vec_add(state->settings.min, (vec){side_margin(step, CAROM_SIDE_XMIN),
                                                 side_margin(step, CAROM_SIDE_YMIN)});
    vec high = vec_sub(state->settings.max, (vec){side_margin(step, CAROM_SIDE_XMAX),
                                                  side_margin(step, CAROM_SIDE_YMAX)});
    return (crm_integration){state->circles.at,
                             state->circles.v,
                             state->settings.dt,
                             {low.x, low.y, low.x, low.y},
                             {high.x, high.y, high.x, high.y}};
}

static void accelerate(const move_job *job, size_t from, size_t to) {
    const crm_state *state = job->step->state;
    const crm_circles *all = &state->circles;
    vec *restrict v = all->v;
    vec gravity = state->settings.gravity;
    double dt = state->settings.dt;
    double factor = job->drag_factor;
    memcpy(job->step->old_v.items + from, v + from, (to - from) * sizeof *v);
    if (!state->attractors.count) {
        const double *restrict scales = all->gravity_scale;
        for (size_t slot = from; slot < to; slot++) {
            v[slot] = vec_scale(vec_step(v[slot], vec_scale(gravity, scales[slot]), dt), factor);
        }
        return;
    }
    /* Only with the pull taken where the circle is does this step keep angular momentum. A pull
     * from further along the path would act as drag. */
    for (size_t slot = from; slot < to; slot++) {
        vec field = vec_add(gravity, crm_attraction(state, all->at[slot], all->r[slot]));
        vec pull = vec_scale(field, all->gravity_scale[slot]);
        v[slot] = vec_scale(vec_step(v[slot], pull, dt), factor);
    }
}

static bool is_same(double a, double b) {
    return a == b && !signbit(a) == !signbit(b);
}

static void integrate_one(const crm_integration *integration, crm_discrete_worker *worker,
                          uint32_t slot) {
    vec from = integration->at[slot];
    vec way = vec_scale(integration->v[slot], integration->dt);
    vec to = integration->at[slot] = vec_add(from, way);
    if (!is_same(to.x - way.x, from.x) || !is_same(to.y - way.y, from.y)) {
        worker->rounded.items[worker->rounded.count++] =
            (crm_undo_entry){from, integration->v[slot], slot};
    }
    if (to.x < integration->low[0] || to.y < integration->low[1] || to.x > integration->high[0] ||
        to.y > integration->high[1]) {
        worker->near_sides.items[worker->near_sides.count++] = slot;
    }
}

static void integrate_stretch(const move_job *job, crm_discrete_worker *worker, size_t slot,
                              size_t end) {
    while ((slot = job->kernel(&job->integration, slot, end)) < end) {
        size_t block_end = end - slot < CRM_INTEGRATE_BLOCK ? end : slot + CRM_INTEGRATE_BLOCK;
        for (; slot < block_end; slot++) {
            integrate_one(&job->integration, worker, (uint32_t)slot);
        }
    }
}

static void move_part(void *data, crm_range range) {
    const move_job *job = data;
    const crm_discrete *step = job->step;
    crm_discrete_worker *worker = &step->workers.items[range.part];
    worker->moved_from = worker->moved_to = range.first;
    while (worker->moved_to < range.end) {
        size_t from = worker->moved_to;
        size_t count = range.end - from < STRETCH ? range.end - from : STRETCH;
        if (!CRM_RESERVE(step->runtime, worker->rounded, worker->rounded.count + count) ||
            !CRM_RESERVE(step->runtime, worker->near_sides, worker->near_sides.count + count)) {
            worker->failed = true;
            return;
        }
        if (step->accelerated) {
            accelerate(job, from, from + count);
        }
        integrate_stretch(job, worker, from, from + count);
        worker->moved_to += count;
    }
}

bool crm_move(crm_discrete *step) {
    const crm_state *state = step->state;
    move_job job = {step, make_integration(step), CRM_KERNEL_FOR(step->runtime, crm_integrate),
                    crm_drag_factor(&state->settings)};
    step->accelerated =
        !vec_is_zero(state->settings.gravity) || state->attractors.count || job.drag_factor != 1;
    if (step->accelerated && !CRM_RESERVE(step->runtime, step->old_v, state->circles.count)) {
        return false;
    }
    int32_t parts = crm_parallel_for(step->runtime, move_part, &job, state->circles.count, GRAIN);
    bool failed = false;
    for (int32_t part = 0; part < parts; part++) {
        failed |= step->workers.items[part].failed;
    }
    return !failed;
}

/* The textbook move would misstate a floor's stops, a bath's diffusion and Stokes' law. */
#define NEEDS_TRUE_PATHS (CRM_USES_FLOOR | CRM_USES_BATH | CRM_USES_DRAG_EXPONENT)

static void move_part_in_media(void *data, crm_range range) {
    const move_job *job = data;
    crm_state *state = job->step->state;
    crm_circles *all = &state->circles;
    double dt = state->settings.dt;
    bool true_paths = job->step->features & NEEDS_TRUE_PATHS;
    for (size_t slot = range.first; slot < range.end; slot++) {
        crm_circle circle = crm_circles_get(all, slot);
        crm_medium medium;
        crm_medium_of(state, crm_zone_of(state, (uint32_t)slot), &circle, true_paths ? 0.5 * dt : 0,
                      &medium);
        if (true_paths) {
            crm_coast(&medium, &circle, dt);
        } else {
            double factor =
                medium.drag == state->settings.drag ? job->drag_factor : crm_exp(-medium.drag * dt);
            circle.v = vec_step(vec_scale(vec_step(circle.v, medium.pull, dt), factor), medium.wind,
                                1 - factor);
            circle.at = vec_step(circle.at, circle.v, dt);
            circle.angle += circle.spin * dt;
        }
        crm_grow_circle(state->settings.solid, &circle, dt);
        crm_circles_put(all, slot, &circle);
    }
}

void crm_move_in_media(crm_discrete *step) {
    move_job job = {.step = step, .drag_factor = crm_drag_factor(&step->state->settings)};
    crm_parallel_for(step->runtime, move_part_in_media, &job, step->state->circles.count,
                     GRAIN / 8);
}

static void restore(crm_circles *all, const crm_undo_log *formers, crm_turns *images) {
    for (size_t i = formers->count; i-- > 0;) {
        const crm_undo_entry *former = &formers->items[i];
        all->at[former->slot] = former->at;
        all->v[former->slot] = former->v;
        if (images) {
            images[former->slot] = former->image;
        }
    }
}

void crm_unmove(crm_discrete *step) {
    crm_circles *all = &step->state->circles;
    if (step->keeps_copy) {
        crm_circles spare = *all;
        *all = step->copy;
        step->copy = spare;
        return;
    }
    /* The latest changes, between circles, are the first worker's. */
    for (size_t i = 0; i < step->workers.count; i++) {
        restore(all, &step->workers.items[i].undo_log, all->image);
    }
    for (size_t i = 0; i < step->workers.count; i++) {
        const crm_discrete_worker *worker = &step->workers.items[i];
        for (size_t slot = worker->moved_from; slot < worker->moved_to; slot++) {
            all->at[slot] =
                vec_sub(all->at[slot], vec_scale(all->v[slot], step->state->settings.dt));
        }
        restore(all, &worker->rounded, NULL);
        for (size_t slot = worker->moved_from; step->accelerated && slot < worker->moved_to;
             slot++) {
            all->v[slot] = step->old_v.items[slot];
        }
    }
}
