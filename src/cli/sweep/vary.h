/* Reading --seeds and --vary into a plan. */
#ifndef CRM_CLI_SWEEP_VARY_H
#define CRM_CLI_SWEEP_VARY_H

#include "cli/sweep/plan.h"

/* With no --seeds, first_seed is CAROM_NONE. */
int crm_read_ranges(crm_plan *plan);

#endif
