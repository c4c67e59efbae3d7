/* The figures of a run, for programs and for people. */
#ifndef CRM_CLI_SUMMARY_H
#define CRM_CLI_SUMMARY_H

#include <carom/scene.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    CRM_FIGURE_COUNT = 12
};

/* steps, time, circles, ...: the summary's plain numbers, as CSV columns. */
extern const char *const CRM_FIGURE_NAMES[CRM_FIGURE_COUNT];

/* The figures that follow the counts. Pressure and area fraction need a closed box. */
enum {
    CRM_VIRIAL,
    CRM_TEMPERATURE,
    CRM_PRESSURE,
    CRM_AREA_FRACTION,
    CRM_MSD,
    CRM_MEASURE_COUNT
};

extern const char *const CRM_MEASURE_NAMES[CRM_MEASURE_COUNT];

typedef struct crm_summary {
    carom_stats stats;
    double figures[CRM_FIGURE_COUNT];
    const carom_count *counts; /* the scene's, until it is next asked for them */
    int64_t name_count;
    const double *discarded_counts; /* to take from them, or NULL */
    double measures[CRM_MEASURE_COUNT];
    int32_t measured; /* a bit for each that is shown */
    /* The caller sets these, for the summary at the end. */
    double seconds;
    uint64_t hash;
    const char *stopped; /* "steps", "empty", "settled", "jammed" or "interrupted" */
} crm_summary;

/* Of the present moment, so its pressure is only the kinetic part: see meter.h. Prints nothing, so
 * that it can serve any thread. */
carom_status crm_summarise(carom_scene *scene, crm_summary *summary);

/* After a change to its `stats`. */
void crm_summary_list_figures(crm_summary *summary);
/* The hits and entries of a name. */
double crm_summary_count(const crm_summary *summary, int64_t name);
double crm_temperature_of(const carom_stats *stats);
/* NaN unless each side is a wall or wraps. */
double crm_box_area(carom_world *world);

/* The figures, `counts.NAME` for each name, then the measures. Neither ends the line. */
void crm_put_summary_header(FILE *file, const crm_summary *summary);
void crm_put_summary_row(FILE *file, const crm_summary *summary);

void crm_put_summary_json(FILE *file, const crm_summary *summary);
void crm_put_summary_text(FILE *file, const crm_summary *summary);
/* One line, in the middle of a run. It needs only the `stats`. */
void crm_put_report(FILE *file, const crm_summary *summary);

#endif
