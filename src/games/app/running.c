#include "games/app/running.h"
#include "games/app/entries.h"
#include "games/app/high_scores.h"
#include "games/app/input.h"
#include "games/kit/kit.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NOTICE_TICKS = 150,
    MOST_NOTCHES = 100,
    /* So that the backdrop is in play when it first shows. */
    BACKDROP_HEAD_START = 150
};

void crm_app_show(crm_app *app, crm_screen screen) {
    app->awaiting_hold = screen == CRM_SCREEN_PLAYING && app->game->charging;
    app->ignoring_presses = screen == CRM_SCREEN_OVER && app->screen == CRM_SCREEN_PLAYING;
    app->screen = screen;
    app->screen_ticks = 0;
    app->chosen = screen == CRM_SCREEN_MENU ? app->menu_entry : 0;
    app->input_state.tapped = 0;
    app->input_state.wheel = 0;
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

void crm_close_game(crm_app *app) {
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
    crm_close_game(app);
    app->game = game;
    app->name = name;
    app->text = text;
    app->setup = setup;
    app->assisted = false;
    app->high_score_before = crm_high_score_of(app, name);
    app->over_ticks = app->banner_ticks = 0;
    app->banner[0] = 0;
    app->input = (crm_input){.pointer = {game->stage.x / 2, game->stage.y / 2}};
    app->part_notch = 0;
    app->input_state.pointer_moved = false;
    crm_consume_pointers(&app->input_state);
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
    return (crm_game_setup){
        .name = name, .seed = app->setup.seed + !app->setup.seeded, .seeded = app->setup.seeded};
}

void crm_app_play(crm_app *app, const char *name) {
    crm_game_setup setup = next_setup(app, name);
    setup.text = name == app->name ? app->text : NULL;
    setup.names_scene = name == app->name && app->setup.names_scene;
    if (crm_app_start(app, &setup)) {
        crm_app_notify(app, app->error);
    }
}

carom_status crm_tick_game(crm_app *app, crm_input input) {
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

crm_input crm_piloted_input(crm_app *app) {
    crm_input input = {.held = app->input.held, .pointer = app->input.pointer};
    if (app->game->rules->autopilot) {
        app->game->rules->autopilot(app->game, &input);
    }
    return input;
}

void crm_app_open_backdrop(crm_app *app) {
    carom_status status = open_game(app, next_setup(app, crm_menu_name(app, app->menu_entry)));
    for (int i = 0; !status && !app->game->endless && i < BACKDROP_HEAD_START; i++) {
        status = crm_tick_game(app, crm_piloted_input(app));
    }
    if (status) {
        crm_close_game(app);
        crm_app_notify(app, app->error);
    }
}

void crm_app_open_menu(crm_app *app) {
    app->autopilot = false;
    crm_app_show(app, CRM_SCREEN_MENU);
    crm_app_open_backdrop(app);
}

void crm_app_set_muted(crm_app *app, bool muted) {
    app->muted = muted;
    app->synth = (crm_synth){0};
}
