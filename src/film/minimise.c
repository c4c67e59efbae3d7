#include "film/minimise.h"

#include <lbfgs.h>

#include "base/vec.h"

enum {
    MAX_ROUNDS = 40,
    HISTORY = 6
};

static const double PENALTY = 8;
/* L-BFGS opens with a step of length 1, which has to be a small one in the model. */
static const double FIRST_STEP = 0.03;
/* Rounding ends a line search near this slope, in parts that hold all of the objective. */
static const double NOISE = 3e-7;

/* L-BFGS sees (value - origin) / unit, in which the curvature is about the same every way. */
typedef struct descent {
    crm_problem *problem;
    double origin[CRM_MAX_UNKNOWNS], unit[CRM_MAX_UNKNOWNS];
    double to_slope[CRM_MAX_UNKNOWNS]; /* from its gradient to the problem's relative one */
    double stiffness[CRM_MAX_CONSTRAINTS], error[CRM_MAX_CONSTRAINTS];
    double estimate[CRM_MAX_CONSTRAINTS]; /* of the multipliers */
    double smallest_worth, wanted_slope;
    bool interrupted;
} descent;

static double evaluate(void *instance, const double *x, double *gradient, int count,
                       __attribute__((unused)) double step) {
    descent *d = instance;
    crm_problem *p = d->problem;
    for (int i = 0; i < count; i++) {
        p->value[i] = d->origin[i] + d->unit[i] * x[i];
    }
    double total = p->least = p->measure(p->model, p->value, d->error);
    for (int i = 0; i < p->constraints; i++) {
        d->estimate[i] = p->multiplier[i] - d->stiffness[i] * d->error[i];
        total -= d->error[i] * (p->multiplier[i] + d->estimate[i]) / 2;
        p->least -= d->error[i] * d->estimate[i];
    }
    p->slope(p->model, d->estimate, gradient);
    for (int i = 0; i < count; i++) {
        gradient[i] *= d->unit[i];
    }
    return total;
}

static double steepest(const descent *d, const double *gradient) {
    double slope = 0;
    for (int i = 0; i < d->problem->unknowns; i++) {
        slope = greater(slope, fabs(gradient[i]) * d->to_slope[i]);
    }
    return slope;
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)
static int should_stop(void *instance, const double *x, const double *gradient, double total,
                       double x_norm, double gradient_norm, double step, int count, int iteration,
                       int evaluations) {
    descent *d = instance;
    crm_problem *p = d->problem;
    d->interrupted = p->interrupts && p->interrupts(p->model);
    return --p->iterations_left <= 0 || d->interrupted || steepest(d, gradient) <= d->wanted_slope;
}
// NOLINTEND(misc-unused-parameters)
#pragma GCC diagnostic pop

static void prepare(descent *d, crm_problem *p) {
    d->problem = p;
    d->interrupted = false;
    d->smallest_worth = INFINITY;
    for (int i = 0; i < p->unknowns; i++) {
        d->smallest_worth = lesser(d->smallest_worth, p->unknown_worth[i]);
    }
    for (int i = 0; i < p->unknowns; i++) {
        double share = FIRST_STEP * sqrt(d->smallest_worth / p->unknown_worth[i]);
        d->origin[i] = p->value[i];
        d->unit[i] = share * p->unknown_size[i];
        d->to_slope[i] = 1 / (share * p->unknown_worth[i]);
    }
    for (int i = 0; i < p->constraints; i++) {
        double size = p->constraint_size[i];
        d->stiffness[i] = PENALTY * p->constraint_worth[i] / (size * size);
    }
}

crm_convergence crm_minimise(crm_problem *problem) {
    descent d;
    double x[CRM_MAX_UNKNOWNS] = {0}, gradient[CRM_MAX_UNKNOWNS];
    prepare(&d, problem);
    lbfgs_parameter_t settings;
    lbfgs_parameter_init(&settings);
    settings.m = HISTORY;
    settings.epsilon = 0;

    double error = 0.1;
    for (int round = 0; round < MAX_ROUNDS && problem->iterations_left > 0; round++) {
        d.wanted_slope = greater(problem->tolerance, error / 4);
        /* Its status says little: near the end, rounding fails a line search. We judge the end. */
        if (lbfgs(problem->unknowns, x, NULL, evaluate, should_stop, &d, &settings) ==
            LBFGSERR_OUTOFMEMORY) {
            return CRM_NO_MEMORY;
        }
        if (!isfinite(evaluate(&d, x, gradient, problem->unknowns, 0))) {
            return CRM_STUCK;
        }
        if (d.interrupted) {
            return CRM_INTERRUPTED;
        }
        error = 0;
        for (int i = 0; i < problem->constraints; i++) {
            error = greater(error, fabs(d.error[i]) / problem->constraint_size[i]);
            problem->multiplier[i] = d.estimate[i];
        }
        double reachable = NOISE * sqrt(fabs(problem->least) / d.smallest_worth);
        double enough =
            round < MAX_ROUNDS / 4 ? problem->tolerance : greater(problem->tolerance, reachable);
        if (error <= enough && steepest(&d, gradient) <= enough) {
            return CRM_SETTLED;
        }
    }
    return CRM_STUCK;
}
