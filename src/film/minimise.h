/* The least value of a function whose constraints must be 0: an augmented Lagrangian over L-BFGS.
 */
#ifndef CRM_FILM_MINIMISE_H
#define CRM_FILM_MINIMISE_H

#include <carom/film.h>
#include <stdbool.h>

enum {
    CRM_MAX_CONSTRAINTS = CAROM_MAX_PLANAR_CELLS,
    CRM_MAX_UNKNOWNS = 7 * CAROM_MAX_PLANAR_CELLS
};

typedef enum crm_convergence {
    CRM_SETTLED,
    CRM_INTERRUPTED,
    CRM_STUCK,
    CRM_NO_MEMORY
} crm_convergence;

typedef struct crm_problem {
    int unknowns, constraints;
    double value[CRM_MAX_UNKNOWNS];         /* the start, and then the end */
    double multiplier[CRM_MAX_CONSTRAINTS]; /* likewise */
    /* A change in an unknown, or an error in a constraint, that reshapes its part of the model;
     * and how much of the objective that part holds. They put all parts on one footing. */
    double unknown_size[CRM_MAX_UNKNOWNS], unknown_worth[CRM_MAX_UNKNOWNS];
    double constraint_size[CRM_MAX_CONSTRAINTS], constraint_worth[CRM_MAX_CONSTRAINTS];

    double tolerance; /* of slopes and errors, relative to those sizes */
    int iterations_left;

    void *model;
    /* Gives the objective and the constraints' errors. It is last called with the end. */
    double (*measure)(void *model, const double *value, double *error);
    /* The gradient of objective - sum of multiplier * error, where it was last measured. */
    void (*slope)(void *model, const double *multiplier, double *gradient);
    /* Optional, asked after each iteration. */
    bool (*interrupts)(void *model);

    double least; /* the objective, corrected to first order for the errors that remain */
} crm_problem;

crm_convergence crm_minimise(crm_problem *problem);

#endif
