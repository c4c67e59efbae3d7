#include "games/app/layout.h"
#include "games/app/choices.h"
#include <math.h>

enum {
    MARGIN = 20,
    GAP = 40,
    PANEL = 250,
    WIDEST_PANEL = 310,
    MENU_WIDTH = 440
};

static crm_rect centred(carom_vec size, crm_rect room) {
    double scale = fmax(fmin(room.width / size.x, room.height / size.y), 1e-9);
    return (crm_rect){room.x + (room.width - size.x * scale) / 2,
                      room.y + (room.height - size.y * scale) / 2, size.x * scale, size.y * scale};
}

static void arrange_menu(crm_layout *page, carom_vec stage) {
    double height = CRM_MENU_HEAD + CRM_MENU_ENTRIES * CRM_MENU_ROW + CRM_FOOT_HEIGHT;
    double left = page->upright ? (page->width - MENU_WIDTH) / 2 : fmax(page->width / 2 - 560, GAP);
    page->first = (crm_rect){left, (page->height - height) / 2, MENU_WIDTH, height};
    double from = page->upright ? MARGIN : left + MENU_WIDTH + GAP;
    double to = page->width - (page->upright ? MARGIN : fmax(left - GAP, MARGIN));
    page->stage = centred(stage, (crm_rect){from, MARGIN, to - from, page->height - 2 * MARGIN});
}

/* Takes the arrangement with the most panels that leaves the stage nearly as large as any. */
static void arrange_game(crm_layout *page, const crm_game *game) {
    double width = page->width, tall = page->height - 2 * MARGIN, side = MARGIN + PANEL + GAP;
    double foot = game->endless ? CRM_FOOT_HEIGHT + MARGIN / 2.0 : MARGIN / 2.0;
    crm_rect two = centred(game->stage, (crm_rect){side, MARGIN, width - 2 * side, tall});
    crm_rect one = centred(game->stage, (crm_rect){side, MARGIN, width - side - MARGIN, tall});
    crm_rect bar =
        centred(game->stage, (crm_rect){MARGIN / 2.0, CRM_BAR_HEIGHT + MARGIN / 2.0, width - MARGIN,
                                        page->height - CRM_BAR_HEIGHT - MARGIN / 2.0 - foot});
    if (game->endless || one.width < 0.85 * bar.width) {
        page->arrangement = CRM_TOP_BAR;
        page->stage = bar;
        page->first = (crm_rect){MARGIN, 0, width - 2 * MARGIN, CRM_BAR_HEIGHT};
        return;
    }
    page->arrangement = two.width < 0.95 * one.width ? CRM_ONE_PANEL : CRM_TWO_PANELS;
    page->stage = page->arrangement == CRM_ONE_PANEL ? one : two;
    double gap = page->arrangement == CRM_ONE_PANEL ? GAP - 8 : fmin(two.x - side + GAP, 1.5 * GAP);
    double panel = fmin(fmax(page->stage.x - gap - 2 * MARGIN, PANEL), WIDEST_PANEL);
    page->first = (crm_rect){page->stage.x - gap - panel, 2 * MARGIN, panel, tall - 2 * MARGIN};
    page->second = page->first;
    page->second.x = page->stage.x + page->stage.width + gap;
}

crm_layout crm_layout_of(const crm_app *app) {
    crm_layout page = {.upright = app->width < app->height};
    page.point = fmin(app->height / 720.0, app->width / (page.upright ? 500.0 : 900.0));
    page.width = app->width / page.point;
    page.height = app->height / page.point;
    if (app->screen == CRM_SCREEN_MENU || !app->game) {
        arrange_menu(&page, app->game ? app->game->stage : (carom_vec){1, 1});
    } else {
        arrange_game(&page, app->game);
    }
    page.stage.x = round(page.stage.x * page.point) / page.point;
    page.stage.y = round(page.stage.y * page.point) / page.point;
    return page;
}
