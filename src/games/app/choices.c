#include "games/app/choices.h"
#include "games/app/help.h"
#include "games/kit/kit.h"

enum {
    DIALOG_ROW = 46,
    DIALOG_COLUMN = 320,
    NARROW_COLUMN = 250,
    PAUSED_HEAD = 76,
    OVER_HEAD = 190
};

static void add(crm_choices *choices, crm_app_action action, const char *label, const char *key) {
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
    _Static_assert((int)CRM_MENU_ENTRIES <= CRM_MAX_CHOICES, "the menu's entries are choices");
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
