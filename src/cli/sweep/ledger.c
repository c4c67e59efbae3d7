#include "cli/sweep/ledger.h"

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

static bool is_whole(const crm_ledger *ledger, int64_t run) {
    char *const *lines = ledger->waiting[run % CRM_WINDOW];
    return lines[CRM_ROW] && lines[ledger->plan->parts - 1];
}

static void pass_on(crm_ledger *ledger) {
    char **lines = ledger->waiting[ledger->passed % CRM_WINDOW];
    FILE *rows = ledger->tables[CRM_ROW].file;
    if (rows == stdout && isatty(STDOUT_FILENO)) {
        crm_progress_clear();
    }
    if (rows) {
        crm_put_csv_rows(rows, lines[CRM_ROW]);
    }
    crm_outcomes_add(ledger->outcomes, ledger->plan, ledger->passed, lines[CRM_ROW]);
    if (ledger->means) {
        crm_means_add(ledger->means, ledger->passed, lines[CRM_ROW]);
    }
    if (lines[CRM_HISTOGRAMS]) {
        crm_put_histograms(ledger->tables[CRM_HISTOGRAMS].file, ledger->plan, ledger->passed,
                           lines[CRM_HISTOGRAMS]);
    }
    for (int part = 0; part < CRM_PART_COUNT; part++) {
        free(lines[part]);
        lines[part] = NULL;
    }
    ledger->passed++;
}

/* Fills the window from the journals. A line that is there twice counts once. */
static void replay(crm_ledger *ledger) {
    for (int part = 0; part < ledger->plan->parts; part++) {
        int64_t run = 0;
        for (char *line; (line = crm_journal_replay(&ledger->journals[part],
                                                    ledger->passed + CRM_WINDOW, &run));) {
            char **place = &ledger->waiting[run % CRM_WINDOW][part];
            if (run < ledger->passed || *place) {
                free(line);
            } else {
                *place = line;
            }
        }
    }
}

static void advance(crm_ledger *ledger) {
    for (replay(ledger); is_whole(ledger, ledger->passed); replay(ledger)) {
        pass_on(ledger);
    }
    if (ledger->tables[CRM_ROW].file == stdout) {
        fflush(stdout);
    }
    if (!ledger->status) {
        ledger->status = crm_outputs_check(ledger->tables, CRM_PART_COUNT);
    }
}

int crm_ledger_open(crm_ledger *ledger, bool resume) {
    const crm_plan *plan = ledger->plan;
    const crm_output *out = &ledger->tables[CRM_ROW];
    bool journalled = crm_output_is_drafted(out);
    int status = journalled ? crm_claim_take(&ledger->claim, out->draft.target, plan, resume) : 0;
    int64_t held = plan->runs;
    for (int part = 0; !status && part < plan->parts; part++) {
        crm_journal *journal = &ledger->journals[part];
        journal->path = journalled ? ledger->claim.journals[part] : NULL;
        journal->plan = plan;
        journal->part = part;
        status = crm_journal_open(journal, resume);
        held = journal->lines < held ? journal->lines : held;
    }
    status = status || !journalled ? status : crm_claim_mark(&ledger->claim);
    for (int part = 0; !status && part < plan->parts; part++) {
        status = crm_journal_begin(&ledger->journals[part]);
    }
    if (status) {
        return status;
    }
    if (ledger->tables[CRM_ROW].file) {
        crm_put_csv_rows(ledger->tables[CRM_ROW].file, plan->header);
    }
    if (ledger->tables[CRM_HISTOGRAMS].file) {
        crm_put_run_names(ledger->tables[CRM_HISTOGRAMS].file, plan);
        fputs(CRM_HISTOGRAM_HEADER "\n", ledger->tables[CRM_HISTOGRAMS].file);
    }
    if (held > 0) {
        crm_say("resuming: %" PRId64 " of %" PRId64 " runs are done", held, plan->runs);
    }
    advance(ledger);
    ledger->missing = plan->runs - held;
    ledger->began = crm_now();
    ledger->next_notice = FIRST_NOTICE;
    crm_progress_start("runs", ledger->missing);
    return ledger->status;
}

int64_t crm_ledger_take(crm_ledger *ledger) {
    if (ledger->status || ledger->abandoned || crm_interrupted()) {
        return CRM_NO_MORE;
    }
    if (ledger->offered < ledger->passed) {
        ledger->offered = ledger->passed;
    }
    for (; ledger->offered < ledger->plan->runs; ledger->offered++) {
        if (ledger->offered == ledger->passed + CRM_WINDOW) {
            return CRM_NOT_YET;
        }
        if (!is_whole(ledger, ledger->offered)) {
            return ledger->offered++;
        }
    }
    return CRM_NO_MORE;
}

/* A log, which is all that mpiexec or a batch job has, gets a line now and then in place of a bar.
 */
static void show_progress(crm_ledger *ledger) {
    crm_progress_show(ledger->fresh);
    double spent = crm_now() - ledger->began;
    int64_t left = ledger->missing - ledger->fresh;
    if (spent >= ledger->next_notice && left > 0) {
        ledger->next_notice = spent + fmin(spent, LONGEST_NOTICE);
        long long seconds = llround(spent * (double)left / (double)ledger->fresh);
        if (!isatty(STDERR_FILENO)) {
            crm_say("%" PRId64 "/%" PRId64 " runs, %lld:%02lld:%02lld left",
                    ledger->plan->runs - left, ledger->plan->runs, seconds / 3600,
                    seconds / 60 % 60, seconds % 60);
        }
    }
}

static void keep(crm_ledger *ledger, crm_trial *trial) {
    char **lines = ledger->waiting[trial->run % CRM_WINDOW];
    for (int part = 0; part < ledger->plan->parts; part++) {
        if (!lines[part]) {
            int status = crm_journal_add(&ledger->journals[part], trial->lines[part]);
            ledger->status = ledger->status ? ledger->status : status;
            lines[part] = trial->lines[part];
            trial->lines[part] = NULL;
        }
    }
    ledger->fresh++;
    advance(ledger);
    show_progress(ledger);
}

void crm_ledger_give(crm_ledger *ledger, crm_trial *trial) {
    if (trial->status == CRM_TRIAL_ABANDONED) {
        ledger->abandoned = true;
    } else if (trial->status && !ledger->status) {
        ledger->status = trial->status;
        crm_say("%s", trial->lines[0] ? trial->lines[0] : "out of memory");
    } else if (!trial->status && trial->run >= ledger->passed) {
        keep(ledger, trial);
    }
    crm_trial_free(trial);
}

int crm_ledger_verdict(const crm_ledger *ledger) {
    const int64_t runs = ledger->plan->runs;
    crm_progress_clear();
    if (ledger->status || ledger->passed == runs) {
        return ledger->status;
    }
    return crm_fail(
        "interrupted after %" PRId64 " of %" PRId64 " runs%s",
        runs - ledger->missing + ledger->fresh, runs,
        ledger->journals[CRM_ROW].path ? "; the same command with --resume does the rest" : "");
}

void crm_ledger_close(crm_ledger *ledger, bool complete) {
    for (int part = 0; part < CRM_PART_COUNT; part++) {
        crm_journal_close(&ledger->journals[part]);
        for (int i = 0; i < CRM_WINDOW; i++) {
            free(ledger->waiting[i][part]);
        }
    }
    crm_claim_release(&ledger->claim, complete);
}
