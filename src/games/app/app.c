/* The app's life and its ticks. */
#include "games/app/choices.h"
#include "games/kit/kit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_TICKS_A_FRAME = 5,
    /* So many circles take most of a frame to step, and catching up would halve the frame rate. */
    CROWD = 20000,
    TICKS_BEFORE_OVER = 75,
    NOTICE_TICKS = 150,
    MOST_NOTCHES = 100,
    /* So that the backdrop is in play when it first shows. */
    BACKDROP_HEAD_START = 150
};

void crm_app_show(crm_app *app, crm_screen screen) {
    app->waiting = screen == CRM_SCREEN_PLAYING && app->game->charging;
    app->deaf = screen == CRM_SCREEN_OVER && app->screen == CRM_SCREEN_PLAYING;
    app->screen = screen;
    app->screen_ticks = 0;
    app->chosen = screen == CRM_SCREEN_MENU ? app->menu_entry : 0;
    app->hands.tapped = 0;
    app->hands.wheel = 0;
}

void crm_app_notify(crm_app *app, const char *notice) {
    app->notice = notice;
    app->notice_ticks = NOTICE_TICKS;
}

void crm_app_sound(crm_app *app, crm_sound sound) {
    if (!app->muted) {
        crm_synth_play(&app->synth, sound);
    }
}

static void close_game(crm_app *app) {
    if (app->game) {
        app->game->rules->destroy(app->game);
    }
    free(app->name);
    free(app->text);
    app->game = NULL;
    app->name = app->text = NULL;
    app->source = NULL;
}

static carom_status open_game(crm_app *app, crm_game_setup setup) {
    char *name = crm_copy_name(setup.name);
    char *text = setup.text ? crm_copy_name(setup.text) : NULL;
    bool copied = name && (text || !setup.text);
    crm_game *game = NULL;
    setup.name = name;
    setup.text = text;
    setup.runtime = &app->runtime;
    snprintf(app->error, sizeof app->error, "%s", carom_status_text(CAROM_ERROR_MEMORY));
    carom_status status = copied ? crm_game_open(&game, &setup, app->error) : CAROM_ERROR_MEMORY;
    if (status) {
        free(name);
        free(text);
        return status;
    }
    close_game(app);
    app->game = game;
    app->name = name;
    app->text = text;
    app->setup = setup;
    app->assisted = false;
    app->best_before = crm_best_of(app, name);
    app->over_ticks = app->banner_ticks = 0;
    app->banner[0] = 0;
    app->input = (crm_input){.pointer = {game->stage.x / 2, game->stage.y / 2}};
    app->part_notch = 0;
    app->hands.pointer_moved = false;
    crm_spend_pointers(&app->hands);
    crm_overlays_reset(&app->overlays, game);
    return CAROM_OK;
}

carom_status crm_app_start(crm_app *app, const crm_game_setup *setup) {
    CRM_GAME_TRY(open_game(app, *setup));
    crm_app_show(app, CRM_SCREEN_PLAYING);
    if (app->watch) {
        app->watch(app->watch_context, &app->setup, NULL);
    }
    return CAROM_OK;
}

static crm_game_setup next_setup(const crm_app *app, const char *name) {
    return (crm_game_setup){name, app->setup.seed + !app->setup.seeded, app->setup.seeded, NULL,
                            NULL};
}

void crm_app_play(crm_app *app, const char *name) {
    crm_game_setup setup = next_setup(app, name);
    setup.text = name == app->name ? app->text : NULL;
    if (crm_app_start(app, &setup)) {
        crm_app_notify(app, app->error);
    }
}

static carom_status tick_game(crm_app *app, crm_input input) {
    crm_game *game = app->game;
    input.pressed = input.held & ~app->input.held;
    input.released = app->input.held & ~input.held;
    input.pointer_moved =
        input.pointer.x != app->input.pointer.x || input.pointer.y != app->input.pointer.y;
    /* A turn the other way starts afresh. */
    double turned = (app->part_notch * input.wheel < 0 ? 0 : app->part_notch) + input.wheel;
    input.notches = (int32_t)crm_within(turned, -MOST_NOTCHES, MOST_NOTCHES);
    app->part_notch = fmod(turned, 1);
    app->input = input;
    game->sound_count = 0;
    carom_status status = game->rules->tick(game, &input);
    if (status) {
        const char *why = carom_world_error(game->world);
        snprintf(app->error, sizeof app->error, "%s: %s", app->name,
                 why && *why ? why : carom_status_text(status));
        return status;
    }
    crm_overlays_follow(&app->overlays, game);
    app->over_ticks += game->over;
    app->banner_ticks = strcmp(app->banner, game->banner) == 0 ? app->banner_ticks + 1 : 0;
    memcpy(app->banner, game->banner, sizeof app->banner);
    return CAROM_OK;
}

static crm_input piloted_input(crm_app *app) {
    crm_input input = {.held = app->input.held, .pointer = app->input.pointer};
    if (app->game->rules->autopilot) {
        app->game->rules->autopilot(app->game, &input);
    }
    return input;
}

void crm_app_open_backdrop(crm_app *app) {
    carom_status status = open_game(app, next_setup(app, crm_menu_name(app, app->menu_entry)));
    for (int i = 0; !status && !app->game->endless && i < BACKDROP_HEAD_START; i++) {
        status = tick_game(app, piloted_input(app));
    }
    if (status) {
        close_game(app);
        crm_app_notify(app, app->error);
    }
}

void crm_app_open_menu(crm_app *app) {
    app->autopilot = false;
    crm_app_show(app, CRM_SCREEN_MENU);
    crm_app_open_backdrop(app);
}

static carom_status tick_backdrop(crm_app *app) {
    if (app->over_ticks > TICKS_BEFORE_OVER) {
        crm_app_open_backdrop(app);
    }
    return app->game ? tick_game(app, piloted_input(app)) : CAROM_OK;
}

/* False when a replay has run out. */
static bool choose_input(crm_app *app, crm_input *input) {
    *input = (crm_input){.pointer = app->input.pointer};
    if (app->source) {
        app->waiting = false;
        return app->source(app->source_context, input);
    }
    crm_read_hands(app, input);
    if (app->screen == CRM_SCREEN_OVER) {
        *input = (crm_input){.pointer = app->input.pointer};
    } else if (app->autopilot && app->game->rules->autopilot) {
        uint32_t options = app->game->option_buttons, chosen = input->held & options;
        *input = piloted_input(app);
        input->held = (input->held & ~options) | chosen;
        app->assisted = true;
        app->waiting = false;
    }
    app->waiting &= !(input->held & app->game->charging);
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
    if (app->waiting) {
        return CAROM_OK;
    }
    CRM_GAME_TRY(tick_game(app, input));
    if (app->watch) {
        app->watch(app->watch_context, &app->setup, &app->input);
    }
    for (int32_t i = 0; i < game->sound_count; i++) {
        crm_app_sound(app, game->sounds[i]);
    }
    if (!app->assisted && !app->text && !game->endless && !game->score_may_fall) {
        crm_raise_best(app, app->name, game->score);
    }
    if (app->screen == CRM_SCREEN_PLAYING && app->over_ticks >= TICKS_BEFORE_OVER) {
        crm_app_show(app, CRM_SCREEN_OVER);
    }
    return CAROM_OK;
}

carom_status crm_app_tick(crm_app *app) {
    app->screen_ticks++;
    app->notice_ticks -= app->notice_ticks > 0;
    app->owed = 1;
    crm_time_hands(app);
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
    double owed = fmin(app->owed + fmax(seconds, 0) * CRM_TICKS_A_SECOND, most + 0.5);
    int ticks = (int)owed;
    for (int i = 0; i < ticks; i++) {
        CRM_GAME_TRY(crm_app_tick(app));
    }
    app->owed = owed - ticks;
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
        close_game(app);
        crm_overlays_release(&app->overlays);
        crm_release_bests(app);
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

void crm_app_set_muted(crm_app *app, bool muted) {
    app->muted = muted;
    app->synth = (crm_synth){0};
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
