/* carom pairs */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/pairs_input.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/text.h"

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
    crm_pairs_input input;
    carom_search rules;
    int64_t threads;
    int32_t index;
    bool json, as_clusters;
    crm_output outputs[OUTPUT_COUNT];
    crm_camera camera;

    carom_finder *finder;
    FILE *listing;       /* where the rows go, or NULL */
    crm_row_pairs found; /* in the present frame */
    /* Of the frames so far. */
    int64_t frames, circles, pairs, clusters, largest;
    double seconds;
} pairing;

static int parse(int argc, char **argv, pairing *job) {
    crm_pairs_input *input = &job->input;
    const crm_option options[] = {
        {"box", "X0,Y0,X1,Y1", "The sides wrap (default: as the file says; or none)",
         .text = &input->box},
        {"against", "TABLE", "Only pairs with a from the first table and b from this",
         .text = &input->against.path},
        {"clusters", NULL, "Print id,cluster,size for each row", .flag = &job->as_clusters},
        {"columns", "X,Y,R", "Other names for the three columns, or their positions from 1",
         .text = &input->columns},
        {"size-is", "radius|diameter|area", "What the size column holds (default: by its name)",
         .choice = &input->reading.size_is, .low = CAROM_SIZE_RADIUS},
        {"radius", "R", "Of every circle in a dump or an XYZ file",
         .number = &input->reading.radius, .high = CAROM_MAX_MAGNITUDE},
        {"by", "COLUMN", "Pair only rows with equal values there (default: the frame; or none)",
         .text = &input->by},
        {"r-scale", "K", "A factor on the radii", .number = &input->reading.r_scale,
         .high = CAROM_MAX_MAGNITUDE},
        {"margin", "D", "Count gaps up to D too", .number = &job->rules.margin,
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
        "Prints a,b,overlap for each touching pair in a table with the columns x, y\n"
        "and r (or radius, diameter or area), or in each frame of a LAMMPS dump or an\n"
        "extended XYZ file. - is standard input.",
        options};
    crm_words operands;
    int status = crm_parse_options(argc, argv, &usage, &operands);
    if (status) {
        return status;
    }
    input->ours.path = operands.items[0];
    if (job->as_clusters && input->against.path) {
        return crm_refuse("--clusters lie within one table, so they take no --against");
    }
    return crm_camera_check(&job->camera);
}

static int check_search(const pairing *job, carom_status status) {
    const char *name = crm_pairs_file_name(&job->input.ours);
    carom_message why = {""};
    if (status == CAROM_ERROR_LIMIT) {
        snprintf(why.text, sizeof why.text,
                 "%.400s: more than %lld pairs touch, which is the limit; are the sizes in the "
                 "unit of x and y?",
                 name, (long long)job->rules.max_pairs);
    } else if (status && status != CAROM_ERROR_MEMORY) {
        snprintf(why.text, sizeof why.text, "%.400s: %s", name, carom_finder_error(job->finder));
    }
    return crm_check(status, why.text);
}

static void put_name(FILE *file, const carom_table *table, int64_t row) {
    const char *id = carom_table_text(table, CAROM_COLUMN_ID, row);
    if (id) {
        crm_put_csv_text(file, id);
    } else {
        crm_put_number(file, (double)row);
    }
}

/* With a trajectory's step and the frame column's cell, either of which may be NULL. */
static void end_line(FILE *file, const char *step, const char *cell) {
    const char *texts[] = {step, cell};
    for (size_t i = 0; i < 2; i++) {
        if (texts[i]) {
            fputc(',', file);
            crm_put_csv_text(file, texts[i]);
        }
    }
    fputc('\n', file);
}

static void end_row(FILE *file, const crm_pairs_file *ours, int64_t row) {
    end_line(file, ours->frame.label, carom_table_text(ours->table, CAROM_COLUMN_FRAME, row));
}

static void put_header(const pairing *job) {
    const crm_pairs_input *input = &job->input;
    if (job->listing && !job->frames) {
        fputs(job->as_clusters ? "id,cluster,size" : "a,b,overlap", job->listing);
        end_line(job->listing, input->ours.frame.title, carom_table_frame_title(input->ours.table));
    }
}

static double shortest(double offset, double period) {
    return period > 0 ? remainder(offset, period) : offset;
}

static void put_pairs(FILE *file, const pairing *job) {
    const crm_pairs_input *input = &job->input;
    const carom_table *second = input->against.table ? input->against.table : input->ours.table;
    CAROM_DECLARE(carom_columns, ours);
    CAROM_DECLARE(carom_columns, theirs);
    carom_table_get_columns(input->ours.table, &ours);
    carom_table_get_columns(second, &theirs);
    for (int64_t i = 0; i < job->found.count && !ferror(file); i++) {
        int64_t a = job->found.items[i].a, b = job->found.items[i].b;
        double dx = shortest(ours.at[2 * a] - theirs.at[2 * b], input->period.x);
        double dy = shortest(ours.at[2 * a + 1] - theirs.at[2 * b + 1], input->period.y);
        double overlap = ours.r[a] + theirs.r[b] - sqrt(dx * dx + dy * dy);
        put_name(file, input->ours.table, a);
        fputc(',', file);
        put_name(file, second, b);
        crm_put_cells(file, &overlap, 1);
        end_row(file, &input->ours, a);
    }
}

/* Their numbers go on from those of the frames before. */
static int find_clusters(pairing *job) {
    const crm_pairs_file *ours = &job->input.ours;
    int64_t rows = carom_table_rows(ours->table), count = 0;
    crm_membership *members = calloc((size_t)rows + 1, sizeof *members);
    if (!members) {
        return crm_check(CAROM_ERROR_MEMORY, NULL);
    }
    double began = crm_now();
    int status = check_search(
        job, crm_frames_cluster(job->finder, &job->rules, &ours->sorted, members, &count));
    job->seconds += crm_now() - began;
    if (!status) {
        put_header(job);
    }
    for (int64_t row = 0; !status && row < rows; row++) {
        job->largest = members[row].size > job->largest ? members[row].size : job->largest;
        if (job->listing) {
            const double cells[] = {(double)(job->clusters + members[row].cluster),
                                    members[row].size};
            put_name(job->listing, ours->table, row);
            crm_put_cells(job->listing, cells, 2);
            end_row(job->listing, ours, row);
        }
    }
    job->clusters += count;
    free(members);
    return status;
}

static int find_pairs(pairing *job) {
    const crm_pairs_input *input = &job->input;
    const crm_frames *against = input->against.table ? &input->against.sorted : NULL;
    double began = crm_now();
    int status = check_search(job, crm_frames_pair(job->finder, &job->rules, &input->ours.sorted,
                                                   against, input->ours.frame.label, &job->found));
    job->seconds += job->as_clusters ? 0 : crm_now() - began;
    job->pairs += job->found.count;
    if (!status && job->listing && !job->as_clusters) {
        put_header(job);
        put_pairs(job->listing, job);
    }
    return status;
}

static int search_frames(pairing *job) {
    bool needs_pairs =
        !job->as_clusters || job->json || job->outputs[PICTURE].file || job->outputs[MOVIE].file;
    for (;;) {
        job->rules.period = job->input.period;
        int status = job->as_clusters ? find_clusters(job) : 0;
        status = !status && needs_pairs ? find_pairs(job) : status;
        status = !status && ferror(stdout) ? crm_flush_stdout() : status;
        status = status ? status : crm_outputs_check(job->outputs, OUTPUT_COUNT);
        job->frames++;
        job->circles += carom_table_rows(job->input.ours.table);
        if (status || !job->input.ours.frame.has_next ||
            (status = crm_pairs_input_next(&job->input))) {
            return status;
        }
    }
}

/* Of a trajectory, the last frame. */
static int draw(pairing *job) {
    const crm_pairs_input *input = &job->input;
    carom_search shown = job->rules;
    CAROM_DECLARE(carom_columns, columns);
    carom_table_get_columns(input->ours.table, &columns);
    shown.count = carom_table_rows(input->ours.table);
    shown.at = columns.at;
    shown.r = columns.r;
    if (input->against.table) {
        carom_table_get_columns(input->against.table, &columns);
        shown.against_count = carom_table_rows(input->against.table);
        shown.against_at = columns.at;
        shown.against_r = columns.r;
    }
    return crm_camera_pairs(&job->camera, &shown, job->found.items, job->found.count);
}

static void put_json(const pairing *job) {
    printf("{\"circles\": %lld, \"pairs\": %lld, ", (long long)job->circles, (long long)job->pairs);
    if (job->as_clusters) {
        printf("\"clusters\": %lld, \"largest\": %lld, ", (long long)job->clusters,
               (long long)job->largest);
    }
    if (job->input.ours.frame.title) {
        printf("\"frames\": %lld, ", (long long)job->frames);
    }
    printf("\"seconds\": %.9f}\n", job->seconds);
}

static void put_summary(FILE *file, const pairing *job) {
    if (job->frames > 1) {
        fprintf(file, "Frames: %lld. ", (long long)job->frames);
    }
    fprintf(file, "Circles: %lld. ", (long long)job->circles);
    if (job->as_clusters) {
        fprintf(file, "Clusters: %lld, the largest of %lld", (long long)job->clusters,
                (long long)job->largest);
    } else {
        fprintf(file, "Touching pairs: %lld", (long long)job->pairs);
    }
    fprintf(file, ", found in %.3g s.\n", job->seconds);
}

static int begin(pairing *job) {
    int status = crm_outputs_open(job->outputs, OUTPUT_COUNT);
    status = !status && job->json ? crm_outputs_leave_stdout(job->outputs, OUTPUT_COUNT) : status;
    status = status ? status : crm_outputs_spare(job->outputs, OUTPUT_COUNT, job->input.ours.path);
    status =
        status ? status : crm_outputs_spare(job->outputs, OUTPUT_COUNT, job->input.against.path);
    bool stdout_is_free = !job->json && !crm_outputs_use_stdout(job->outputs, OUTPUT_COUNT);
    job->listing = job->outputs[OUT].file ? job->outputs[OUT].file : stdout_is_free ? stdout : NULL;
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.threads = (int32_t)job->threads;
    runtime.index = job->index;
    status = status ? status : crm_check(carom_finder_create(&job->finder, &runtime), NULL);
    return status ? status : crm_pairs_input_open(&job->input);
}

int crm_command_pairs(int argc, char **argv) {
    pairing job = {.outputs = {[OUT] = {.flag = "--out"},
                               [PICTURE] = {.flag = "--picture"},
                               [MOVIE] = {.flag = "--movie"}}};
    job.camera = (crm_camera){.picture = &job.outputs[PICTURE], .movie = &job.outputs[MOVIE]};
    carom_table_options_init(&job.input.reading, sizeof job.input.reading);
    carom_search_init(&job.rules, sizeof job.rules);
    int status = parse(argc, argv, &job);
    status = status ? status : begin(&job);
    status = status ? status : search_frames(&job);
    status = status ? status : draw(&job);
    crm_camera_release(&job.camera);
    bool stdout_taken = crm_outputs_use_stdout(job.outputs, OUTPUT_COUNT);
    status = crm_outputs_close(job.outputs, OUTPUT_COUNT, status);
    if (!status && job.json) {
        put_json(&job);
    } else if (!status && (job.outputs[OUT].path || stdout_taken)) {
        put_summary(stdout_taken ? stderr : stdout, &job);
    }
    free(job.found.memory);
    carom_finder_destroy(job.finder);
    crm_pairs_input_close(&job.input);
    return status;
}
