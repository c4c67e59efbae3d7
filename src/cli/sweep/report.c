#include "cli/sweep/report.h"

#include "cli/failure.h"
#include "cli/summary.h"
#include "cli/text.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

enum {
    NAME_WIDTH = 20,
    MEAN_WIDTH = 12
};

/* A count answers to its fixture's name as well. */
static bool matches(const crm_plan *plan, int32_t column, const char *pattern) {
    const char *name = plan->columns[column];
    return fnmatch(pattern, name, 0) == 0 ||
           (crm_plan_is_count(plan, column) && fnmatch(pattern, strchr(name, '.') + 1, 0) == 0);
}

int crm_report_check(const crm_report *report) {
    for (int32_t i = 0; i < report->shown.count; i++) {
        bool found = false;
        for (int32_t column = 0; column < report->plan->column_count; column++) {
            found = found || matches(report->plan, column, report->shown.items[i]);
        }
        if (!found) {
            return crm_refuse(
                "--show %s matches no figure, such as largest_r, and no named fixture",
                report->shown.items[i]);
        }
    }
    return 0;
}

static bool varies(const crm_report *report, int32_t column) {
    double first = crm_means_get(report->means, 0, column).min;
    for (int64_t i = 0; i < report->plan->combinations; i++) {
        crm_estimate estimate = crm_means_get(report->means, i, column);
        /* What is conserved still differs by rounding. */
        if (fmax(estimate.max - first, first - estimate.min) > 1e-12 * fabs(first)) {
            return true;
        }
    }
    return false;
}

void crm_report_choose(const crm_report *report, bool *chosen) {
    const int32_t count = report->plan->column_count;
    bool any = false;
    for (int32_t column = 0; column < count; column++) {
        chosen[column] = report->shown.count == 0 &&
                         (crm_plan_is_count(report->plan, column) || varies(report, column));
        for (int32_t i = 0; i < report->shown.count; i++) {
            chosen[column] |= matches(report->plan, column, report->shown.items[i]);
        }
        any |= chosen[column];
    }
    for (int32_t column = 0; !any && column < count; column++) {
        chosen[column] = true;
    }
}

static void put_key(const char *before, const char *key) {
    fputs(before, stdout);
    crm_put_json_text(stdout, key);
    fputs(": ", stdout);
}

static void put_estimate(crm_estimate e) {
    static const char *const keys[] = {"mean", "low", "high", "sd", "min", "max"};
    const double values[] = {e.mean, e.mean - e.margin, e.mean + e.margin, e.deviation, e.min,
                             e.max};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        put_key(i ? ", " : "{", keys[i]);
        crm_put_json_number(stdout, values[i]);
    }
    putchar('}');
}

/* As a scene takes it: JSON, or else a string. */
static void put_value(const char *value) {
    json_t *parsed = json_loads(value, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (parsed) {
        fputs(value, stdout);
    } else {
        crm_put_json_text(stdout, value);
    }
    json_decref(parsed);
}

static void put_combination(const crm_report *report, int64_t combination) {
    const crm_plan *plan = report->plan;
    fputs("{\"values\": {", stdout);
    for (int i = 0; i < plan->vary.count; i++) {
        put_key(i ? ", " : "", plan->varied[i].path);
        put_value(crm_varied_value(&plan->varied[i], crm_plan_choice(plan, combination, i)));
    }
    const crm_sweep_outcome *outcome = &report->outcomes[combination];
    printf("}, \"runs\": %" PRId64 ", \"unfinished\": %" PRId64 ", \"limited\": %" PRId64
           ", \"identical\": %s",
           outcome->runs, outcome->unfinished, outcome->limited,
           crm_seeds_changed_nothing(outcome, plan) ? "true" : "false");
    for (int32_t i = 0; i < plan->column_count; i++) {
        if (!crm_plan_is_count(plan, i)) {
            put_key(", ", plan->columns[i]);
            put_estimate(crm_means_get(report->means, combination, i));
        }
    }
    if (plan->timings) {
        put_key(", ", "seconds");
        put_estimate(crm_means_get(report->means, combination, plan->column_count));
    }
    fputs(", \"counts\": {", stdout);
    for (int32_t i = CRM_FIGURE_COUNT; crm_plan_is_count(plan, i); i++) {
        put_key(i > CRM_FIGURE_COUNT ? ", " : "", strchr(plan->columns[i], '.') + 1);
        put_estimate(crm_means_get(report->means, combination, i));
    }
    fputs("}}", stdout);
}

void crm_put_means_json(const crm_report *report) {
    const crm_plan *plan = report->plan;
    printf("{\"runs\": %" PRId64 ", \"seeds\": [%" PRId64 ", %" PRId64
           "], \"confidence\": 0.95, \"per\": ",
           plan->runs, plan->first_seed, plan->first_seed + plan->seed_count - 1);
    crm_put_json_number(stdout, report->per);
    printf(", \"sweep\": \"%016" PRIx64 "\", \"combinations\": [", plan->marks[CRM_ROW]);
    for (int64_t i = 0; i < plan->combinations; i++) {
        fputs(i ? ", " : "", stdout);
        put_combination(report, i);
    }
    puts("]}");
}

void crm_put_means_text(const crm_report *report, const bool *chosen) {
    const crm_plan *plan = report->plan;
    char words[512];
    crm_word_seeds(plan, words, sizeof words);
    fputs(words, stdout);
    if (report->per != 1) {
        printf("; counts are divided by %g", report->per);
    }
    putchar('\n');
    for (int64_t i = 0; i < plan->combinations; i++) {
        carom_message name;
        crm_name_combination(plan, i, 0, name.text, sizeof name.text);
        if (*name.text) {
            putchar('\n');
            crm_put_plain_text(stdout, name.text);
            putchar('\n');
        }
        crm_word_outcome(&report->outcomes[i], plan, words, sizeof words);
        if (*words) {
            printf("  (%s)\n", words);
        }
        for (int32_t column = 0; column < plan->column_count; column++) {
            if (!chosen[column]) {
                continue;
            }
            crm_word_estimate(crm_means_get(report->means, i, column), MEAN_WIDTH, words,
                              sizeof words);
            fputs("  ", stdout);
            crm_put_plain_text(stdout, plan->columns[column]);
            printf("%*s %s\n", (int)fmax(0, NAME_WIDTH - (double)strlen(plan->columns[column])), "",
                   words);
        }
    }
}
