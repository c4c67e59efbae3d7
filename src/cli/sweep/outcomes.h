/* What a reader of the means must know about the runs behind them. */
#ifndef CRM_CLI_SWEEP_OUTCOMES_H
#define CRM_CLI_SWEEP_OUTCOMES_H

#include "cli/sweep/plan.h"

/* Of the runs of one combination, or of several. Start from zeros. */
typedef struct crm_sweep_outcome {
    int64_t runs;
    int64_t unfinished; /* ran out of steps before they reached --until */
    int64_t limited;    /* had a step that reached the solver's bound on work */
    bool seeds_differ;
    uint64_t first_hash;
} crm_sweep_outcome;

/* In the order of the runs. `outcomes` has one for each combination. */
void crm_outcomes_add(crm_sweep_outcome *outcomes, const crm_plan *plan, int64_t run,
                      const char *row);
crm_sweep_outcome crm_outcomes_total(const crm_sweep_outcome *outcomes, const crm_plan *plan);

/* Whether several seeds all ended in the same state. */
bool crm_seeds_changed_nothing(const crm_sweep_outcome *outcome, const crm_plan *plan);
/* For people: "" if there is nothing to tell. */
void crm_word_outcome(const crm_sweep_outcome *outcome, const crm_plan *plan, char *text,
                      size_t size);

#endif
