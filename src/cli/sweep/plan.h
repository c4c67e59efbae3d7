/* What a sweep is to do. Its runs are numbered from 0: the seed changes fastest, then the last
 * --vary. Nothing here changes once it is made, so it can serve any thread. */
#ifndef CRM_CLI_SWEEP_PLAN_H
#define CRM_CLI_SWEEP_PLAN_H

#include "cli/output.h"
#include "cli/source.h"

#include <stdio.h>

enum {
    CRM_MAX_VARIED = 16,
    CRM_MAX_COMBINATIONS = 100000
};

/* What a run gives. Each is one line that ends in the run's number and the part's mark. */
enum {
    CRM_ROW,
    CRM_HISTOGRAMS,
    CRM_PART_COUNT
};

typedef struct crm_varied {
    char *path;
    char **overrides; /* each is PATH=VALUE */
    int32_t count;
} crm_varied;

typedef struct crm_plan {
    /* As typed. */
    const char *scene, *seeds;
    crm_source source;
    crm_words vary;
    int32_t until;
    double discard; /* or CAROM_NONE */
    bool with_msd, timings;
    int parts; /* CRM_PART_COUNT if histograms are wanted, and else 1 */
    int64_t every;
    double bin_width;
    const crm_output *outputs; /* none may replace a file that the runs read */
    size_t output_count;

    /* Worked out by crm_plan_make. */
    char *text; /* the scene's, read once; NULL if it is bundled */
    size_t text_size;
    crm_varied varied[CRM_MAX_VARIED];
    int64_t first_seed, seed_count, combinations, runs;
    char *header;   /* the rows' */
    char **columns; /* the names of those that hold the figures, the counts and the measures */
    int32_t column_count, name_count;
    int32_t measured;               /* as in the first combination's summary */
    uint64_t marks[CRM_PART_COUNT]; /* hashes of all that decides each part */
} crm_plan;

/* Loads every combination, so that a bad one is found before any run. */
int crm_plan_make(crm_plan *plan);
/* Also after a failure. */
void crm_plan_free(crm_plan *plan);

bool crm_plan_is_count(const crm_plan *plan, int32_t column);

/* Which value a --vary has in a combination. */
int32_t crm_plan_choice(const crm_plan *plan, int64_t combination, int varied);
const char *crm_varied_value(const crm_varied *varied, int32_t choice);

/* *scene is the caller's to destroy, also after a failure. */
carom_status crm_plan_load(const crm_plan *plan, int64_t run, int threads, carom_scene **scene,
                           carom_message *message);
int64_t crm_plan_steps(const crm_plan *plan, carom_scene *scene);

/* The columns that tell runs apart, each followed by a comma: their names, and a run's values. */
void crm_put_run_names(FILE *file, const crm_plan *plan);
void crm_put_run_values(FILE *file, const crm_plan *plan, int64_t run);
/* For people: "PATH=VALUE, PATH=VALUE", of the --vary options from `first` on. */
void crm_name_combination(const crm_plan *plan, int64_t combination, int first, char *text,
                          size_t size);

#endif
