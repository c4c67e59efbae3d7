/* Each column's mean over the seeds, for each combination. */
#ifndef CRM_CLI_SWEEP_MEANS_H
#define CRM_CLI_SWEEP_MEANS_H

#include "cli/sweep/plan.h"

typedef struct crm_means crm_means;

/* The deviation and the margin are NaN with one seed. */
typedef struct crm_estimate {
    double mean, deviation, min, max;
    double margin; /* half the width of the mean's 95% confidence interval, by Student's t */
} crm_estimate;

/* The counts are divided by `per`. NULL if memory ran out. */
crm_means *crm_means_create(const crm_plan *plan, double per);
void crm_means_destroy(crm_means *means);
/* In the order of the runs, so that the rounding is always the same. */
void crm_means_add(crm_means *means, int64_t run, const char *row);
crm_estimate crm_means_get(const crm_means *means, int64_t combination, int32_t column);

#endif
