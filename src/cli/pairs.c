/* carom pairs */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/frames.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/text.h"

#include <carom/pairs.h>
#include <carom/table.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    OUT,
    PICTURE,
    MOVIE,
    OUTPUT_COUNT
};

typedef struct pairing {
    const char *columns;
    carom_table_options reading;
    carom_search search;
    int64_t threads;
    int32_t index;
    bool json;
    crm_output outputs[OUTPUT_COUNT];
    crm_camera camera;

    char titles[1024];
    carom_table *table;
    carom_finder *finder;
    const carom_pair *pairs;
    carom_pair *own_pairs; /* those of several frames */
    int64_t count;
    double seconds;
} pairing;

static int parse(int argc, char **argv, pairing *job, crm_words *operands) {
    const crm_option options[] = {
        {"columns", "X,Y,R", "Other names for the three columns", .text = &job->columns},
        {"size-is", "radius|diameter|area", "What the size column holds (default: by its name)",
         .choice = &job->reading.size_is, .low = CAROM_SIZE_RADIUS},
        {"by", "COLUMN", "Pair only rows with equal values there (default: the frame; or none)",
         .text = &job->reading.frame},
        {"r-scale", "K", "A factor on the radii", .number = &job->reading.r_scale,
         .high = CAROM_MAX_MAGNITUDE},
        {"margin", "D", "Count gaps up to D too", .number = &job->search.margin,
         .high = CAROM_MAX_MAGNITUDE},
        {"out", "FILE", "Write the pairs there, and print a summary",
         .text = &job->outputs[OUT].path},
        crm_picture_option(&job->camera),
        crm_movie_option(&job->camera),
        crm_size_option(&job->camera),
        crm_json_option(&job->json),
        crm_index_option(&job->index),
        crm_threads_option(&job->threads),
        {0}};
    const crm_usage usage = {
        "TABLE", 1, 1,
        "Prints a,b,overlap for each touching pair in a table with the "
        "columns x, y\nand r (or radius, diameter or area). - is standard input.",
        options};
    int status = crm_parse_options(argc, argv, &usage, operands);
    return status ? status : crm_camera_check(&job->camera);
}

static int split_titles(pairing *job) {
    const char **titles[] = {&job->reading.x, &job->reading.y, &job->reading.r};
    bool valid =
        (size_t)snprintf(job->titles, sizeof job->titles, "%s", job->columns) < sizeof job->titles;
    char *rest = job->titles;
    for (size_t i = 0; valid && i < 3; i++) {
        const char *title = strsep(&rest, ",");
        *titles[i] = title ? title + strspn(title, " ") : "";
        valid = **titles[i];
        for (size_t k = 0; valid && k < i; k++) {
            if (strcmp(*titles[k], *titles[i]) == 0) {
                return crm_refuse("--columns names \"%s\" twice", *titles[i]);
            }
        }
    }
    return valid && !rest ? 0
                          : crm_refuse("--columns takes three names, as in east,north,size, not "
                                       "\"%s\"",
                                       job->columns);
}

static int read_table(pairing *job, const char *path) {
    carom_message message = {""};
    bool pooled = job->reading.frame && strcmp(job->reading.frame, "none") == 0;
    job->reading.frame = pooled ? NULL : job->reading.frame;
    job->reading.columns = CAROM_COLUMN_ID | (pooled ? 0 : CAROM_COLUMN_FRAME);
    carom_status status = carom_table_open(&job->table, path, &job->reading, &message);
    if (status) {
        return crm_check(status, message.text);
    }
    if (carom_table_warning(job->table)) {
        crm_say("%s", carom_table_warning(job->table));
    }
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    carom_table_get_columns(job->table, &columns);
    job->search.count = carom_table_rows(job->table);
    job->search.at = columns.at;
    job->search.r = columns.r;
    return 0;
}

static carom_status search(pairing *job) {
    if (carom_table_frame_count(job->table) <= 1) {
        return carom_finder_find(job->finder, &job->search, &job->pairs, &job->count);
    }
    carom_status status =
        crm_find_in_frames(job->finder, &job->search, job->table, &job->own_pairs, &job->count);
    job->pairs = job->own_pairs;
    return status;
}

static int find(pairing *job, const char *path) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = (int32_t)job->threads;
    runtime.index = job->index;
    int failure = crm_check(carom_finder_create(&job->finder, &runtime), NULL);
    if (failure) {
        return failure;
    }
    double began = crm_now();
    carom_status status = search(job);
    job->seconds = crm_now() - began;
    carom_message why = {""};
    if (status == CAROM_ERROR_LIMIT) {
        snprintf(why.text, sizeof why.text,
                 "%.400s: more than %lld pairs touch, which is the limit; are the sizes in the "
                 "unit of x and y?",
                 strcmp(path, "-") == 0 ? "standard input" : path,
                 (long long)job->search.max_pairs);
    } else if (status && status != CAROM_ERROR_MEMORY) {
        snprintf(why.text, sizeof why.text, "%.400s: %s", path, carom_finder_error(job->finder));
    }
    return crm_check(status, why.text);
}

static void put_name(FILE *file, const carom_table *table, uint32_t row) {
    const char *id = carom_table_text(table, CAROM_COLUMN_ID, row);
    if (id) {
        crm_put_csv_text(file, id);
    } else {
        crm_put_number(file, row);
    }
}

static void end_row(FILE *file, const char *frame) {
    if (frame) {
        fputc(',', file);
        crm_put_csv_text(file, frame);
    }
    fputc('\n', file);
}

static void put_pairs(FILE *file, const pairing *job) {
    const double *at = job->search.at;
    const double *r = job->search.r;
    const char *frame = carom_table_frame_title(job->table);
    fputs("a,b,overlap", file);
    end_row(file, frame);
    for (int64_t i = 0; i < job->count && !ferror(file); i++) {
        size_t a = job->pairs[i].a;
        size_t b = job->pairs[i].b;
        double dx = at[2 * a] - at[2 * b];
        double dy = at[2 * a + 1] - at[2 * b + 1];
        double overlap = r[a] + r[b] - sqrt(dx * dx + dy * dy);
        put_name(file, job->table, job->pairs[i].a);
        fputc(',', file);
        put_name(file, job->table, job->pairs[i].b);
        crm_put_cells(file, &overlap, 1);
        end_row(file, carom_table_text(job->table, CAROM_COLUMN_FRAME, (int64_t)a));
    }
}

static int put_results(pairing *job) {
    bool stdout_taken = crm_outputs_use_stdout(job->outputs, OUTPUT_COUNT);
    bool listed_apart = job->outputs[OUT].file != NULL;
    if (listed_apart) {
        put_pairs(job->outputs[OUT].file, job);
    }
    int status = crm_outputs_close(job->outputs, OUTPUT_COUNT, 0);
    if (status) {
        return status;
    }
    if (job->json) {
        printf("{\"circles\": %lld, \"pairs\": %lld, \"seconds\": %.9f}\n",
               (long long)job->search.count, (long long)job->count, job->seconds);
    } else if (listed_apart || stdout_taken) {
        fprintf(stdout_taken ? stderr : stdout,
                "Circles: %lld. Touching pairs: %lld, found in %.3g s.\n",
                (long long)job->search.count, (long long)job->count, job->seconds);
    } else {
        put_pairs(stdout, job);
    }
    return 0;
}

int crm_command_pairs(int argc, char **argv) {
    pairing job = {.outputs = {[OUT] = {.flag = "--out"},
                               [PICTURE] = {.flag = "--picture"},
                               [MOVIE] = {.flag = "--movie"}}};
    job.camera = (crm_camera){.picture = &job.outputs[PICTURE], .movie = &job.outputs[MOVIE]};
    carom_table_options_init(&job.reading, sizeof job.reading);
    carom_search_init(&job.search, sizeof job.search);
    crm_words operands;
    int status = parse(argc, argv, &job, &operands);
    status = !status && job.columns ? split_titles(&job) : status;
    status = status ? status : crm_outputs_open(job.outputs, OUTPUT_COUNT);
    status = !status && job.json ? crm_outputs_leave_stdout(job.outputs, OUTPUT_COUNT) : status;
    status = status ? status : crm_outputs_spare(job.outputs, OUTPUT_COUNT, operands.items[0]);
    status = status ? status : read_table(&job, operands.items[0]);
    status = status ? status : find(&job, operands.items[0]);
    status = status ? status : crm_camera_pairs(&job.camera, &job.search, job.pairs, job.count);
    crm_camera_release(&job.camera);
    status = status ? crm_outputs_close(job.outputs, OUTPUT_COUNT, status) : put_results(&job);
    free(job.own_pairs);
    carom_finder_destroy(job.finder);
    carom_table_destroy(job.table);
    return status;
}
