/* The figures of a run, for programs and for people. */
#ifndef CRM_CLI_SUMMARY_H
#define CRM_CLI_SUMMARY_H

#include <carom/scene.h>
#include <stdio.h>

enum {
    CRM_FIGURE_COUNT = 12
};

/* steps, time, circles, ...: the summary's plain numbers, as CSV columns. */
extern const char *const CRM_FIGURE_NAMES[CRM_FIGURE_COUNT];

typedef struct crm_summary {
    carom_stats stats;
    double figures[CRM_FIGURE_COUNT];
    const carom_count *counts; /* the scene's, until it is next asked for them */
    int64_t name_count;
    /* The caller sets these, for the summary at the end. */
    double seconds;
    uint64_t hash;
    const char *stopped; /* "steps", "empty", "settled" or "interrupted" */
} crm_summary;

/* Prints nothing, so that it can serve any thread. */
carom_status crm_summarise(carom_scene *scene, crm_summary *summary);

/* The figures, then `counts.NAME` for each name. Neither ends the line. */
void crm_put_summary_header(FILE *file, const crm_summary *summary);
void crm_put_summary_row(FILE *file, const crm_summary *summary);

void crm_put_summary_json(FILE *file, const crm_summary *summary);
void crm_put_summary_text(FILE *file, const crm_summary *summary);
/* One line, in the middle of a run. */
void crm_put_report(FILE *file, const crm_summary *summary);

#endif
