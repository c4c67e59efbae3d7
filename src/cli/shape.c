#include "cli/shape.h"

#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/text.h"

#include <carom/draw_render.h>
#include <math.h>
#include <stdlib.h>

enum {
    PICTURE,
    MOVIE,
    OUTPUT_COUNT
};
enum {
    PROGRESS_STEPS = 100
};

static const double MOVIE_ZOOM = 0.6;
static const double RELAXING_SECONDS = 0.04, SEARCHING_SECONDS = 0.25, HOLD_SECONDS = 1.2;

typedef struct job {
    crm_words words;
    double volumes[CRM_MAX_WORDS];
    carom_shape_def def;
    bool json, relax;
    crm_output outputs[OUTPUT_COUNT];

    carom_shaper *shaper;
    carom_cluster cluster;
    crm_relaxation relaxation;
    carom_drawing *drawing;
    carom_movie *movie;
    carom_status movie_status;
    double filmed_area;
} job;

static int read_arguments(job *j, int argc, char **argv) {
    carom_shape_def_init(&j->def, sizeof j->def);
    bool planar = false;
    int64_t threads = 0, iterations = j->def.max_iterations;
    const crm_option options[] = {
        {"planar", NULL, "Cells in the plane: the volumes are areas, up to 50", .flag = &planar},
        {"relax", NULL, "Also merge the two bubbles, and follow them to a sphere",
         .flag = &j->relax},
        {"picture", "FILE", "Draw the result, as PNG or SVG", .text = &j->outputs[PICTURE].path},
        {"movie", "FILE", "A GIF of two bubbles merging, or of the planar search",
         .text = &j->outputs[MOVIE].path},
        {"effort", "K", "Try K times as many planar arrangements", .number = &j->def.effort,
         .low = 0.001, .high = CAROM_MAX_EFFORT},
        {"seed", "N", "The seed of the planar search (default: 0)", .integer = &j->def.seed,
         .high = INT32_MAX},
        {"max-iterations", "N", "Give up on an arrangement after N (default: 20000)",
         .integer = &iterations, .low = 1, .high = INT32_MAX},
        crm_json_option(&j->json),
        crm_threads_option(&threads),
        {0}};
    const crm_usage usage = {
        "VOLUME...", 1, CRM_MAX_WORDS,
        "Finds the film of least area round one or two volumes, or round many areas.", options};
    int status = crm_parse_options(argc, argv, &usage, &j->words);
    for (int i = 0; !status && i < j->words.count; i++) {
        if (!crm_parse_number(j->words.items[i], &j->volumes[i])) {
            status = crm_refuse("%s \"%s\": must be a finite number above 0, such as 1.5",
                                planar ? "area" : "volume", j->words.items[i]);
        }
    }
    j->def.planar = planar;
    j->def.volumes = j->volumes;
    j->def.count = j->words.count;
    j->def.threads = (int32_t)threads;
    j->def.max_iterations = (int32_t)iterations;
    if (!status && j->relax && (planar || j->def.count != 2)) {
        return crm_refuse("--relax needs two volumes, in space");
    }
    const crm_camera camera = {.picture = &j->outputs[PICTURE], .movie = &j->outputs[MOVIE]};
    return status ? status : crm_camera_check(&camera);
}

static void film_drawing(job *j, double seconds) {
    if (j->movie_status == CAROM_OK) {
        j->movie_status = carom_movie_add(j->movie, j->drawing, seconds);
    }
}

static int32_t watch_search(void *context, const carom_cluster *best, double done) {
    job *j = context;
    crm_progress_show((int64_t)(done * PROGRESS_STEPS));
    if (j->movie && best->area != j->filmed_area) {
        j->filmed_area = best->area;
        crm_draw_cluster(j->drawing, best, MOVIE_ZOOM);
        film_drawing(j, SEARCHING_SECONDS);
    }
    return j->movie_status != CAROM_OK;
}

static int solve(job *j) {
    j->def.watch = watch_search;
    j->def.watch_context = j;
    carom_cluster_init(&j->cluster, sizeof j->cluster);
    crm_progress_start("of the search", PROGRESS_STEPS);
    carom_status status = carom_shaper_solve(j->shaper, &j->def, &j->cluster);
    crm_progress_clear();
    int64_t refused = carom_shaper_error_index(j->shaper);
    if (status == CAROM_OK || refused == CAROM_NONE) {
        return crm_check(status, carom_shaper_error(j->shaper));
    }
    return crm_refuse("%s \"%s\" (number %d of %d): %s%s", j->def.planar ? "area" : "volume",
                      j->words.items[refused], (int)refused + 1, j->def.count,
                      carom_shaper_error(j->shaper),
                      !j->def.planar && j->def.count > 2 ? "; --planar takes up to 50" : "");
}

static int relax(job *j) {
    const double *volumes = j->volumes, per_cube = 4 * M_PI / 3;
    j->relaxation.volume = volumes[0] + volumes[1];
    return crm_check(carom_relax_pair(cbrt(volumes[0] / per_cube), cbrt(volumes[1] / per_cube),
                                      CRM_RELAX_FRAMES, CRM_RELAX_POINTS,
                                      &j->relaxation.outlines[0][0], j->relaxation.areas),
                     NULL);
}

static void finish_movie(job *j, bool merging) {
    for (int frame = 0; merging && frame < CRM_RELAX_FRAMES; frame++) {
        crm_draw_relaxing(j->drawing, &j->relaxation, frame, MOVIE_ZOOM);
        film_drawing(j, frame % (CRM_RELAX_FRAMES - 1) ? RELAXING_SECONDS : HOLD_SECONDS);
    }
    if (!merging) {
        crm_draw_cluster(j->drawing, &j->cluster, MOVIE_ZOOM);
        film_drawing(j, HOLD_SECONDS);
    }
    carom_status closed = carom_movie_close(j->movie);
    j->movie = NULL;
    j->movie_status = j->movie_status ? j->movie_status : closed;
}

static int draw(job *j, bool merging) {
    if (j->movie) {
        finish_movie(j, merging);
    }
    carom_status status = j->movie_status;
    const crm_output *picture = &j->outputs[PICTURE];
    if (picture->file && status == CAROM_OK) {
        if (j->relax) {
            crm_draw_relaxation(j->drawing, &j->relaxation);
        } else {
            crm_draw_cluster(j->drawing, &j->cluster, 1);
        }
        bool svg = carom_picture_format(picture->path) == CAROM_PICTURE_SVG;
        status = carom_drawing_write(j->drawing, svg ? CAROM_PICTURE_SVG : CAROM_PICTURE_PNG,
                                     carom_write_to_stream, picture->file);
    }
    int unwritten = crm_outputs_check(j->outputs, OUTPUT_COUNT);
    return unwritten ? unwritten : crm_check(status, NULL);
}

static int work(job *j) {
    FILE *movie = j->outputs[MOVIE].file;
    if (carom_shaper_create(&j->shaper) || carom_drawing_create(&j->drawing) ||
        (movie && carom_movie_create(&j->movie, carom_write_to_stream, movie))) {
        return crm_fail("out of memory");
    }
    bool merging = !j->def.planar && j->def.count == 2 && (j->relax || movie);
    int status = solve(j);
    if (!status && merging) {
        status = relax(j);
    }
    return status ? status : draw(j, merging);
}

int crm_command_shape(int argc, char **argv) {
    job *j = calloc(1, sizeof *j);
    if (!j) {
        return crm_fail("out of memory");
    }
    j->outputs[PICTURE].flag = "--picture";
    j->outputs[MOVIE].flag = "--movie";
    int status = read_arguments(j, argc, argv);
    status = status ? status : crm_outputs_open(j->outputs, OUTPUT_COUNT);
    bool reports = !crm_outputs_use_stdout(j->outputs, OUTPUT_COUNT);
    status = status ? status : work(j);
    if (j->movie) {
        carom_movie_close(j->movie);
    }
    status = crm_outputs_close(j->outputs, OUTPUT_COUNT, status);
    if (!status && reports) {
        (j->json ? crm_put_shape_json : crm_put_shape_text)(&j->cluster,
                                                            j->relax ? &j->relaxation : NULL);
    }
    carom_drawing_destroy(j->drawing);
    carom_shaper_destroy(j->shaper);
    free(j);
    return status;
}
