/* The app's life and its ticks. */
#include "games/app/high_scores.h"
#include "games/app/input.h"
#include "games/app/running.h"
#include "games/kit/kit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TICKS_A_FRAME = 5,
    /* So many circles take most of a frame to step, and catching up would halve the frame rate. */
    CROWD = 20000,
    TICKS_BEFORE_OVER = 75
};

static carom_status tick_backdrop(crm_app *app) {
    if (app->over_ticks > TICKS_BEFORE_OVER) {
        crm_app_open_backdrop(app);
    }
    return app->game ? crm_tick_game(app, crm_piloted_input(app)) : CAROM_OK;
}

/* False when a replay has run out. */
static bool choose_input(crm_app *app, crm_input *input) {
    *input = (crm_input){.pointer = app->input.pointer};
    if (app->source) {
        app->awaiting_hold = false;
        return app->source(app->source_context, input);
    }
    crm_read_input(app, input);
    if (app->screen == CRM_SCREEN_OVER) {
        *input = (crm_input){.pointer = app->input.pointer};
    } else if (app->autopilot && app->game->rules->autopilot) {
        uint32_t options = app->game->option_buttons, chosen = input->held & options;
        *input = crm_piloted_input(app);
        input->held = (input->held & ~options) | chosen;
        app->assisted = true;
        app->awaiting_hold = false;
    }
    app->awaiting_hold &= !(input->held & app->game->charging);
    return true;
}

static carom_status tick_played(crm_app *app) {
    crm_game *game = app->game;
    crm_input input;
    if (!choose_input(app, &input)) {
        app->source = NULL;
        crm_app_show(app, game->over ? CRM_SCREEN_OVER : CRM_SCREEN_PAUSED);
        return CAROM_OK;
    }
    if (app->awaiting_hold) {
        return CAROM_OK;
    }
    CRM_GAME_TRY(crm_tick_game(app, input));
    if (app->watch) {
        app->watch(app->watch_context, &app->setup, &app->input);
    }
    for (int32_t i = 0; i < game->sound_count; i++) {
        crm_app_sound(app, game->sounds[i]);
    }
    if (!app->assisted && !app->text && !game->endless && !game->score_may_fall) {
        crm_raise_high_score(app, app->name, game->score);
    }
    if (app->screen == CRM_SCREEN_PLAYING && app->over_ticks >= TICKS_BEFORE_OVER) {
        crm_app_show(app, CRM_SCREEN_OVER);
    }
    return CAROM_OK;
}

carom_status crm_app_tick(crm_app *app) {
    app->screen_ticks++;
    app->notice_ticks -= app->notice_ticks > 0;
    app->tick_fraction = 1;
    crm_time_input(app);
    if (!app->game) {
        return CAROM_OK;
    }
    if (app->screen == CRM_SCREEN_MENU) {
        return tick_backdrop(app);
    }
    bool runs = app->screen == CRM_SCREEN_PLAYING || app->screen == CRM_SCREEN_OVER;
    return runs ? tick_played(app) : CAROM_OK;
}

carom_status crm_app_advance(crm_app *app, double seconds) {
    int most =
        app->game && carom_world_circle_count(app->game->world) > CROWD ? 1 : MOST_TICKS_A_FRAME;
    double owed = fmin(app->tick_fraction + fmax(seconds, 0) * CRM_TICKS_A_SECOND, most + 0.5);
    int ticks = (int)owed;
    for (int i = 0; i < ticks; i++) {
        CRM_GAME_TRY(crm_app_tick(app));
    }
    app->tick_fraction = owed - ticks;
    return CAROM_OK;
}

carom_status crm_app_create(crm_app **app, const crm_app_setup *setup,
                            char message[CRM_MESSAGE_SIZE]) {
    crm_app *made = calloc(1, sizeof *made);
    if (!made) {
        snprintf(message, CRM_MESSAGE_SIZE, "%s", carom_status_text(CAROM_ERROR_MEMORY));
        return CAROM_ERROR_MEMORY;
    }
    crm_app_resize(made, 1280, 720);
    made->can_quit = setup->can_quit;
    made->autopilot = setup->autopilot;
    made->setup = setup->game;
    carom_runtime_init(&made->runtime, sizeof made->runtime);
    if (setup->game.runtime) {
        made->runtime = *setup->game.runtime;
    }
    carom_status status = CAROM_OK;
    if (setup->game.name) {
        status = crm_app_start(made, &setup->game);
    } else {
        crm_app_open_backdrop(made);
    }
    if (status) {
        memcpy(message, made->error, CRM_MESSAGE_SIZE);
        crm_app_destroy(made);
        made = NULL;
    }
    *app = made;
    return status;
}

void crm_app_destroy(crm_app *app) {
    if (app) {
        crm_close_game(app);
        crm_overlays_release(&app->overlays);
        crm_release_high_scores(app);
        free(app);
    }
}

const char *crm_app_error(const crm_app *app) {
    return app->error;
}

void crm_app_resize(crm_app *app, int32_t width, int32_t height) {
    app->width = (int32_t)crm_within(width, 1, CAROM_MAX_PICTURE_SIDE);
    app->height = (int32_t)crm_within(height, 1, CAROM_MAX_PICTURE_SIDE);
}

void crm_app_set_density(crm_app *app, double density) {
    app->density = density > 0 ? density : 0;
}

void crm_app_set_device(crm_app *app, crm_device device) {
    app->device = device;
}

void crm_app_mix(crm_app *app, float *samples, int32_t frames, int32_t rate) {
    crm_synth_mix(&app->synth, samples, frames, rate);
}

bool crm_app_overlay(crm_app *app, const char *name) {
    static const char *const names[] = {"velocities", "normals", "path", "grid", "quadtree"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) == 0) {
            app->overlays.shown |= 1U << i;
            return true;
        }
    }
    return false;
}

const char *crm_app_screen(const crm_app *app) {
    static const char *const names[] = {"menu", "playing", "paused", "overlays",
                                        "help", "over",    "quit"};
    return names[app->screen];
}

const crm_game *crm_app_game(const crm_app *app) {
    return app->screen == CRM_SCREEN_MENU ? NULL : app->game;
}

const char *crm_app_game_name(const crm_app *app) {
    return app->screen == CRM_SCREEN_MENU ? NULL : app->name;
}

bool crm_app_muted(const crm_app *app) {
    return app->muted;
}

void crm_app_watch(crm_app *app, crm_watch watch, void *context) {
    app->watch = watch;
    app->watch_context = context;
    if (watch && crm_app_game(app)) {
        watch(context, &app->setup, NULL);
    }
}

void crm_app_replay(crm_app *app, crm_source source, void *context) {
    app->source = source;
    app->source_context = context;
    app->assisted = true;
}
