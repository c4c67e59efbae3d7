#include "games/app/choices.h"

enum {
    DIALOG_ROW = 46,
    PAUSED_HEAD = 84,
    OVER_HEAD = 190,
    PAUSE_BUTTON = 44
};

const crm_menu_entry crm_menu[CRM_MENU_ENTRIES] = {
    {"pinball", "Pinball", "Three balls on a full table", CAROM_COLOR_PINK, 0},
    {"bubbles", "Bubbles", "Blow, steer and merge the largest", CAROM_COLOR_CYAN, 1},
    {"classic", "Classic", "One paddle, four bumpers", CAROM_COLOR_GOLD, 0},
    {"pachinko", "Pachinko", "A shower of balls through the pins", CAROM_COLOR_MINT, 0},
    {NULL, "Watch a scene", "Pause, zoom and drop in circles", 0xb69cff, 0},
};

static const char *const scenes[] = {"galton", "billiards", "fruit", "cradle", "gas", "demo"};
static const int32_t scene_count = sizeof scenes / sizeof *scenes;

const char *crm_menu_name(const crm_app *app, int32_t entry) {
    return crm_menu[entry].name ? crm_menu[entry].name : scenes[app->menu_scene];
}

static void add(crm_choices *choices, crm_action action, const char *label, const char *key) {
    choices->items[choices->count++] = (crm_choice){.action = action, .label = label, .key = key};
}

static void stack(crm_choices *choices, crm_rect first) {
    for (int32_t i = 0; i < choices->count; i++, first.y += first.height) {
        choices->items[i].rect = first;
    }
}

static void list_dialog(crm_choices *choices, const crm_app *app, const crm_layout *page) {
    bool over = app->screen == CRM_SCREEN_OVER;
    if (over) {
        add(choices, CRM_DO_RESTART, "Play again", "R");
    } else {
        add(choices, CRM_DO_BACK, "Resume", "P");
        add(choices, CRM_DO_RESTART, "Restart", "R");
        add(choices, CRM_DO_HELP, "Help", "H");
        if (app->game->rules->autopilot) {
            add(choices, CRM_DO_AUTOPILOT, app->autopilot ? "Autopilot: on" : "Autopilot: off",
                "A");
        }
        add(choices, CRM_DO_MUTE, app->muted ? "Sound: off" : "Sound: on", "M");
    }
    add(choices, CRM_DO_MENU, "Menu", NULL);
    if (app->can_quit) {
        add(choices, CRM_DO_QUIT, "Quit", "Q");
    }
    double head = over ? OVER_HEAD : PAUSED_HEAD;
    double height = head + choices->count * DIALOG_ROW + CRM_DIALOG_PADDING;
    crm_rect dialog = {page->stage.x + (page->stage.width - CRM_DIALOG_WIDTH) / 2,
                       (page->height - height) / 2, CRM_DIALOG_WIDTH, height};
    choices->dialog = dialog;
    stack(choices, (crm_rect){dialog.x + CRM_DIALOG_PADDING, dialog.y + head,
                              dialog.width - 2 * CRM_DIALOG_PADDING, DIALOG_ROW});
}

crm_choices crm_choices_of(const crm_app *app, const crm_layout *page) {
    crm_choices choices = {.count = 0};
    crm_rect first = page->first;
    if (app->screen == CRM_SCREEN_MENU) {
        for (int32_t i = 0; i < CRM_MENU_ENTRIES; i++) {
            add(&choices, CRM_DO_PLAY, crm_menu[i].title, NULL);
        }
        stack(&choices, (crm_rect){first.x, first.y + CRM_MENU_HEAD, first.width, CRM_MENU_ROW});
    } else if (app->screen == CRM_SCREEN_PLAYING) {
        add(&choices, CRM_DO_PAUSE, "Pause", NULL);
        double top =
            page->arrangement == CRM_TOP_BAR ? (first.height - PAUSE_BUTTON) / 2 : first.y - 6;
        stack(&choices, (crm_rect){first.x + first.width - PAUSE_BUTTON + 6, top, PAUSE_BUTTON,
                                   PAUSE_BUTTON});
    } else if (app->screen == CRM_SCREEN_HELP) {
        add(&choices, CRM_DO_BACK, "Back", NULL);
        stack(&choices, (crm_rect){0, 0, page->width, page->height});
    } else if (app->screen != CRM_SCREEN_QUIT) {
        list_dialog(&choices, app, page);
    }
    return choices;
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
        app->menu_scene = (app->menu_scene + by + scene_count) % scene_count;
        crm_app_open_backdrop(app);
    }
}

static void go_back(crm_app *app) {
    if (app->screen == CRM_SCREEN_MENU) {
        crm_act(app, CRM_DO_QUIT);
    } else if (app->screen == CRM_SCREEN_OVER) {
        crm_act(app, CRM_DO_MENU);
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

static void act_in_game(crm_app *app, crm_action action) {
    if (action == CRM_DO_PAUSE && app->screen != CRM_SCREEN_OVER) {
        go_back(app);
    } else if (action == CRM_DO_RESTART) {
        crm_app_play(app, app->name);
    } else if (action == CRM_DO_HELP) {
        crm_app_show(app, app->screen == CRM_SCREEN_HELP ? CRM_SCREEN_PLAYING : CRM_SCREEN_HELP);
    } else if (action == CRM_DO_AUTOPILOT && app->game->rules->autopilot) {
        app->autopilot = !app->autopilot;
        crm_app_notify(app, app->autopilot ? "Autopilot on" : "Autopilot off");
    } else if (action == CRM_DO_MENU) {
        app->autopilot = false;
        crm_app_show(app, CRM_SCREEN_MENU);
        crm_app_open_backdrop(app);
    } else if (action == CRM_DO_ZOOM_IN || action == CRM_DO_ZOOM_OUT) {
        crm_app_wheel(app, action == CRM_DO_ZOOM_IN ? 2 : -2);
    }
}

void crm_act(crm_app *app, crm_action action) {
    switch (action) {
    case CRM_DO_PLAY:
        crm_app_play(app, crm_menu_name(app, app->menu_entry));
        break;
    case CRM_DO_BACK:
        go_back(app);
        break;
    case CRM_DO_QUIT:
        /* Not in the middle of play, where Q lies beside keys that are in use. */
        if (app->can_quit && (app->screen != CRM_SCREEN_PLAYING || app->game->endless)) {
            crm_app_show(app, CRM_SCREEN_QUIT);
        }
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
