/* The bytes follow the header of an unfinished sweep. They are refused, or each line that is kept
 * comes back as a row of that sweep. */
#include "as_file.h"
#include "cli/sweep/journal.h"
#include "cli/sweep/one_run.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const crm_plan *the_plan(void) {
    static crm_plan plan = {.scene = "demo",
                            .seeds = "1..3",
                            .source = CRM_SOURCE_DEFAULTS,
                            .vary = {.items = {"drag=0,1"}, .count = 1},
                            .discard = CAROM_NONE,
                            .parts = 1};
    if (!plan.header && crm_plan_make(&plan)) {
        abort();
    }
    plan.marks[CRM_ROW] = 0; /* the corpus's, whatever the release */
    return &plan;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const crm_plan *plan = the_plan();
    size_t header = strlen(plan->header);
    uint8_t *bytes = malloc(header + size);
    memcpy(bytes, plan->header, header);
    memcpy(bytes + header, data, size);
    crm_journal journal = {as_file(bytes, header + size), plan, CRM_ROW};
    free(bytes);
    if (crm_journal_open(&journal, true) == 0 && crm_journal_begin(&journal) == 0) {
        double *columns = calloc((size_t)plan->column_count + 1, sizeof *columns);
        for (int64_t left = journal.lines, run = 0; left > 0; left--) {
            char *row = crm_journal_replay(&journal, plan->runs, &run);
            if (!row || run < 0 || !crm_read_row(plan, row, columns)) {
                abort();
            }
            crm_read_ending(plan, row);
            free(row);
        }
        free(columns);
    }
    crm_journal_close(&journal);
    return 0;
}
