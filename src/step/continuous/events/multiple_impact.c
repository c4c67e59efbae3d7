/* Gauss-Seidel with conjugate directions, which crosses long chains and wide ratios of mass:
 * Silcowitz-Hansen, Niebe and Erleben, "A nonsmooth nonlinear conjugate gradient method for
 * interactive contact force problems" (2010). */
#include "step/continuous/events/multiple_impact.h"

static void relative_speeds(const crm_impact_problem *problem, const crm_impact_row *row,
                            double speeds[2]) {
    const crm_impact_body *a = &problem->bodies.items[row->a], *b = &problem->bodies.items[row->b];
    vec v = vec_sub(a->v, b->v);
    speeds[0] = vec_dot(row->normal, v) - row->growth;
    speeds[1] = vec_cross(row->normal, v) - a->rim - b->rim;
}

static void apply(crm_impact_problem *problem, crm_impact_row *row, double normal, double tangent) {
    crm_impact_body *a = &problem->bodies.items[row->a], *b = &problem->bodies.items[row->b];
    vec impulse = vec_turn((vec){normal, tangent}, row->normal);
    a->v = vec_step(a->v, impulse, a->per_mass);
    b->v = vec_step(b->v, impulse, -b->per_mass);
    a->rim -= tangent * problem->per_inertia * a->per_mass;
    b->rim -= tangent * problem->per_inertia * b->per_mass;
    row->impulse[0] += normal;
    row->impulse[1] += tangent;
}

/* Returns the sum of the squared changes in speed. */
static double iterate(crm_impact_problem *problem) {
    double sum = 0;
    for (size_t i = 0; i < problem->rows.count; i++) {
        crm_impact_row *row = &problem->rows.items[i];
        double give =
            problem->bodies.items[row->a].per_mass + problem->bodies.items[row->b].per_mass;
        double mass = 1 / give;
        double speeds[2];
        relative_speeds(problem, row, speeds);
        double normal = greater(row->impulse[0] + (row->rebound - speeds[0]) * mass, 0);
        double tangent = clamp(row->impulse[1] - speeds[1] * mass / (1 + problem->per_inertia),
                               -row->friction * normal, row->friction * normal);
        row->change[0] = normal - row->impulse[0];
        row->change[1] = tangent - row->impulse[1];
        apply(problem, row, row->change[0], row->change[1]);
        vec change = {row->change[0] * give, row->change[1] * give};
        sum += vec_dot(change, change);
    }
    return sum;
}

static void extrapolate(crm_impact_problem *problem, double share) {
    for (size_t i = 0; i < problem->rows.count; i++) {
        crm_impact_row *row = &problem->rows.items[i];
        apply(problem, row, share * row->direction[0], share * row->direction[1]);
        for (int k = 0; k < 2; k++) {
            row->direction[k] = share * row->direction[k] + row->change[k];
        }
    }
}

/* Friction, or too few iterations, can make energy. Scaling all impulses takes it back. */
static void clamp_energy(crm_impact_problem *problem) {
    double linear = 0, square = 0;
    for (size_t i = 0; i < problem->rows.count; i++) {
        const crm_impact_row *row = &problem->rows.items[i];
        double speeds[2];
        relative_speeds(problem, row, speeds);
        for (int k = 0; k < 2; k++) {
            linear += row->impulse[k] * row->before[k];
            square += row->impulse[k] * (speeds[k] - row->before[k]);
        }
    }
    double excess = square > 0 ? clamp(1 + 2 * linear / square, 0, 1) : 0;
    for (size_t i = 0; excess > 0 && i < problem->rows.count; i++) {
        crm_impact_row *row = &problem->rows.items[i];
        apply(problem, row, -excess * row->impulse[0], -excess * row->impulse[1]);
    }
}

int64_t crm_solve_impacts(crm_impact_problem *problem, int64_t most_work) {
    for (size_t i = 0; i < problem->rows.count; i++) {
        crm_impact_row *row = &problem->rows.items[i];
        row->impulse[0] = row->impulse[1] = row->direction[0] = row->direction[1] = 0;
        relative_speeds(problem, row, row->before);
    }
    double last = iterate(problem), share = 0;
    int64_t work = (int64_t)problem->rows.count;
    while (last > problem->tolerance * problem->tolerance && work < most_work) {
        extrapolate(problem, share);
        double sum = iterate(problem);
        share = sum <= last ? sum / last : 0;
        last = sum;
        work += (int64_t)problem->rows.count;
    }
    clamp_energy(problem);
    return work;
}
