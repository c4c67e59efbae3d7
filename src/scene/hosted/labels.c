#include "scene/hosted/labels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* From here on, different whole numbers may be the same double. */
static const double LARGEST_WHOLE = 9007199254740992.0;

typedef struct run {
    size_t text; /* an offset into the texts */
    double number;
    int32_t first_row, group;
} run;

typedef struct sorted_run {
    crm_cell cell;
    run *run;
} sorted_run;

int crm_compare_labels(crm_cell a, crm_cell b) {
    bool a_counts = fabs(a.number) < LARGEST_WHOLE, b_counts = fabs(b.number) < LARGEST_WHOLE;
    if (a_counts && b_counts) {
        return (a.number > b.number) - (a.number < b.number);
    }
    return a_counts != b_counts ? b_counts - a_counts : strcmp(a.text, b.text);
}

static size_t run_count(const crm_labels *labels) {
    return labels->runs.size / sizeof(run);
}

static const char *text_of(const crm_labels *labels, const run *one) {
    return (const char *)labels->texts.data + one->text;
}

bool crm_labels_add(crm_labels *labels, crm_cell cell) {
    const run *runs = labels->runs.data;
    const run next = {labels->texts.size, cell.number, (int32_t)labels->rows++, 0};
    if (runs && strcmp(text_of(labels, &runs[run_count(labels) - 1]), cell.text) == 0) {
        return true;
    }
    return crm_buffer_add(&labels->texts, cell.text, strlen(cell.text) + 1) &&
           crm_buffer_add(&labels->runs, &next, sizeof next);
}

static int by_label(const void *a, const void *b) {
    return crm_compare_labels(((const sorted_run *)a)->cell, ((const sorted_run *)b)->cell);
}

bool crm_labels_group(crm_labels *labels) {
    size_t count = run_count(labels);
    sorted_run *sorted = malloc((count + 1) * sizeof *sorted);
    if (!sorted) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        run *one = (run *)labels->runs.data + i;
        sorted[i] = (sorted_run){{text_of(labels, one), one->number}, one};
    }
    qsort(sorted, count, sizeof *sorted, by_label);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || by_label(&sorted[i - 1], &sorted[i]) != 0) {
            labels->groups++;
            crm_buffer_add(&labels->examples, &sorted[i].cell, sizeof sorted[i].cell);
        }
        sorted[i].run->group = (int32_t)labels->groups - 1;
    }
    free(sorted);
    return !labels->examples.failed;
}

static const run *run_of(const crm_labels *labels, int64_t row) {
    const run *runs = labels->runs.data;
    size_t low = 0;
    for (size_t high = run_count(labels); high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(runs[middle].first_row <= row ? &low : &high) = middle;
    }
    return &runs[low];
}

const char *crm_labels_text(const crm_labels *labels, int64_t row) {
    return labels->rows ? text_of(labels, run_of(labels, row)) : NULL;
}

int64_t crm_labels_group_of(const crm_labels *labels, int64_t row) {
    return labels->rows ? run_of(labels, row)->group : 0;
}

static int by_cell(const void *a, const void *b) {
    return crm_compare_labels(*(const crm_cell *)a, *(const crm_cell *)b);
}

int64_t crm_labels_find(const crm_labels *labels, crm_cell cell) {
    const crm_cell *examples = labels->examples.data;
    const crm_cell *found =
        examples ? bsearch(&cell, examples, (size_t)labels->groups, sizeof cell, by_cell) : NULL;
    return found ? found - examples : CAROM_NONE;
}

void crm_labels_free(crm_labels *labels) {
    free(labels->runs.data);
    free(labels->texts.data);
    free(labels->examples.data);
    *labels = (crm_labels){0};
}
