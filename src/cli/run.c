/* carom run */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/jamming.h"
#include "cli/meter.h"
#include "cli/output.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/rows.h"
#include "cli/source.h"
#include "cli/summary.h"
#include "cli/watch.h"
#include "cli/xyz.h"

#include <stdlib.h>

/* The outputs: the results of a whole run, the logs, and the snapshot. */
enum {
    OUT,
    PICTURE,
    TRACE,
    EVENTS,
    STATS,
    HISTOGRAM,
    MOVIE,
    SAVE,
    OUTPUT_COUNT
};

typedef struct run {
    crm_source source;
    crm_output outputs[OUTPUT_COUNT];
    int64_t every; /* 0 if it was not given */
    int32_t until;
    int32_t format;
    uint32_t with; /* CRM_WITH_* */
    bool json;
    crm_histogram histogram;
    crm_camera camera;
    crm_meter meter;

    carom_scene *scene;
    carom_world *world;
    carom_scene_info info;
    FILE *talk; /* where text for people goes */
    int64_t report_every;
    crm_stillness stillness;
    crm_jamming jamming;
    bool found_settled, interrupted;
    crm_summary summary;
} run;

static int parse(int argc, char **argv, run *job, crm_words *operands) {
    crm_output *to = job->outputs;
    crm_words with = {0};
    const crm_option options[] = {
        crm_steps_option(&job->source.steps),
        crm_until_option(&job->until),
        crm_set_option(&job->source.overrides),
        crm_seed_option(&job->source.seed),
        crm_inputs_option(&job->source.inputs),
        {"out", "FILE", "Write the final circles", .text = &to[OUT].path},
        {"trace", "FILE", "Write the circles at each step", .text = &to[TRACE].path},
        {"with", "LIST", "More columns in those two, as in kind,angle,roll,image", .list = &with},
        crm_format_option(&job->format),
        {"events", "FILE", "Write every hit, merge, entry, exit and loss",
         .text = &to[EVENTS].path},
        {"stats", "FILE", "Write the summary's figures at each step", .text = &to[STATS].path},
        {"histogram", "FILE", "Write a histogram of radii at each step",
         .text = &to[HISTOGRAM].path},
        crm_bin_width_option(&job->histogram.width),
        crm_discard_option(&job->meter.discard),
        crm_msd_option(&job->meter.with_msd),
        {"every", "N", "Only every Nth step, in those, reports and the movie",
         .integer = &job->every, .low = 1, .high = CRM_MAX_STEPS},
        {"save", "FILE", "Write a snapshot, which `carom run` goes on from",
         .text = &to[SAVE].path},
        crm_picture_option(&job->camera),
        crm_movie_option(&job->camera),
        crm_size_option(&job->camera),
        crm_json_option(&job->json),
        crm_index_option(&job->source.index),
        crm_threads_option(&job->source.threads),
        {0}};
    const crm_usage usage = {
        "SCENE", 1, 1,
        "Simulates a scene, or goes on from a snapshot. SCENE is a file, or a name that\n"
        "`carom scenes` lists. A FILE of - is standard input or output.",
        options};
    int status = crm_parse_options(argc, argv, &usage, operands);
    status = status ? status : crm_parse_with(&with, &job->with);
    job->camera.steps_a_frame = job->every;
    return status ? status : crm_camera_check(&job->camera);
}

/* Only a snapshot may be replaced by the run that goes on from it. */
static int spare_inputs(run *job, const char *scene_path) {
    char head[64];
    size_t size = 0;
    const crm_output *snapshot = &job->outputs[SAVE];
    FILE *file = crm_output_is_drafted(snapshot) ? fopen(snapshot->draft.target, "rb") : NULL;
    if (file) {
        size = fread(head, 1, sizeof head, file);
        fclose(file);
    }
    size_t spared = size && carom_is_snapshot(head, size) ? SAVE : OUTPUT_COUNT;
    int status = crm_outputs_spare(job->outputs, spared, scene_path);
    return status ? status : crm_outputs_spare(job->outputs, OUTPUT_COUNT, job->source.inputs);
}

static int summarise(run *job) {
    carom_status status = crm_summarise(job->scene, &job->summary);
    return status ? crm_fail("cannot summarise the run: %s", carom_status_text(status)) : 0;
}

static void put_header(FILE *file, const char *header) {
    if (file) {
        fprintf(file, "%s\n", header);
    }
}

static int begin(run *job, const char *scene_path) {
    crm_output *to = job->outputs;
    int status = job->json ? crm_outputs_leave_stdout(to, OUTPUT_COUNT) : 0;
    status = status ? status : spare_inputs(job, scene_path);
    status = status ? status : crm_open_source(&job->source, scene_path, &job->scene);
    if (status) {
        return status;
    }
    job->world = carom_scene_world(job->scene);
    carom_scene_info_init(&job->info, sizeof job->info);
    carom_scene_get_info(job->scene, &job->info);
    status = crm_outputs_spare(to, OUTPUT_COUNT, job->info.table_path);
    const char *fault = crm_meter_check(&job->meter, job->world, job->source.steps);
    job->jamming.is_sought = job->until == CRM_UNTIL_JAMMED;
    fault = !fault && job->jamming.is_sought ? crm_jamming_check(job->scene) : fault;
    status = !status && fault ? crm_refuse("%s", fault) : status;
    if (status) {
        return status;
    }
    carom_world_record(job->world, (to[EVENTS].file ? CAROM_EVENT_ALL : 0) |
                                       (to[MOVIE].file ? CAROM_EVENT_MERGE : 0));
    bool tabled = to[TRACE].file || to[STATS].file || to[HISTOGRAM].file || to[MOVIE].file;
    job->report_every = job->every && !tabled ? job->every : job->info.report_every;
    job->talk = crm_outputs_use_stdout(to, OUTPUT_COUNT) ? stderr : stdout;
    if (to[TRACE].file && !crm_writes_xyz(job->format, to[TRACE].path)) {
        fputs("step,", to[TRACE].file);
        crm_put_circle_header(to[TRACE].file, job->with);
    }
    put_header(to[EVENTS].file, CRM_EVENT_HEADER);
    put_header(to[HISTOGRAM].file, CRM_HISTOGRAM_HEADER);
    if (to[STATS].file && !(status = summarise(job))) {
        job->summary.measured |= job->meter.with_msd << CRM_MSD;
        crm_put_summary_header(to[STATS].file, &job->summary);
        fputc('\n', to[STATS].file);
    }
    return status;
}

static int put_tables(run *job) {
    const crm_output *to = job->outputs;
    carom_status status = CAROM_OK;
    if (to[TRACE].file) {
        status = (crm_writes_xyz(job->format, to[TRACE].path) ? crm_put_xyz_frame : crm_put_trace)(
            to[TRACE].file, job->scene, job->with);
    }
    if (!status && to[HISTOGRAM].file) {
        status = crm_histogram_fill(&job->histogram, job->world);
        crm_put_histogram(to[HISTOGRAM].file, "", &job->histogram, job->world);
    }
    if (!status && to[STATS].file) {
        status = crm_meter_read_row(&job->meter, job->world, &job->summary);
        crm_put_summary_row(to[STATS].file, &job->summary);
        fputc('\n', to[STATS].file);
    }
    return crm_check_world(job->scene, status);
}

/* Steps count from the scene's beginning, so a resumed run keeps the rhythm of the first. */
static int observe(run *job, bool first) {
    int64_t step = carom_world_steps(job->world);
    bool tables = first || !job->every || step % job->every == 0;
    bool report = !job->json && job->report_every && (first || step % job->report_every == 0);
    int status = crm_check(crm_meter_follow(&job->meter, job->scene), NULL);
    if (!status && tables && job->outputs[STATS].file) {
        status = summarise(job);
    } else if (!status && report) {
        carom_stats_init(&job->summary.stats, sizeof job->summary.stats);
        status =
            crm_check_world(job->scene, carom_world_get_stats(job->world, &job->summary.stats));
    }
    if (!status && report) {
        crm_progress_clear();
        crm_put_report(job->talk, &job->summary);
        status = ferror(stdout) ? crm_flush_stdout() : 0;
    }
    if (!status && tables) {
        status = put_tables(job);
    }
    return status ? status : crm_outputs_check(job->outputs, OUTPUT_COUNT);
}

static int step(run *job, int64_t steps_left) {
    double began = crm_now();
    int status = 0;
    if (crm_jamming_step(&job->jamming, job->scene, steps_left)) {
        const char *fault = job->jamming.fault;
        status = crm_fail("after step %lld: %s", (long long)carom_world_steps(job->world),
                          fault ? fault : carom_scene_error(job->scene));
    }
    job->summary.seconds += crm_now() - began;
    if (!status && job->outputs[EVENTS].file) {
        crm_put_events(job->outputs[EVENTS].file, job->scene);
    }
    status = status ? status : crm_camera_follow(&job->camera, job->scene);
    return status ? status : observe(job, false);
}

static int ask_if_reached(run *job, bool *reached) {
    return crm_check(crm_reached(job->scene, job->until, &job->stillness, reached), NULL);
}

static int simulate(run *job) {
    crm_catch_interrupts();
    crm_progress_start("steps", job->source.steps);
    int status = crm_camera_start(&job->camera, job->scene, job->until ? 0 : job->source.steps);
    status = status ? status : observe(job, true);
    bool reached = false;
    if (!status && job->until == CRM_UNTIL_EMPTY) {
        status = ask_if_reached(job, &reached);
    }
    for (int64_t done = 0; !status && !reached && done < job->source.steps;) {
        if (crm_interrupted()) {
            job->interrupted = true;
            break;
        }
        status = step(job, job->source.steps - done);
        status = status ? status : ask_if_reached(job, &reached);
        reached |= job->jamming.is_jammed;
        crm_progress_show(++done);
    }
    crm_progress_clear();
    job->found_settled = reached && job->until == CRM_UNTIL_SETTLED;
    job->summary.stopped = crm_until_name(reached ? job->until : CRM_UNTIL_STEPS);
    return status;
}

static int save(run *job) {
    size_t size = 0;
    carom_status status = carom_scene_save(job->scene, NULL, 0, &size);
    void *bytes = status ? NULL : malloc(size);
    if (!status && !bytes) {
        return crm_fail("out of memory for the snapshot");
    }
    status = status ? status : carom_scene_save(job->scene, bytes, size, &size);
    if (!status) {
        fwrite(bytes, 1, size, job->outputs[SAVE].file);
    }
    free(bytes);
    return status ? crm_fail("%s", carom_scene_error(job->scene)) : 0;
}

static int put_results(run *job) {
    const crm_output *to = job->outputs;
    int status = summarise(job);
    carom_status measured =
        status ? CAROM_OK : crm_meter_read_end(&job->meter, job->world, &job->summary);
    if (measured == CAROM_ERROR_ARGUMENT) {
        crm_say("the run ended within the time of --discard, so its figures leave nothing out");
    } else if (measured) {
        status = crm_check(measured, NULL);
    }
    job->summary.stats.settled |= job->found_settled;
    if (!status) {
        status = crm_check_world(job->scene, carom_world_hash(job->world, &job->summary.hash));
    }
    if (job->interrupted) {
        job->summary.stopped = "interrupted";
        crm_outputs_close(job->outputs, TRACE, CRM_EXIT_FAILURE);
    }
    if (!status && to[OUT].file) {
        bool xyz = crm_writes_xyz(job->format, to[OUT].path);
        status = crm_check_world(job->scene, (xyz ? crm_put_xyz_circles : crm_put_circles)(
                                                 to[OUT].file, job->scene, job->with));
    }
    status = status ? status : crm_camera_finish(&job->camera, job->scene);
    return !status && to[SAVE].file ? save(job) : status;
}

/* Logs belong with their snapshot. With none the run is given up, so they replace nothing. */
static void spare_older_logs(run *job) {
    for (crm_output *log = &job->outputs[TRACE]; log < &job->outputs[SAVE]; log++) {
        if (crm_output_divert(log, ".stopped")) {
            crm_say("%s is left as it was; this run's is %s", log->path, log->draft.target);
        }
    }
}

static int conclude(run *job) {
    crm_output *to = job->outputs;
    if (job->interrupted && !to[SAVE].path) {
        spare_older_logs(job);
    }
    int status = crm_outputs_close(to, OUTPUT_COUNT, 0);
    if (status) {
        return status;
    }
    if (job->json) {
        crm_put_summary_json(stdout, &job->summary);
    } else {
        crm_put_summary_text(job->talk, &job->summary);
    }
    if (!job->interrupted) {
        return 0;
    }
    fflush(stdout);
    bool kept = false;
    for (int i = TRACE; i < OUTPUT_COUNT; i++) {
        kept |= to[i].path != NULL;
    }
    return crm_fail("interrupted after step %lld%s%s", (long long)carom_world_steps(job->world),
                    kept ? ", where its files end" : "",
                    to[OUT].path || to[PICTURE].path ? "; no final result was written" : "");
}

int crm_command_run(int argc, char **argv) {
    run job = {.source = CRM_SOURCE_DEFAULTS,
               .meter.discard = CAROM_NONE,
               .outputs = {[OUT] = {.flag = "--out"},
                           [TRACE] = {.flag = "--trace"},
                           [EVENTS] = {.flag = "--events"},
                           [STATS] = {.flag = "--stats"},
                           [HISTOGRAM] = {.flag = "--histogram"},
                           [PICTURE] = {.flag = "--picture"},
                           [MOVIE] = {.flag = "--movie"},
                           [SAVE] = {.flag = "--save"}}};
    job.camera = (crm_camera){.picture = &job.outputs[PICTURE], .movie = &job.outputs[MOVIE]};
    crm_words operands;
    int status = parse(argc, argv, &job, &operands);
    status = status ? status : crm_outputs_open(job.outputs, OUTPUT_COUNT);
    status = status ? status : begin(&job, operands.items[0]);
    status = status ? status : simulate(&job);
    status = status ? status : put_results(&job);
    crm_camera_release(&job.camera);
    crm_stillness_release(&job.stillness);
    status = status ? crm_outputs_close(job.outputs, OUTPUT_COUNT, status) : conclude(&job);
    crm_jamming_release(&job.jamming);
    crm_meter_release(&job.meter);
    carom_scene_destroy(job.scene);
    return status;
}
