#include "cli/sweep/outcomes.h"

#include "cli/sweep/one_run.h"
#include "cli/watch.h"

#include <inttypes.h>
#include <string.h>

void crm_outcomes_add(crm_sweep_outcome *outcomes, const crm_plan *plan, int64_t run,
                      const char *row) {
    crm_sweep_outcome *outcome = &outcomes[run / plan->seed_count];
    crm_ending ending = crm_read_ending(plan, row);
    if (outcome->runs++ == 0) {
        outcome->first_hash = ending.hash;
    }
    outcome->unfinished += plan->until != CRM_UNTIL_STEPS && ending.out_of_steps;
    outcome->limited += ending.limited;
    outcome->seeds_differ |= ending.hash != outcome->first_hash;
}

crm_sweep_outcome crm_outcomes_total(const crm_sweep_outcome *outcomes, const crm_plan *plan) {
    crm_sweep_outcome total = {0};
    for (int64_t i = 0; i < plan->combinations; i++) {
        total.runs += outcomes[i].runs;
        total.unfinished += outcomes[i].unfinished;
        total.limited += outcomes[i].limited;
        total.seeds_differ |= outcomes[i].seeds_differ;
    }
    return total;
}

bool crm_seeds_changed_nothing(const crm_sweep_outcome *outcome, const crm_plan *plan) {
    return plan->seed_count > 1 && !outcome->seeds_differ;
}

void crm_word_outcome(const crm_sweep_outcome *outcome, const crm_plan *plan, char *text,
                      size_t size) {
    char unfinished[128] = "", limited[128] = "", all[512];
    if (outcome->unfinished) {
        snprintf(unfinished, sizeof unfinished,
                 "; %" PRId64 " of %" PRId64 " runs unfinished: not %s by the last step",
                 outcome->unfinished, outcome->runs, crm_until_name(plan->until));
    }
    if (outcome->limited) {
        snprintf(limited, sizeof limited,
                 "; %" PRId64 " of %" PRId64 " runs limited by the solver's bound on work",
                 outcome->limited, outcome->runs);
    }
    snprintf(all, sizeof all, "%s%s%s", unfinished, limited,
             crm_seeds_changed_nothing(outcome, plan) ? "; the seeds changed nothing" : "");
    snprintf(text, size, "%s", all + strspn(all, "; "));
}
