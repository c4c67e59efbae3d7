/* Maxwell velocities, from comparisons and square roots alone, so every platform draws the same. */
#include "scene/message.h"
#include "scene/random.h"
#include "scene/scatter.h"

#include <stdlib.h>

/* Von Neumann (1951): a falling run of uniform numbers that starts at x has an odd length with the
 * chance exp(-x). */
static double draw_exponential(uint64_t *state) {
    for (int whole = 0;; whole++) {
        double first = crm_draw_between(state, 0, 1), last = first, next = 0;
        bool odd = true;
        while ((next = crm_draw_between(state, 0, 1)) < last) {
            last = next;
            odd = !odd;
        }
        if (odd) {
            return whole + first;
        }
    }
}

/* At kT = 1, the kinetic energy in a plane is exponential with a mean of 1. */
static vec draw_velocity(uint64_t *state, double mass) {
    vec towards = {0, 0};
    while (vec_is_zero(towards) || vec_dot(towards, towards) > 1) {
        towards = crm_draw_place(state, (crm_box){{-1, -1}, {1, 1}});
    }
    return vec_scale(towards, sqrt(2 * draw_exponential(state) / mass) / vec_length(towards));
}

/* With no net momentum, and a mean kinetic energy of just kT. */
static void draw_velocities(crm_scatter *scatter, const double *masses, vec *v) {
    vec momentum = {0, 0};
    double mass = 0, energy = 0;
    for (int64_t i = 0; i < scatter->count; i++) {
        v[i] = draw_velocity(&scatter->places, masses[i]);
        momentum = vec_step(momentum, v[i], masses[i]);
        mass += masses[i];
    }
    for (int64_t i = 0; i < scatter->count; i++) {
        v[i] = vec_step(v[i], momentum, -1 / mass);
        energy += masses[i] * vec_dot(v[i], v[i]) / 2;
    }
    double factor = sqrt(scatter->temperature * (double)scatter->count / energy);
    for (int64_t i = 0; i < scatter->count; i++) {
        v[i] = vec_step(scatter->model.v, v[i], factor);
    }
}

static carom_status heat(crm_scatter *scatter, carom_world *world, carom_columns *columns, vec *v) {
    int64_t count = 0;
    CRM_TRY(carom_world_read_circles(world, scatter->first_id, columns, scatter->count, &count));
    draw_velocities(scatter, columns->mass, v);
    columns->mass = NULL;
    columns->v = &v->x;
    return carom_world_write_circles(world, columns, count);
}

carom_status crm_scatter_thermalise(crm_scatter *scatter, carom_world *world,
                                    carom_message *message) {
    /* With no net momentum, one circle alone has only its drift. */
    if (scatter->temperature == 0 || scatter->count < 2) {
        return CAROM_OK;
    }
    size_t count = (size_t)scatter->count;
    carom_id *ids = calloc(count, sizeof *ids);
    double *masses = calloc(count, sizeof *masses);
    vec *v = calloc(count, sizeof *v);
    carom_columns columns = {.size = sizeof columns, .id = ids, .mass = masses};
    carom_status status =
        ids && masses && v ? heat(scatter, world, &columns, v) : CAROM_ERROR_MEMORY;
    free(ids);
    free(masses);
    free(v);
    if (status == CAROM_ERROR_MEMORY) {
        return crm_out_of_memory(message);
    }
    return status ? crm_report(message, CAROM_ERROR_FORMAT, "at this temperature, %s",
                               carom_world_error(world))
                  : CAROM_OK;
}
