#include "games/app/choices.h"
#include "games/app/help.h"
#include "games/kit/kit.h"

enum {
    DIALOG_ROW = 46,
    DIALOG_COLUMN = 320,
    NARROW_COLUMN = 250,
    PAUSED_HEAD = 76,
    OVER_HEAD = 190,
    DOUBLE_TAP_TICKS = 24
};

const crm_menu_entry crm_menu[CRM_MENU_ENTRIES] = {
    {"pinball", "Pinball", "Three balls on a full table", CAROM_COLOR_PINK, CAROM_LOOK_BALL, 0},
    {"bubbles", "Bubbles", "Blow, steer and merge the largest", CAROM_COLOR_CYAN, CAROM_LOOK_BUBBLE,
     1},
    {"classic", "Classic", "One paddle, four bumpers", CAROM_COLOR_GOLD, CAROM_LOOK_BALL, 0},
    {"pachinko", "Pachinko", "A shower of balls through the pins", CAROM_COLOR_MINT,
     CAROM_LOOK_STEEL, 0},
    {NULL, "Watch a scene", "Pause, zoom and drop in circles", 0xb69cff, CAROM_LOOK_BALL, 0},
};

static const char *const scenes[] = {"galton", "billiards", "fruit", "cradle", "gas", "demo"};
static const int32_t scene_count = sizeof scenes / sizeof *scenes;

const char *crm_menu_name(const crm_app *app, int32_t entry) {
    return crm_menu[entry].name ? crm_menu[entry].name : scenes[app->menu_scene];
}

static void add(crm_choices *choices, crm_action action, const char *label, const char *key) {
    choices->items[choices->count++] = (crm_choice){.action = action, .label = label, .key = key};
}

static void stack(crm_choices *choices, crm_rect first, int32_t rows) {
    choices->rows = rows;
    for (int32_t i = 0; i < choices->count; i++) {
        int32_t column = i / rows, row = i % rows;
        choices->items[i].rect =
            (crm_rect){first.x + column * first.width, first.y + row * first.height, first.width,
                       first.height};
    }
}

static void list_overlays(crm_choices *choices, uint32_t shown) {
    add(choices, CRM_DO_VELOCITIES,
        shown & CRM_OVERLAY_VELOCITIES ? "Velocities: on" : "Velocities: off", "V");
    add(choices, CRM_DO_NORMALS, shown & CRM_OVERLAY_NORMALS ? "Normals: on" : "Normals: off", "N");
    add(choices, CRM_DO_PATH, shown & CRM_OVERLAY_PATH ? "Path: on" : "Path: off", "T");
    add(choices, CRM_DO_CELLS,
        shown & CRM_OVERLAY_GRID       ? "Cells: grid"
        : shown & CRM_OVERLAY_QUADTREE ? "Cells: quadtree"
                                       : "Cells: off",
        "G");
    add(choices, CRM_DO_BACK, "Back", NULL);
}

static void list_dialog(crm_choices *choices, const crm_app *app) {
    if (app->screen == CRM_SCREEN_OVERLAYS) {
        list_overlays(choices, app->overlays.shown);
        return;
    }
    if (app->screen == CRM_SCREEN_OVER) {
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
        add(choices, CRM_DO_OVERLAYS, "Overlays", NULL);
    }
    add(choices, CRM_DO_MENU, "Menu", NULL);
    if (app->can_quit) {
        add(choices, CRM_DO_QUIT, "Quit", "Q");
    }
}

/* Over the stage, in as many columns as it takes to fit the page's height. */
static void place_dialog(crm_choices *choices, const crm_layout *page, double head) {
    double room = page->height - 2 * CRM_EDGE - head - CRM_DIALOG_PADDING;
    int32_t fitting = (int32_t)fmax(room / DIALOG_ROW, 1);
    int32_t columns = (choices->count + fitting - 1) / fitting;
    int32_t rows = (choices->count + columns - 1) / columns;
    double wanted = columns == 1 ? DIALOG_COLUMN : columns * NARROW_COLUMN;
    double width = fmin(wanted + 2 * CRM_DIALOG_PADDING, page->width - 2 * CRM_EDGE);
    double height = head + rows * DIALOG_ROW + CRM_DIALOG_PADDING;
    double x = crm_within(page->stage.x + (page->stage.width - width) / 2, CRM_EDGE,
                          page->width - CRM_EDGE - width);
    choices->dialog = (crm_rect){x, (page->height - height) / 2, width, height};
    stack(choices,
          (crm_rect){x + CRM_DIALOG_PADDING, choices->dialog.y + head,
                     (width - 2 * CRM_DIALOG_PADDING) / columns, DIALOG_ROW},
          rows);
}

static void list_help(crm_choices *choices, const crm_app *app, const crm_layout *page) {
    crm_help_sheet sheet = crm_help_sheet_of(app, page);
    add(choices, CRM_DO_BACK, "Back", NULL);
    if (sheet.pages > 1) {
        add(choices, CRM_DO_MORE_HELP, "More", NULL);
    }
    choices->dialog = sheet.frame;
    stack(choices, sheet.button, 1);
}

crm_choices crm_choices_of(const crm_app *app, const crm_layout *page) {
    _Static_assert(CRM_MENU_ENTRIES <= CRM_MAX_CHOICES, "the menu's entries are choices");
    crm_choices choices = {.count = 0};
    if (app->screen == CRM_SCREEN_MENU) {
        for (int32_t i = 0; i < CRM_MENU_ENTRIES; i++) {
            add(&choices, CRM_DO_PLAY, crm_menu[i].title, NULL);
        }
        stack(&choices, page->second, page->menu_rows);
    } else if (app->screen == CRM_SCREEN_PLAYING) {
        add(&choices, CRM_DO_PAUSE, "Pause", NULL);
        stack(&choices, page->pause, 1);
    } else if (app->screen == CRM_SCREEN_HELP) {
        list_help(&choices, app, page);
    } else if (app->screen != CRM_SCREEN_QUIT) {
        list_dialog(&choices, app);
        place_dialog(&choices, page, app->screen == CRM_SCREEN_OVER ? OVER_HEAD : PAUSED_HEAD);
    }
    return choices;
}

double crm_scene_dial(crm_rect row) {
    return row.width < CRM_MENU_WIDTH ? 2 * CRM_TARGET + 8 : 160;
}

void crm_confirm(crm_app *app, const crm_choices *choices, bool by_key) {
    crm_hands *hands = &app->hands;
    if (app->deaf || (by_key && hands->echo_is_key && hands->echo_ticks)) {
        return;
    }
    crm_screen before = app->screen;
    /* A resize may have taken the chosen one away. */
    crm_act(app, choices->items[app->chosen < choices->count ? app->chosen : 0].action);
    hands->echo_ticks = app->screen == before ? 0 : DOUBLE_TAP_TICKS;
    hands->echo_is_key = by_key;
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

static void act_in_game(crm_app *app, crm_action action) {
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
