/* A sweep's means, for programs, for people and as a picture. */
#ifndef CRM_CLI_SWEEP_REPORT_H
#define CRM_CLI_SWEEP_REPORT_H

#include "cli/sweep/means.h"
#include "cli/sweep/outcomes.h"

#include <carom/draw.h>

typedef struct crm_report {
    const crm_plan *plan;
    const crm_means *means;
    const crm_sweep_outcome *outcomes; /* one for each combination */
    double per;
    crm_words shown; /* patterns for the columns of the table and the picture */
} crm_report;

/* Refuses a pattern that matches no column. */
int crm_report_check(const crm_report *report);
/* With no patterns: the counts, and the figures that are not the same in every run. */
void crm_report_choose(const crm_report *report, bool *chosen);

void crm_put_means_json(const crm_report *report);
void crm_put_means_text(const crm_report *report, const bool *chosen);
/* Begins the drawing afresh. */
void crm_draw_means(carom_drawing *drawing, const crm_report *report, const bool *chosen);

#endif
