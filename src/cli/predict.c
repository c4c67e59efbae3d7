/* carom predict. It steps a scene of its own, so that releases and presses count as in a run. */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/rows.h"
#include "cli/source.h"
#include "cli/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct prediction {
    crm_source source;
    int64_t id;
    const char *until;
    bool json;

    carom_scene *scene;
    int64_t until_fixture; /* if it was given as #N */
    bool seen;             /* a timed circle is not there at first */
    int64_t steps;         /* at which it was last seen */
    double time;
    carom_circle circle;
    const char *ended; /* NULL while it goes on */
    carom_event last;  /* what ended it */
} prediction;

static int parse(int argc, char **argv, prediction *job, crm_words *operands) {
    const crm_option options[] = {
        {"circle", "ID", "The circle to follow", .integer = &job->id, .high = CRM_MAX_STEPS},
        crm_steps_option(&job->source.steps),
        {"until", "FIXTURE", "Stop when it meets this fixture: a name, #N or a side",
         .text = &job->until},
        crm_set_option(&job->source.overrides),
        crm_seed_option(&job->source.seed),
        crm_inputs_option(&job->source.inputs),
        crm_json_option(&job->json),
        crm_index_option(&job->source.index),
        crm_threads_option(&job->source.threads),
        {0}};
    const crm_usage usage = {"SCENE --circle ID", 1, 1,
                             "Prints a circle's coming path as step,x,y,vx,vy, exactly as a run "
                             "would take it.",
                             options};
    int status = crm_parse_options(argc, argv, &usage, operands);
    return !status && job->id == CAROM_NONE ? crm_refuse("predict needs --circle ID") : status;
}

static int find_target(prediction *job) {
    carom_world *world = carom_scene_world(job->scene);
    const char *name = job->until;
    if (!name || carom_scene_find(job->scene, CAROM_NAMED_FIXTURE, name, 0) != CAROM_NONE) {
        return 0;
    }
    if (name[0] == '#' && crm_parse_integer(name + 1, &job->until_fixture) &&
        job->until_fixture >= 0 &&
        carom_world_next_fixture(world, job->until_fixture) == job->until_fixture) {
        return 0;
    }
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    carom_world_get_settings(world, &settings);
    for (int side = 0; side < 4; side++) {
        bool met =
            settings.sides[side] == CAROM_BOUND_WALL || settings.sides[side] == CAROM_BOUND_OPEN;
        if (met && strcmp(name, CRM_SIDE_NAMES[side]) == 0) {
            return 0;
        }
    }
    return crm_refuse("--until: the scene has no fixture, wall or open side called \"%s\"", name);
}

static bool meets_target(const prediction *job, const carom_event *event) {
    if (!job->until || event->circle != job->id) {
        return false;
    }
    if (event->fixture != CAROM_NONE && event->fixture == job->until_fixture) {
        return true;
    }
    const char *name = event->side != CAROM_NONE
                           ? CRM_SIDE_NAMES[event->side]
                           : carom_scene_name(job->scene, CAROM_NAMED_FIXTURE, event->fixture);
    return name && strcmp(name, job->until) == 0;
}

static const char *ending(const prediction *job, const carom_event *event) {
    if (meets_target(job, event)) {
        return "reached";
    }
    if (event->type == CAROM_EVENT_LOST && event->circle == job->id) {
        return "lost";
    }
    return event->type == CAROM_EVENT_MERGE && event->other == job->id ? "absorbed" : NULL;
}

static void read_events(prediction *job) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(carom_scene_world(job->scene), &count);
    for (int64_t i = 0; i < count && !job->ended; i++) {
        job->ended = ending(job, &events[i]);
        job->last = events[i];
    }
}

static int look(prediction *job, int64_t step) {
    carom_world *world = carom_scene_world(job->scene);
    if (carom_world_get_circle(world, job->id, &job->circle) != CAROM_OK) {
        carom_scene_info info;
        carom_scene_info_init(&info, sizeof info);
        carom_scene_get_info(job->scene, &info);
        return job->ended || info.pending_circles > 0
                   ? 0
                   : crm_refuse("--circle: there is no circle %lld", (long long)job->id);
    }
    if (!job->json) {
        const double cells[] = {job->circle.at.x, job->circle.at.y, job->circle.v.x,
                                job->circle.v.y};
        printf("%s%lld", job->seen ? "" : "step,x,y,vx,vy\n", (long long)step);
        crm_put_cells(stdout, cells, sizeof cells / sizeof *cells);
        putchar('\n');
    }
    job->seen = true;
    job->steps = step;
    job->time = carom_world_time(world);
    return ferror(stdout) ? crm_flush_stdout() : 0;
}

static int follow(prediction *job) {
    int32_t types = CAROM_EVENT_LOST | CAROM_EVENT_MERGE;
    carom_world_record(carom_scene_world(job->scene),
                       job->until ? types | CAROM_EVENT_HIT | CAROM_EVENT_ENTER : types);
    carom_circle_init(&job->circle, sizeof job->circle);
    crm_catch_interrupts();
    int status = look(job, 0);
    for (int64_t step = 1; !status && !job->ended && step <= job->source.steps; step++) {
        status = crm_interrupted() ? crm_fail("interrupted") : crm_step_scene(job->scene);
        if (!status) {
            read_events(job);
            status = look(job, step);
        }
    }
    if (!status && !job->seen) {
        return crm_refuse("--circle: circle %lld is not there after any of these %lld steps",
                          (long long)job->id, (long long)job->source.steps);
    }
    return status;
}

static void put_member(const char *key, double number) {
    printf(", \"%s\": ", key);
    crm_put_json_number(stdout, number);
}

static void put_summary(const prediction *job, bool reached) {
    printf("{\"circle\": %lld", (long long)job->id);
    put_member("steps", (double)job->steps);
    put_member("time", job->time);
    put_member("x", job->circle.at.x);
    put_member("y", job->circle.at.y);
    put_member("vx", job->circle.v.x);
    put_member("vy", job->circle.v.y);
    printf(", \"reached\": %s, \"stopped\": \"%s\"", reached ? "true" : "false",
           job->ended ? job->ended : "steps");
    if (job->ended) {
        put_member("event_time", job->last.time);
        put_member("event_x", job->last.at.x);
        put_member("event_y", job->last.at.y);
    }
    puts("}");
}

static void conclude(const prediction *job) {
    bool reached = job->ended && meets_target(job, &job->last);
    fflush(stdout);
    if (job->json) {
        put_summary(job, reached);
    } else if (job->ended && !reached) {
        crm_say("circle %lld is %s at time %g", (long long)job->id, job->ended, job->last.time);
    } else if (job->until && !reached) {
        crm_say("circle %lld does not meet %s in %lld steps; --steps looks further",
                (long long)job->id, job->until, (long long)job->source.steps);
    }
}

int crm_command_predict(int argc, char **argv) {
    prediction job = {.source = CRM_SOURCE_DEFAULTS, .id = CAROM_NONE, .until_fixture = CAROM_NONE};
    crm_words operands;
    int status = parse(argc, argv, &job, &operands);
    status = status ? status : crm_open_source(&job.source, operands.items[0], &job.scene);
    status = status ? status : find_target(&job);
    status = status ? status : follow(&job);
    if (!status) {
        conclude(&job);
    }
    carom_scene_destroy(job.scene);
    return status;
}
