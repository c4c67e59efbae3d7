#include "cli/sweep/scheduler.h"

#include "cli/failure.h"
#include "cli/progress.h"
#include "cli/text.h"
#include "cli/watch.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* Between the lines of progress in a log. */
static const double FIRST_NOTICE = 3, LONGEST_NOTICE = 300;

static bool is_whole(const crm_scheduler *scheduler, int64_t run) {
    char *const *lines = scheduler->waiting[run % CRM_WINDOW];
    return lines[CRM_ROW] && lines[scheduler->plan->parts - 1];
}

static void pass_on(crm_scheduler *scheduler) {
    char **lines = scheduler->waiting[scheduler->passed % CRM_WINDOW];
    FILE *rows = scheduler->tables[CRM_ROW].file;
    if (rows == stdout && isatty(STDOUT_FILENO)) {
        crm_progress_clear();
    }
    if (rows) {
        crm_put_csv_rows(rows, lines[CRM_ROW]);
    }
    crm_outcomes_add(scheduler->outcomes, scheduler->plan, scheduler->passed, lines[CRM_ROW]);
    if (scheduler->means) {
        crm_means_add(scheduler->means, scheduler->passed, lines[CRM_ROW]);
    }
    if (lines[CRM_HISTOGRAMS]) {
        crm_put_histograms(scheduler->tables[CRM_HISTOGRAMS].file, scheduler->plan,
                           scheduler->passed, lines[CRM_HISTOGRAMS]);
    }
    for (int part = 0; part < CRM_PART_COUNT; part++) {
        free(lines[part]);
        lines[part] = NULL;
    }
    scheduler->passed++;
}

/* Fills the window from the journals. A line that is there twice counts once. */
static void replay(crm_scheduler *scheduler) {
    for (int part = 0; part < scheduler->plan->parts; part++) {
        int64_t run = 0;
        for (char *line; (line = crm_journal_replay(&scheduler->journals[part],
                                                    scheduler->passed + CRM_WINDOW, &run));) {
            char **place = &scheduler->waiting[run % CRM_WINDOW][part];
            if (run < scheduler->passed || *place) {
                free(line);
            } else {
                *place = line;
            }
        }
    }
}

static void advance(crm_scheduler *scheduler) {
    for (replay(scheduler); is_whole(scheduler, scheduler->passed); replay(scheduler)) {
        pass_on(scheduler);
    }
    if (scheduler->tables[CRM_ROW].file == stdout) {
        fflush(stdout);
    }
    if (!scheduler->status) {
        scheduler->status = crm_outputs_check(scheduler->tables, CRM_PART_COUNT);
    }
}

int crm_scheduler_open(crm_scheduler *scheduler, bool resume) {
    const crm_plan *plan = scheduler->plan;
    const crm_output *out = &scheduler->tables[CRM_ROW];
    bool journalled = crm_output_is_drafted(out);
    int status =
        journalled ? crm_claim_take(&scheduler->claim, out->draft.target, plan, resume) : 0;
    int64_t held = plan->runs;
    for (int part = 0; !status && part < plan->parts; part++) {
        crm_journal *journal = &scheduler->journals[part];
        journal->path = journalled ? scheduler->claim.journals[part] : NULL;
        journal->plan = plan;
        journal->part = part;
        status = crm_journal_open(journal, resume);
        held = journal->lines < held ? journal->lines : held;
    }
    status = status || !journalled ? status : crm_claim_mark(&scheduler->claim);
    for (int part = 0; !status && part < plan->parts; part++) {
        status = crm_journal_begin(&scheduler->journals[part]);
    }
    if (status) {
        return status;
    }
    if (scheduler->tables[CRM_ROW].file) {
        crm_put_csv_rows(scheduler->tables[CRM_ROW].file, plan->header);
    }
    if (scheduler->tables[CRM_HISTOGRAMS].file) {
        crm_put_run_names(scheduler->tables[CRM_HISTOGRAMS].file, plan);
        fputs(CRM_HISTOGRAM_HEADER "\n", scheduler->tables[CRM_HISTOGRAMS].file);
    }
    if (held > 0) {
        crm_say("resuming: %" PRId64 " of %" PRId64 " runs are done", held, plan->runs);
    }
    advance(scheduler);
    scheduler->missing = plan->runs - held;
    scheduler->began = crm_now();
    scheduler->next_notice = FIRST_NOTICE;
    crm_progress_start("runs", scheduler->missing);
    return scheduler->status;
}

int64_t crm_scheduler_take(crm_scheduler *scheduler) {
    if (scheduler->status || scheduler->abandoned || crm_interrupted()) {
        return CRM_NO_MORE;
    }
    if (scheduler->offered < scheduler->passed) {
        scheduler->offered = scheduler->passed;
    }
    for (; scheduler->offered < scheduler->plan->runs; scheduler->offered++) {
        if (scheduler->offered == scheduler->passed + CRM_WINDOW) {
            return CRM_NOT_YET;
        }
        if (!is_whole(scheduler, scheduler->offered)) {
            return scheduler->offered++;
        }
    }
    return CRM_NO_MORE;
}

/* A log, which is all that mpiexec or a batch job has, gets a line now and then in place of a bar.
 */
static void show_progress(crm_scheduler *scheduler) {
    crm_progress_show(scheduler->fresh);
    double spent = crm_now() - scheduler->began;
    int64_t left = scheduler->missing - scheduler->fresh;
    if (spent >= scheduler->next_notice && left > 0) {
        scheduler->next_notice = spent + fmin(spent, LONGEST_NOTICE);
        long long seconds = llround(spent * (double)left / (double)scheduler->fresh);
        if (!isatty(STDERR_FILENO)) {
            crm_say("%" PRId64 "/%" PRId64 " runs, %lld:%02lld:%02lld left",
                    scheduler->plan->runs - left, scheduler->plan->runs, seconds / 3600,
                    seconds / 60 % 60, seconds % 60);
        }
    }
}

static void keep(crm_scheduler *scheduler, crm_run_result *result) {
    char **lines = scheduler->waiting[result->run % CRM_WINDOW];
    for (int part = 0; part < scheduler->plan->parts; part++) {
        if (!lines[part]) {
            int status = crm_journal_add(&scheduler->journals[part], result->lines[part]);
            scheduler->status = scheduler->status ? scheduler->status : status;
            lines[part] = result->lines[part];
            result->lines[part] = NULL;
        }
    }
    scheduler->fresh++;
    advance(scheduler);
    show_progress(scheduler);
}

void crm_scheduler_give(crm_scheduler *scheduler, crm_run_result *result) {
    if (result->status == CRM_RUN_ABANDONED) {
        scheduler->abandoned = true;
    } else if (result->status && !scheduler->status) {
        scheduler->status = result->status;
        crm_say("%s", result->lines[0] ? result->lines[0] : "out of memory");
    } else if (!result->status && result->run >= scheduler->passed) {
        keep(scheduler, result);
    }
    crm_run_result_free(result);
}

int crm_scheduler_verdict(const crm_scheduler *scheduler) {
    const int64_t runs = scheduler->plan->runs;
    crm_progress_clear();
    if (scheduler->status || scheduler->passed == runs) {
        return scheduler->status;
    }
    return crm_fail(
        "interrupted after %" PRId64 " of %" PRId64 " runs%s",
        runs - scheduler->missing + scheduler->fresh, runs,
        scheduler->journals[CRM_ROW].path ? "; the same command with --resume does the rest" : "");
}

void crm_scheduler_close(crm_scheduler *scheduler, bool complete) {
    for (int part = 0; part < CRM_PART_COUNT; part++) {
        crm_journal_close(&scheduler->journals[part]);
        for (int i = 0; i < CRM_WINDOW; i++) {
            free(scheduler->waiting[i][part]);
        }
    }
    crm_claim_release(&scheduler->claim, complete);
}
