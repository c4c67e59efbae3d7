#include "step/continuous/contacts/depth.h"

enum {
    COLUMN_WIDTH = 2,    /* bodies */
    BODIES_A_COUNTER = 8 /* columns beyond the counters share them, which adds few layers */
};

/* Counts the bodies in columns along gravity. */
static double tallest_column(crm_island *island, vec down) {
    const crm_solver *solver = &island->solver;
    const crm_traits *traits = solver->traits.items;
    uint32_t counters = 1, most = 0;
    while (counters * BODIES_A_COUNTER < solver->piled) {
        counters *= 2;
    }
    if (!CRM_FIT(island, island->found, counters)) {
        return 0;
    }
    uint32_t *counts = memset(island->found.items, 0, counters * sizeof *counts);
    double width = COLUMN_WIDTH * 2 * solver->radii / solver->entered;
    vec across = vec_scale(vec_left(down), 1 / width);
    for (uint32_t body = 0, end = (uint32_t)island->bodies.count; body < end; body++) {
        double column = clamp(vec_dot(solver->origins.items[body].at, across) + 0x1p44, 0, 0x1p45);
        counts[(uint64_t)(int64_t)column & (counters - 1)] += traits[body].mass > 0;
    }
    for (uint32_t i = 0; i < counters; i++) {
        most = counts[i] > most ? counts[i] : most;
    }
    return (double)most / COLUMN_WIDTH;
}

double crm_pile_layers(crm_island *island) {
    const crm_context *context = island->context;
    double pull = vec_length(context->field.gravity);
    /* Where pulls have no one direction, it is taken for a round heap. */
    double heap = sqrt(island->solver.piled / CRM_PI);
    if (pull == 0) {
        return heap;
    }
    double column = tallest_column(island, vec_scale(context->field.gravity, 1 / pull));
    return context->field.attracts || context->varied ? greater(column, heap) : column;
}
