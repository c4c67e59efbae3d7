/* carom play */
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/options.h"
#include "cli/play/fronts.h"
#include "cli/progress.h"

#include <carom/draw_render.h>
#include <string.h>
#include <time.h>

enum {
    PICTURE,
    MOVIE,
    RECORD,
    OUTPUTS
};

enum {
    LEAST_SIDE = 160,
    MOST_SIDE = 8192
};

typedef struct request {
    const char *name, *inputs, *size;
    crm_words overlays;
    int64_t seed, threads;
    bool autopilot, muted, no_window;
    crm_output outputs[OUTPUTS];
    crm_shoot shoot;
} request;

static int parse(int argc, char **argv, request *asked) {
    crm_output *outputs = asked->outputs;
    crm_shoot *shoot = &asked->shoot;
    crm_option seed = crm_seed_option(&asked->seed);
    seed.help = "The seed of all that is random (default: new each time, or 0 with no window)";
    const crm_option options[] = {
        {"autopilot", NULL, "Let the autopilot play", .flag = &asked->autopilot},
        seed,
        {"record", "FILE", "Record every round that is played", .text = &outputs[RECORD].path},
        {"inputs", "FILE", "Replay a recording, or a table of time,control,value",
         .text = &asked->inputs},
        {"overlay", "NAME", "Show velocities, normals, path, grid or quadtree",
         .list = &asked->overlays},
        {"size", "WxH", "The window's or the picture's size in pixels", .text = &asked->size},
        {"mute", NULL, "Start with the sound off", .flag = &asked->muted},
        {"picture", "FILE", "With no window: the last frame, as PNG or SVG",
         .text = &outputs[PICTURE].path},
        {"movie", "FILE", "With no window: an animated GIF", .text = &outputs[MOVIE].path},
        {"no-window", NULL, "With no window: only print the score", .flag = &asked->no_window},
        {"steps", "N",
         "With no window: ticks to play, at 60 a second (default: 600, or a recording's)",
         .integer = &shoot->ticks, .high = CRM_MAX_RECORDED_TICKS},
        {"from", "N", "The tick at which the movie starts (default: 0)", .integer = &shoot->from,
         .high = CRM_MAX_RECORDED_TICKS},
        {"every", "N", "Ticks between the movie's frames (default: 2)", .integer = &shoot->every,
         .low = 1, .high = 36000},
        crm_threads_option(&asked->threads),
        {0}};
    const crm_usage usage = {
        "[GAME|SCENE]", 0, 1,
        "Plays pinball, pool, fruit, bubbles, classic, pachinko or a table of your own, or "
        "shows\nany scene. Alone, it opens a menu. In the window, H lists the keys.",
        options};
    crm_words operands = {0};
    int status = crm_parse_options(argc, argv, &usage, &operands);
    asked->name = operands.count ? operands.items[0] : NULL;
    asked->no_window |= outputs[PICTURE].path || outputs[MOVIE].path;
    return status;
}

static bool parse_side(const char *text, size_t length, int32_t *side) {
    char digits[16];
    int64_t value = 0;
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    bool valid = crm_parse_integer(digits, &value) && value >= LEAST_SIDE && value <= MOST_SIDE;
    *side = (int32_t)value;
    return valid;
}

static int check(request *asked) {
    crm_shoot *shoot = &asked->shoot;
    const char *picture = asked->outputs[PICTURE].path, *movie = asked->outputs[MOVIE].path;
    if (asked->size) {
        size_t cross = strcspn(asked->size, "xX");
        if (!asked->size[cross] || !parse_side(asked->size, cross, &shoot->width) ||
            !parse_side(asked->size + cross + 1, strlen(asked->size + cross + 1), &shoot->height)) {
            return crm_refuse("--size: expected a width and a height from %d to %d, as in 1280x720",
                              LEAST_SIDE, MOST_SIDE);
        }
    } else if (asked->no_window) {
        shoot->width = movie ? 960 : 1280;
        shoot->height = movie ? 540 : 720;
    }
    if (picture && carom_picture_format(picture) == CAROM_NONE) {
        return crm_refuse("--picture %s: the name must end in .png or .svg", picture);
    }
    if (movie && (!strrchr(movie, '.') || strcasecmp(strrchr(movie, '.'), ".gif") != 0)) {
        return crm_refuse("--movie %s: the name must end in .gif", movie);
    }
    if (!asked->no_window && shoot->ticks != CAROM_NONE) {
        return crm_refuse("--steps is for play with no window: " CRM_NO_WINDOW_ADVICE);
    }
    if (shoot->ticks != CAROM_NONE && shoot->from > shoot->ticks) {
        return crm_refuse("--from is past the end of --steps, which count from the game's start");
    }
    if (asked->inputs && (asked->autopilot || asked->outputs[RECORD].path)) {
        return crm_refuse("--inputs cannot go with --autopilot or --record");
    }
    return 0;
}

static int open_session(const request *asked, crm_session *session) {
    carom_runtime runtime;
    carom_runtime_init(&runtime, sizeof runtime);
    runtime.threads = (int32_t)asked->threads;
    bool seeded = asked->seed != CAROM_NONE;
    uint64_t seed = seeded ? (uint64_t)asked->seed : asked->no_window ? 0 : (uint64_t)time(NULL);
    crm_app_setup setup = {
        {.name = asked->name, .seed = seed, .seeded = seeded, .runtime = &runtime},
        asked->autopilot,
        true};
    int status = crm_open_session(session, setup, asked->inputs);
    for (int32_t i = 0; !status && i < asked->overlays.count; i++) {
        if (!crm_app_overlay(session->app, asked->overlays.items[i])) {
            status =
                crm_refuse("--overlay %s: expected velocities, normals, path, grid or quadtree",
                           asked->overlays.items[i]);
        }
    }
    return status;
}

static int play(request *asked, crm_session *session) {
    crm_shoot *shoot = &asked->shoot;
    if (asked->no_window) {
        shoot->picture = &asked->outputs[PICTURE];
        shoot->movie = &asked->outputs[MOVIE];
        return crm_play_unseen(session, shoot);
    }
#ifdef CRM_HAS_WINDOW
    return crm_play_in_window(session, shoot->width, shoot->height, asked->muted);
#else
    return crm_fail("this carom was built without SDL2, so it has no display to open a window "
                    "on; " CRM_NO_WINDOW_ADVICE);
#endif
}

static int play_to_outputs(request *asked, crm_session *session) {
    crm_output *outputs = asked->outputs;
    int status = crm_outputs_open(outputs, OUTPUTS);
    if (status) {
        return status;
    }
    status = crm_outputs_spare(outputs, OUTPUTS, asked->name);
    status = status ? status : crm_outputs_spare(outputs, OUTPUTS, asked->inputs);
    if (!status && crm_outputs_use_stdout(outputs, OUTPUTS)) {
        status = crm_refuse("standard output takes the score, so name a file to write");
    }
    if (!status && outputs[RECORD].file) {
        crm_record_session(session, outputs[RECORD].file);
    }
    crm_catch_interrupts();
    status = status ? status : play(asked, session);
    if (session->recorder.file) {
        crm_record_end(&session->recorder);
    }
    return crm_outputs_close(outputs, OUTPUTS, status);
}

int crm_command_play(int argc, char **argv) {
    request asked = {.seed = CAROM_NONE,
                     .outputs = {{.flag = "--picture"}, {.flag = "--movie"}, {.flag = "--record"}},
                     .shoot = {.ticks = CAROM_NONE, .every = 2}};
    crm_session session = {0};
    int status = parse(argc, argv, &asked);
    status = status ? status : check(&asked);
    status = status ? status : open_session(&asked, &session);
    status = status ? status : play_to_outputs(&asked, &session);
    return crm_close_session(&session, status);
}
