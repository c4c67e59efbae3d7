#include "cli/sweep/one_run.h"

#include "cli/failure.h"
#include "cli/jamming.h"
#include "cli/meter.h"
#include "cli/progress.h"
#include "cli/text.h"
#include "cli/watch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARK_DIGITS = 16,
    CELLS_FROM_HASH = 3,
    CELLS_FROM_SECONDS = 4,
    LAST_CELLS = 5 /* limited_steps, stopped, hash, run and sweep */
};

/* Stands for the end of a row within a line of histograms. */
static const char ROW_BREAK = ';';

typedef struct running {
    const crm_plan *plan;
    carom_scene *scene;
    FILE *parts[CRM_PART_COUNT];
    crm_summary summary;
    crm_histogram histogram;
    crm_stillness stillness;
    crm_meter meter;
    crm_jamming jamming;
    const char *fault; /* why it failed, if not in the scene */
} running;

static carom_status note_radii(running *r) {
    carom_world *world = carom_scene_world(r->scene);
    carom_status status = crm_histogram_fill(&r->histogram, world);
    crm_put_histogram(r->parts[CRM_HISTOGRAMS], "", &r->histogram, world);
    return status;
}

static carom_status take_steps(running *r) {
    const crm_plan *plan = r->plan;
    bool histograms = plan->parts > CRM_HISTOGRAMS;
    bool reached = false;
    carom_status status = carom_world_record(carom_scene_world(r->scene), 0);
    if (!status && plan->until == CRM_UNTIL_EMPTY) {
        status = crm_reached(r->scene, plan->until, &r->stillness, &reached);
    }
    status = status ? status : crm_meter_follow(&r->meter, r->scene);
    int64_t steps = crm_plan_steps(plan, r->scene);
    double began = crm_now();
    for (int64_t step = 0; step < steps && !status && !reached && !crm_interrupted(); step++) {
        if (histograms && plan->every && step % plan->every == 0) {
            status = note_radii(r);
        }
        status = status ? status : crm_jamming_step(&r->jamming, r->scene, steps - step);
        r->fault = r->jamming.fault;
        status = status ? status : crm_meter_follow(&r->meter, r->scene);
        status = status ? status : crm_reached(r->scene, plan->until, &r->stillness, &reached);
        reached |= r->jamming.is_jammed;
    }
    r->summary.seconds = crm_now() - began;
    r->summary.stopped = crm_until_name(reached ? plan->until : CRM_UNTIL_STEPS);
    status = status || !histograms ? status : note_radii(r);
    status = status ? status : crm_summarise(r->scene, &r->summary);
    if (!status && !crm_interrupted()) {
        status = crm_meter_read_end(&r->meter, carom_scene_world(r->scene), &r->summary);
        r->fault = status == CAROM_ERROR_ARGUMENT ? CRM_ALL_DISCARDED : NULL;
    }
    r->summary.measured = plan->measured;
    return status ? status : carom_world_hash(carom_scene_world(r->scene), &r->summary.hash);
}

static void put_row(const running *r, int64_t run) {
    FILE *row = r->parts[CRM_ROW];
    crm_put_run_values(row, r->plan, run);
    crm_put_summary_row(row, &r->summary);
    fprintf(row, ",%" PRId64 ",%s,", r->summary.stats.limited_steps, r->summary.stopped);
    if (r->plan->timings) {
        fprintf(row, "%.9f,", r->summary.seconds);
    }
    fprintf(row, "%016" PRIx64, r->summary.hash);
}

static bool write_lines(running *r, crm_run_result *result, carom_status *stepped) {
    size_t sizes[CRM_PART_COUNT] = {0};
    bool written = true;
    for (int part = 0; written && part < r->plan->parts; part++) {
        r->parts[part] = open_memstream(&result->lines[part], &sizes[part]);
        written = r->parts[part];
    }
    *stepped = written ? take_steps(r) : CAROM_OK;
    if (written && *stepped == CAROM_OK) {
        put_row(r, result->run);
    }
    for (int part = 0; part < r->plan->parts && r->parts[part]; part++) {
        fprintf(r->parts[part], ",%" PRId64 ",%016" PRIx64 "\n", result->run, r->plan->marks[part]);
        written = !ferror(r->parts[part]) && written;
        written = fclose(r->parts[part]) == 0 && result->lines[part] && written;
    }
    for (size_t i = 0; written && i + 1 < sizes[CRM_HISTOGRAMS]; i++) {
        if (result->lines[CRM_HISTOGRAMS][i] == '\n') {
            result->lines[CRM_HISTOGRAMS][i] = ROW_BREAK;
        }
    }
    return written;
}

static void fail(const crm_plan *plan, crm_run_result *result, int status, const char *why) {
    carom_message name;
    crm_name_combination(plan, result->run / plan->seed_count, 0, name.text, sizeof name.text);
    crm_run_result_free(result);
    result->status = status;
    if (asprintf(&result->lines[0], "with seed %" PRId64 "%s%s: %s",
                 plan->first_seed + result->run % plan->seed_count, *name.text ? ", " : "",
                 name.text, why) < 0) {
        result->lines[0] = NULL;
    }
}

crm_run_result crm_run_one(const crm_plan *plan, int64_t run, int threads) {
    crm_run_result result = {.run = run};
    running r = {.plan = plan,
                 .histogram.width = plan->bin_width,
                 .meter = {plan->discard, plan->with_msd},
                 .jamming.is_sought = plan->until == CRM_UNTIL_JAMMED};
    carom_message message = {""};
    carom_status status = crm_plan_load(plan, run, threads, &r.scene, &message);
    if (status) {
        fail(plan, &result, status == CAROM_ERROR_MEMORY ? CRM_EXIT_FAILURE : CRM_EXIT_BAD_INPUT,
             message.text);
    } else if (!write_lines(&r, &result, &status) || status == CAROM_ERROR_MEMORY) {
        fail(plan, &result, CRM_EXIT_FAILURE, "out of memory");
    } else if (status) {
        fail(plan, &result, r.fault ? CRM_EXIT_BAD_INPUT : CRM_EXIT_FAILURE,
             r.fault ? r.fault : carom_scene_error(r.scene));
    } else if (crm_interrupted()) {
        result.status = CRM_RUN_ABANDONED;
    }
    crm_jamming_release(&r.jamming);
    crm_meter_release(&r.meter);
    crm_stillness_release(&r.stillness);
    carom_scene_destroy(r.scene);
    return result;
}

void crm_run_result_free(crm_run_result *result) {
    for (int part = 0; part < CRM_PART_COUNT; part++) {
        free(result->lines[part]);
        result->lines[part] = NULL;
    }
}

/* The start of the last `count` cells, or NULL. Only a row's first cells can hold a quoted comma.
 */
static const char *last_cells(const char *line, int count) {
    const char *at = line + strlen(line);
    for (int i = 0; at && i < count; i++) {
        at = memrchr(line, ',', (size_t)(at - line));
    }
    return at ? at + 1 : NULL;
}

bool crm_read_row(const crm_plan *plan, const char *row, double *columns) {
    const char *cell = last_cells(row, plan->column_count + LAST_CELLS + plan->timings);
    for (int32_t i = 0; cell && i < plan->column_count; i++) {
        char *end = NULL;
        double number = strtod(cell, &end);
        cell = end != cell && *end == ',' ? end + 1 : NULL;
        if (columns) {
            columns[i] = number;
        }
    }
    if (cell && columns && plan->timings) {
        columns[plan->column_count] = strtod(last_cells(row, CELLS_FROM_SECONDS), NULL);
    }
    return cell;
}

crm_ending crm_read_ending(const crm_plan *plan, const char *row) {
    const char *limited_steps = last_cells(row, LAST_CELLS + plan->timings);
    const char *stopped = last_cells(row, LAST_CELLS + plan->timings - 1);
    const char *steps = crm_until_name(CRM_UNTIL_STEPS);
    return (crm_ending){strncmp(stopped, steps, strlen(steps)) == 0,
                        strtoll(limited_steps, NULL, 10) > 0,
                        strtoull(last_cells(row, CELLS_FROM_HASH), NULL, 16)};
}

/* Whether a row begins with the seed and values of its run, and has nothing between them and the
 * figures. */
static bool begins_as(const crm_plan *plan, const char *row, int64_t run) {
    char *start = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&start, &size);
    if (!file) {
        return false;
    }
    crm_put_run_values(file, plan, run);
    bool same = fclose(file) == 0 && strncmp(row, start, size) == 0 &&
                row + size == last_cells(row, plan->column_count + LAST_CELLS + plan->timings);
    free(start);
    return same;
}

crm_verdict crm_read_line(const crm_plan *plan, int part, const char *line, int64_t *run) {
    const char *cell = last_cells(line, 2);
    char *mark = NULL;
    *run = cell ? strtoll(cell, &mark, 10) : 0;
    if (!cell || mark == cell || *mark++ != ',' ||
        strspn(mark, "0123456789abcdef") != MARK_DIGITS || mark[MARK_DIGITS] != '\n') {
        return CRM_LINE_DAMAGED;
    }
    if (strtoull(mark, NULL, 16) != plan->marks[part]) {
        return CRM_LINE_FOREIGN;
    }
    bool good =
        *run >= 0 && *run < plan->runs &&
        (part != CRM_ROW || (begins_as(plan, line, *run) && crm_read_row(plan, line, NULL)));
    return good ? CRM_LINE_GOOD : CRM_LINE_DAMAGED;
}

void crm_put_histograms(FILE *file, const crm_plan *plan, int64_t run, const char *line) {
    for (const char *end; (end = strchr(line, ROW_BREAK)); line = end + 1) {
        crm_put_run_values(file, plan, run);
        fprintf(file, "%.*s\n", (int)(end - line), line);
    }
}
