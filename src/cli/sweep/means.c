#include "cli/sweep/means.h"

#include "cli/sweep/one_run.h"

#include <math.h>
#include <stdlib.h>

enum {
    MANY_DEGREES = 100000,
    BISECTIONS = 60,
    MOST_DECIMALS = 7
};

static const double CONFIDENCE = 0.95, NORMAL_QUANTILE = 1.959963984540054;

/* By Welford's method. */
typedef struct tally {
    double mean, squares, min, max;
} tally;

struct crm_means {
    const crm_plan *plan;
    double per, quantile;
    double *row;
    tally *tallies;
};

/* The chance that Student's |t| is under sqrt(degrees) * tan(angle): a finite series. */
static double student_within(double angle, int64_t degrees) {
    bool odd = degrees % 2;
    double cosine = cos(angle), term = odd ? cosine : 1, sum = 0;
    for (int64_t power = odd; power < degrees - 1; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

static double student_quantile(int64_t degrees) {
    const double z = NORMAL_QUANTILE;
    if (degrees > MANY_DEGREES) {
        return z + (z * z * z + z) / (4 * (double)degrees);
    }
    double low = 0, high = M_PI_2;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(student_within(middle, degrees) < CONFIDENCE ? &low : &high) = middle;
    }
    return sqrt((double)degrees) * tan(low);
}

/* The seconds follow the columns. */
static int32_t tallied(const crm_plan *plan) {
    return plan->column_count + plan->timings;
}

crm_means *crm_means_create(const crm_plan *plan, double per) {
    crm_means *means = malloc(sizeof *means);
    if (!means) {
        return NULL;
    }
    size_t columns = (size_t)tallied(plan);
    *means = (crm_means){plan, per, student_quantile(plan->seed_count - 1),
                         calloc(columns, sizeof(double)),
                         calloc(columns * (size_t)plan->combinations, sizeof(tally))};
    if (!means->row || !means->tallies) {
        crm_means_destroy(means);
        return NULL;
    }
    return means;
}

void crm_means_destroy(crm_means *means) {
    if (means) {
        free(means->row);
        free(means->tallies);
        free(means);
    }
}

void crm_means_add(crm_means *means, int64_t run, const char *row) {
    const crm_plan *plan = means->plan;
    int64_t before = run % plan->seed_count;
    tally *t = &means->tallies[run / plan->seed_count * tallied(plan)];
    crm_read_row(plan, row, means->row);
    for (int32_t i = 0; i < tallied(plan); i++, t++) {
        double value = means->row[i], step = value - t->mean;
        t->mean += step / (double)(before + 1);
        t->squares += step * (value - t->mean);
        t->min = before ? fmin(t->min, value) : value;
        t->max = before ? fmax(t->max, value) : value;
    }
}

crm_estimate crm_means_get(const crm_means *means, int64_t combination, int32_t column) {
    const tally *t = &means->tallies[combination * tallied(means->plan) + column];
    double seeds = (double)means->plan->seed_count,
           per = crm_plan_is_count(means->plan, column) ? means->per : 1;
    double deviation = seeds > 1 ? sqrt(t->squares / (seeds - 1)) / per : (double)NAN;
    return (crm_estimate){t->mean / per, deviation, t->min / per, t->max / per,
                          means->quantile * deviation / sqrt(seeds)};
}

void crm_word_estimate(crm_estimate estimate, int width, char *text, size_t size) {
    double decimals = 1 - floor(log10(estimate.margin));
    if (decimals >= -MOST_DECIMALS && decimals <= MOST_DECIMALS) {
        int shown = (int)fmax(0, decimals);
        snprintf(text, size, "%*.*f ± %.*f", width, shown, estimate.mean, shown, estimate.margin);
    } else {
        snprintf(text, size, estimate.margin > 0 ? "%*.6g ± %.2g" : "%*.6g", width, estimate.mean,
                 estimate.margin);
    }
}

void crm_word_seeds(const crm_plan *plan, char *text, size_t size) {
    snprintf(text, size,
             plan->seed_count > 1 ? "Means of %lld seeds, with 95%% confidence intervals"
                                  : "%lld seed",
             (long long)plan->seed_count);
}
