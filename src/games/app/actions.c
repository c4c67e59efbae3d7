#include "games/app/actions.h"
#include "games/app/running.h"

enum {
    DOUBLE_TAP_TICKS = 24
};

void crm_confirm(crm_app *app, const crm_choices *choices, bool by_key) {
    crm_input_state *state = &app->input_state;
    if (app->ignoring_presses || (by_key && state->double_tap_by_key && state->double_tap_ticks)) {
        return;
    }
    crm_screen before = app->screen;
    /* A resize may have taken the chosen one away. */
    crm_act(app, choices->items[app->chosen < choices->count ? app->chosen : 0].action);
    state->double_tap_ticks = app->screen == before ? 0 : DOUBLE_TAP_TICKS;
    state->double_tap_by_key = by_key;
}

static void click(crm_app *app) {
    crm_app_sound(app, (crm_sound){CRM_SOUND_TICK, 0.5, 1.3, 0});
}

void crm_choose(crm_app *app, int32_t choice) {
    if (choice == app->chosen) {
        return;
    }
    click(app);
    app->chosen = choice;
    if (app->screen == CRM_SCREEN_MENU) {
        app->menu_entry = choice;
        crm_app_open_backdrop(app);
    }
}

void crm_turn_scenes(crm_app *app, int32_t by) {
    if (app->screen == CRM_SCREEN_MENU && !crm_menu[app->menu_entry].name) {
        click(app);
        app->menu_scene = (app->menu_scene + by + CRM_MENU_SCENES) % CRM_MENU_SCENES;
        crm_app_open_backdrop(app);
    }
}

/* Not in the middle of play, where Q lies beside keys that are in use. */
static void quit(crm_app *app) {
    if (app->can_quit && (app->screen != CRM_SCREEN_PLAYING || app->game->endless)) {
        crm_app_show(app, CRM_SCREEN_QUIT);
    }
}

static void go_back(crm_app *app) {
    if (app->screen == CRM_SCREEN_MENU) {
        quit(app);
    } else if (app->screen == CRM_SCREEN_OVER) {
        crm_app_open_menu(app);
    } else if (app->screen == CRM_SCREEN_HELP) {
        crm_app_show(app, app->help_from);
    } else if (app->screen == CRM_SCREEN_OVERLAYS) {
        crm_app_show(app, CRM_SCREEN_PAUSED);
    } else {
        crm_app_show(app,
                     app->screen == CRM_SCREEN_PLAYING ? CRM_SCREEN_PAUSED : CRM_SCREEN_PLAYING);
    }
}

static void switch_overlay(crm_app *app, uint32_t overlay, const char *on, const char *off) {
    app->overlays.shown ^= overlay;
    crm_app_notify(app, app->overlays.shown & overlay ? on : off);
}

static void turn_cells(crm_app *app) {
    uint32_t *shown = &app->overlays.shown;
    if (*shown & (CRM_OVERLAY_GRID | CRM_OVERLAY_QUADTREE)) {
        *shown &= ~(uint32_t)CRM_OVERLAY_GRID;
        switch_overlay(app, CRM_OVERLAY_QUADTREE, "The quadtree's cells", "Cells off");
    } else {
        switch_overlay(app, CRM_OVERLAY_GRID, "The grid's cells", "Cells off");
    }
}

static void switch_autopilot(crm_app *app) {
    app->autopilot = !app->autopilot;
    crm_app_notify(app, app->autopilot  ? "Autopilot on: this score will not count"
                        : app->assisted ? "Autopilot off: restart for a score that counts"
                                        : "Autopilot off");
}

static void act_in_game(crm_app *app, crm_app_action action) {
    if ((action == CRM_DO_PAUSE && app->screen != CRM_SCREEN_OVER) ||
        (action == CRM_DO_HELP && app->screen == CRM_SCREEN_HELP)) {
        go_back(app);
    } else if (action == CRM_DO_RESTART) {
        app->autopilot = false;
        crm_app_play(app, app->name);
    } else if (action == CRM_DO_HELP) {
        app->help_from = app->screen;
        app->help_page = 0;
        crm_app_show(app, CRM_SCREEN_HELP);
    } else if (action == CRM_DO_MORE_HELP) {
        app->help_page++;
    } else if (action == CRM_DO_OVERLAYS) {
        crm_app_show(app, CRM_SCREEN_OVERLAYS);
    } else if (action == CRM_DO_AUTOPILOT && app->game->rules->autopilot && !app->game->over) {
        switch_autopilot(app);
    } else if (action == CRM_DO_MENU) {
        crm_app_open_menu(app);
    } else if (action == CRM_DO_ZOOM_IN || action == CRM_DO_ZOOM_OUT) {
        crm_app_wheel(app, action == CRM_DO_ZOOM_IN ? 2 : -2);
    }
}

void crm_act(crm_app *app, crm_app_action action) {
    switch (action) {
    case CRM_DO_PLAY:
        crm_app_play(app, crm_menu_name(app, app->menu_entry));
        break;
    case CRM_DO_BACK:
        go_back(app);
        break;
    case CRM_DO_QUIT:
        quit(app);
        break;
    case CRM_DO_MUTE:
        crm_app_set_muted(app, !app->muted);
        crm_app_notify(app, app->muted ? "Sound off" : "Sound on");
        break;
    case CRM_DO_VELOCITIES:
        switch_overlay(app, CRM_OVERLAY_VELOCITIES, "Velocities", "Velocities off");
        break;
    case CRM_DO_NORMALS:
        switch_overlay(app, CRM_OVERLAY_NORMALS, "Contact normals", "Contact normals off");
        break;
    case CRM_DO_PATH:
        switch_overlay(app, CRM_OVERLAY_PATH, "Predicted path", "Predicted path off");
        break;
    case CRM_DO_CELLS:
        turn_cells(app);
        break;
    default:
        if (app->screen != CRM_SCREEN_MENU) {
            act_in_game(app, action);
        }
    }
}
