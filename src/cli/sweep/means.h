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
/* With timings, the column after the plan's last is the seconds. */
crm_estimate crm_means_get(const crm_means *means, int64_t combination, int32_t column);

/* For people: the mean, in at least `width` columns and as exact as its margin allows, and that. */
void crm_word_estimate(crm_estimate estimate, int width, char *text, size_t size);
/* For people: what the means are of. */
void crm_word_seeds(const crm_plan *plan, char *text, size_t size);

#endif
