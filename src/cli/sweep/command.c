/* carom sweep */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/meter.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/sweep/ranks.h"
#include "cli/sweep/report.h"
#include "cli/watch.h"

#include <carom/draw_render.h>
#include <stdlib.h>

/* The outputs. The first are the scheduler's tables. */
enum {
    PICTURE = CRM_PART_COUNT,
    OUTPUT_COUNT
};

typedef struct sweep {
    crm_plan plan;
    crm_report report;
    crm_output outputs[OUTPUT_COUNT];
    bool json, resume;
    crm_ranks ranks;
    crm_scheduler scheduler;
    bool *chosen;
} sweep;

static int parse(int argc, char **argv, sweep *job) {
    crm_plan *plan = &job->plan;
    crm_output *to = job->outputs;
    bool untimed = false;
    const crm_option options[] = {
        {"seeds", "A..B", "Run each seed from A to B (default: the scene's own)",
         .text = &plan->seeds},
        {"vary", "PATH=V1,V2,...", "Run each value of a key of the scene; may be repeated",
         .list = &plan->vary},
        crm_set_option(&plan->source.overrides),
        crm_steps_option(&plan->source.steps),
        crm_until_option(&plan->until),
        crm_discard_option(&plan->discard),
        crm_msd_option(&plan->with_msd),
        crm_inputs_option(&plan->source.inputs),
        {"out", "FILE", "Write the rows to a file as they come, and print the means",
         .text = &to[CRM_ROW].path},
        {"resume", NULL, "Do only the runs that are missing from --out", .flag = &job->resume},
        {"no-timings", NULL, "Leave out the seconds, so that the output is always the same",
         .flag = &untimed},
        {"histogram", "FILE", "Write a histogram of radii at the end of each run",
         .text = &to[CRM_HISTOGRAMS].path},
        {"every", "N", "Also one every N steps", .integer = &plan->every, .low = 1,
         .high = CRM_MAX_STEPS},
        crm_bin_width_option(&plan->bin_width),
        {"json", NULL, "Print only the means and their confidence intervals, as JSON",
         .flag = &job->json},
        {"picture", "FILE", "Plot the means, as PNG or SVG", .text = &to[PICTURE].path},
        {"show", "PATTERN", "Print and plot only these figures or fixtures; may be repeated",
         .list = &job->report.shown},
        {"per", "N", "Divide the means of the counts by N, such as the balls dropped",
         .number = &job->report.per, .low = CAROM_MIN_MAGNITUDE, .high = CAROM_MAX_MAGNITUDE},
        crm_index_option(&plan->source.index),
        crm_threads_option(&plan->source.threads),
        {0}};
    const crm_usage usage = {
        "SCENE", 1, 1,
        "Runs a scene for each seed and each combination of values, and prints a CSV row a run.\n"
        "Under mpiexec the ranks share the runs.",
        options};
    crm_words operands;
    int status = crm_parse_options(argc, argv, &usage, &operands);
    plan->scene = status ? NULL : operands.items[0];
    plan->timings = !untimed;
    plan->parts = to[CRM_HISTOGRAMS].path ? CRM_PART_COUNT : 1;
    return status;
}

/* Under MPI the launcher has already shared out the cores. */
static int thread_count(const sweep *job) {
    if (job->plan.source.threads > 0) {
        return (int)job->plan.source.threads;
    }
    return job->ranks.count > 1 ? 1 : carom_runtime_threads(NULL);
}

static int open_outputs(sweep *job) {
    crm_output *to = job->outputs;
    if (!to[CRM_HISTOGRAMS].path && (job->plan.every || job->plan.bin_width > 0)) {
        return crm_refuse("--every and --bin-width need --histogram FILE");
    }
    if (!to[CRM_ROW].path && !job->json) {
        to[CRM_ROW] = (crm_output){.flag = "the rows (unless --out names a file)", .path = "-"};
    }
    const crm_camera camera = {.picture = &to[PICTURE], .movie = &(crm_output){0}};
    int status = crm_camera_check(&camera);
    status = status ? status : crm_outputs_open(to, OUTPUT_COUNT);
    if (!status && job->json) {
        status = crm_outputs_leave_stdout(to, OUTPUT_COUNT);
    }
    if (!status && job->resume && !crm_output_is_drafted(&to[CRM_ROW])) {
        return crm_refuse("--resume needs --out FILE, the file that the sweep was writing");
    }
    job->plan.outputs = to;
    job->plan.output_count = OUTPUT_COUNT;
    return status;
}

static int open_scheduler(sweep *job) {
    crm_scheduler *scheduler = &job->scheduler;
    const crm_output *out = &job->outputs[CRM_ROW];
    scheduler->plan = job->report.plan = &job->plan;
    scheduler->tables = job->outputs;
    job->report.outcomes = scheduler->outcomes =
        calloc((size_t)job->plan.combinations, sizeof *scheduler->outcomes);
    if (!scheduler->outcomes) {
        return crm_fail("out of memory");
    }
    if (out->file != stdout || job->outputs[PICTURE].file) {
        job->report.means = scheduler->means = crm_means_create(&job->plan, job->report.per);
        job->chosen = calloc((size_t)job->plan.column_count, sizeof *job->chosen);
        if (!scheduler->means || !job->chosen) {
            return crm_fail("out of memory");
        }
    }
    int status = crm_report_check(&job->report);
    return status ? status : crm_scheduler_open(scheduler, job->resume);
}

static int plot(const sweep *job) {
    const crm_output *picture = &job->outputs[PICTURE];
    carom_drawing *drawing = NULL;
    carom_status status = carom_drawing_create(&drawing);
    if (!status) {
        crm_draw_means(drawing, &job->report, job->chosen);
        bool svg = carom_picture_format(picture->path) == CAROM_PICTURE_SVG;
        status = carom_drawing_write(drawing, svg ? CAROM_PICTURE_SVG : CAROM_PICTURE_PNG,
                                     carom_write_to_stream, picture->file);
    }
    carom_drawing_destroy(drawing);
    int unwritten = crm_outputs_check(picture, 1);
    return unwritten ? unwritten : crm_check(status, NULL);
}

/* For when no means are printed. */
static void tell_outcome(const sweep *job) {
    char words[512];
    crm_sweep_outcome total = crm_outcomes_total(job->scheduler.outcomes, &job->plan);
    crm_word_outcome(&total, &job->plan, words, sizeof words);
    if (*words) {
        crm_say("%s", words);
    }
}

static int lead(sweep *job) {
    int status = open_outputs(job);
    status = status ? status : crm_plan_make(&job->plan);
    status = status ? status : open_scheduler(job);
    if (!status) {
        crm_catch_interrupts();
        crm_ranks_lead(&job->ranks, &job->scheduler, thread_count(job));
        status = crm_scheduler_verdict(&job->scheduler);
    }
    if (!status && job->chosen) {
        crm_report_choose(&job->report, job->chosen);
    }
    if (!status && job->outputs[PICTURE].file) {
        status = plot(job);
    }
    bool silent = crm_outputs_use_stdout(job->outputs, OUTPUT_COUNT);
    status = crm_outputs_close(job->outputs, OUTPUT_COUNT, status);
    if (!status && job->json) {
        crm_put_means_json(&job->report);
    } else if (!status && !silent) {
        crm_put_means_text(&job->report, job->chosen);
    } else if (!status) {
        tell_outcome(job);
    }
    return status;
}

/* Rank 0 hears of any failure, and gives the exit status. */
static void follow(sweep *job, int argc, char **argv) {
    if (crm_ranks_await(&job->ranks)) {
        bool planned = parse(argc, argv, job) == 0 && crm_plan_make(&job->plan) == 0;
        crm_catch_interrupts();
        crm_ranks_follow(&job->ranks, planned ? &job->plan : NULL, thread_count(job));
    }
}

int crm_command_sweep(int argc, char **argv) {
    sweep *job = calloc(1, sizeof *job);
    if (!job) {
        return crm_fail("out of memory");
    }
    job->plan.source = (crm_source)CRM_SOURCE_DEFAULTS;
    job->plan.discard = CAROM_NONE;
    job->report.per = 1;
    job->outputs[CRM_ROW].flag = "--out";
    job->outputs[CRM_HISTOGRAMS].flag = "--histogram";
    job->outputs[PICTURE].flag = "--picture";
    int status = crm_ranks_join(&job->ranks);
    if (!status && job->ranks.rank > 0) {
        follow(job, argc, argv);
    } else if (!status) {
        status = parse(argc, argv, job);
        status = status ? status : lead(job);
    }
    crm_scheduler_close(&job->scheduler, status == 0);
    crm_ranks_leave(&job->ranks);
    crm_means_destroy(job->scheduler.means);
    free(job->scheduler.outcomes);
    crm_plan_free(&job->plan);
    free(job->chosen);
    free(job);
    return status;
}
