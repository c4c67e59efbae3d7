#include "games/app/layout.h"
#include "games/app/entries.h"
#include <math.h>

enum {
    MARGIN = 20,
    GAP = 40,
    PANEL = 250,
    WIDEST_PANEL = 310,
    ROOMY_WIDTH = 900,
    ROOMY_HEIGHT = 620,
    LEAST_WIDTH = 320, /* a page that is smaller still shrinks */
    LEAST_HEIGHT = 300,
    COMPACT_GAP = 14,
    COMPACT_PANEL = 170,
    SLIM_PANEL = 108, /* beside a tall stage on an upright phone */
    BUTTON_ROW = 60,
    MENU_ROW = 60,
    LEAST_MENU_ROW = 52,
    LOW_MENU_HEAD = 72
};

static crm_rect centred(carom_vec size, crm_rect room) {
    double scale = fmax(fmin(room.width / size.x, room.height / size.y), 1e-9);
    return (crm_rect){room.x + (room.width - size.x * scale) / 2,
                      room.y + (room.height - size.y * scale) / 2, size.x * scale, size.y * scale};
}

static carom_vec shown_size(const crm_layout *page, const crm_game *game) {
    return page->turned ? (carom_vec){game->stage.y, game->stage.x} : game->stage;
}

int32_t crm_cells_across(int32_t count, double room, double least) {
    return (int32_t)fmax(fmin(count, room / least), 1);
}

static int32_t rows_for(int32_t count, double room, double least) {
    int32_t across = crm_cells_across(count, room, least);
    return (count + across - 1) / across;
}

/* Beside the backdrop if there is room, and else over it, in as many columns as it takes. */
static void arrange_menu(crm_layout *page, carom_vec stage) {
    /* A web page has a link in the top corner. */
    double top = page->upright ? CRM_TARGET - CRM_EDGE : 0;
    double room = page->height - top - 2 * CRM_EDGE - CRM_FOOT_HEIGHT;
    bool low = room - CRM_MENU_HEAD < CRM_MENU_ENTRIES * LEAST_MENU_ROW;
    double head = low ? LOW_MENU_HEAD : CRM_MENU_HEAD;
    int32_t columns = room - head < CRM_MENU_ENTRIES * LEAST_MENU_ROW && !page->upright ? 2 : 1;
    page->menu_rows = (CRM_MENU_ENTRIES + columns - 1) / columns;
    page->compact = page->upright || columns > 1 || page->width < ROOMY_WIDTH;
    double row = fmax(fmin((room - head) / page->menu_rows, MENU_ROW), CRM_TARGET);
    double width = fmin(columns * CRM_MENU_WIDTH, page->width - 2 * CRM_EDGE);
    double height = head + page->menu_rows * row + CRM_FOOT_HEIGHT;
    double left = page->compact ? (page->width - width) / 2 : fmax(page->width / 2 - 560, GAP);
    page->first = (crm_rect){left, (page->height + top - height) / 2, width, height};
    page->second = (crm_rect){left, page->first.y + head, width / columns, row};
    double from = page->compact ? MARGIN : left + width + GAP;
    double to = page->width - (page->compact ? MARGIN : fmax(left - GAP, MARGIN));
    page->stage = centred(stage, (crm_rect){from, MARGIN, to - from, page->height - 2 * MARGIN});
}

static crm_rect foot_of(const crm_layout *page) {
    return (crm_rect){CRM_EDGE / 2.0, page->height - BUTTON_ROW - CRM_EDGE / 2.0,
                      page->width - CRM_EDGE, BUTTON_ROW};
}

static void arrange_viewer(crm_layout *page, const crm_game *game) {
    double foot = page->button_count ? BUTTON_ROW + CRM_EDGE : CRM_FOOT_HEIGHT;
    double margin = page->compact ? 1.5 * CRM_EDGE : MARGIN;
    page->arrangement = CRM_TOP_BAR;
    page->stage = centred(game->stage, (crm_rect){MARGIN / 2.0, CRM_BAR_HEIGHT + MARGIN / 2.0,
                                                  page->width - MARGIN,
                                                  page->height - CRM_BAR_HEIGHT - MARGIN - foot});
    page->first = (crm_rect){margin, 0, page->width - 2 * margin, CRM_BAR_HEIGHT};
    page->foot = foot_of(page);
}

/* Takes two panels unless one leaves the stage much larger. */
static void arrange_roomy(crm_layout *page, const crm_game *game) {
    double width = page->width, tall = page->height - 2 * MARGIN, side = MARGIN + PANEL + GAP;
    crm_rect two = centred(game->stage, (crm_rect){side, MARGIN, width - 2 * side, tall});
    crm_rect one = centred(game->stage, (crm_rect){side, MARGIN, width - side - MARGIN, tall});
    page->arrangement = two.width < 0.95 * one.width ? CRM_ONE_PANEL : CRM_TWO_PANELS;
    page->stage = page->arrangement == CRM_ONE_PANEL ? one : two;
    double gap = page->arrangement == CRM_ONE_PANEL ? GAP - 8 : fmin(two.x - side + GAP, 1.5 * GAP);
    double panel = fmin(fmax(page->stage.x - gap - 2 * MARGIN, PANEL), WIDEST_PANEL);
    page->first = (crm_rect){page->stage.x - gap - panel, 2 * MARGIN, panel, tall - 2 * MARGIN};
    page->second = page->first;
    page->second.x = page->stage.x + page->stage.width + gap;
}

/* The stage at the size that it has, and one or two panels in the rest of the room's width. */
static void flank(crm_layout *page, crm_rect room, int32_t panels) {
    double spare = room.width - page->stage.width;
    double panel = fmin(spare / panels - COMPACT_GAP, WIDEST_PANEL);
    page->arrangement = panels == 1 ? CRM_ONE_PANEL : CRM_TWO_PANELS;
    page->first = (crm_rect){room.x + (spare - panels * (panel + COMPACT_GAP)) / 2, room.y, panel,
                             room.height};
    page->stage.x = page->first.x + panel + COMPACT_GAP;
    page->second = page->first;
    page->second.x = page->stage.x + page->stage.width + COMPACT_GAP;
}

/* Takes the arrangement that leaves the stage largest, or nearly. */
static void arrange_compact(crm_layout *page, const crm_game *game) {
    double edge = 1.25 * CRM_EDGE;
    crm_rect whole = {edge, edge, page->width - 2 * edge, page->height - 2 * edge}, footed = whole;
    footed.height -= BUTTON_ROW;
    crm_rect room = page->upright ? footed : whole;
    double side = (page->upright ? SLIM_PANEL : COMPACT_PANEL) + COMPACT_GAP;
    double head = CRM_HEAD_HEIGHT + CRM_EDGE +
                  rows_for(game->gauge_count, whole.width, CRM_GAUGE_WIDTH) * CRM_GAUGE_HEIGHT;
    /* With no goals, the caption has a row. */
    double tail =
        CRM_EDGE + fmax(rows_for(game->goal_count, whole.width, CRM_GOAL_WIDTH), game->captioned) *
                       CRM_GOAL_HEIGHT;
    carom_vec size = shown_size(page, game);
    crm_rect one = centred(size, (crm_rect){0, edge, room.width - side, room.height});
    crm_rect two = centred(size, (crm_rect){0, edge, room.width - 2 * side, room.height});
    crm_rect stacked =
        centred(size, (crm_rect){edge, edge + head, whole.width, footed.height - head - tail});
    bool stacks = stacked.width > (page->upright ? 0.92 : 1.1) * one.width;
    if (stacks) {
        page->arrangement = CRM_STACKED;
        page->stage = stacked;
        page->stage.y = edge + head;
        double below = page->stage.y + stacked.height + CRM_EDGE;
        page->first = (crm_rect){edge, edge, whole.width, head};
        page->second = (crm_rect){edge, below, whole.width, edge + footed.height - below};
    } else {
        int32_t panels = page->upright || two.width < 0.95 * one.width ? 1 : 2;
        page->stage = panels == 1 ? one : two;
        flank(page, room, panels);
    }
    if (stacks || page->upright) {
        page->foot = foot_of(page);
    }
}

/* Along the bottom of `area`, in as many rows as it takes. The area loses what they take. */
static void place_buttons(crm_rect *buttons, int32_t count, crm_rect *area) {
    int32_t across = crm_cells_across(count, area->width, CRM_TARGET);
    double width = area->width / across;
    area->height -= rows_for(count, area->width, CRM_TARGET) * BUTTON_ROW;
    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / across;
        buttons[i] = (crm_rect){area->x + i % across * width,
                                area->y + area->height + row * BUTTON_ROW, width, BUTTON_ROW};
    }
}

static void arrange_game(crm_layout *page, const crm_game *game, crm_device device) {
    while (device == CRM_DEVICE_TOUCH && page->button_count < CRM_MAX_TOUCH_BUTTONS &&
           game->touch_buttons[page->button_count].label) {
        page->button_count++;
    }
    page->compact = page->upright || page->width < ROOMY_WIDTH || page->height < ROOMY_HEIGHT;
    (game->endless ? arrange_viewer : page->compact ? arrange_compact : arrange_roomy)(page, game);

    double top = game->endless ? (CRM_BAR_HEIGHT - CRM_TARGET) / 2.0 : page->first.y - 6;
    page->pause =
        (crm_rect){page->first.x + page->first.width - CRM_TARGET + 6, top, CRM_TARGET, CRM_TARGET};
    /* Under two panels, each thumb has half of the buttons. */
    crm_rect foot = page->foot;
    int32_t count = page->button_count;
    int32_t left = page->arrangement == CRM_TWO_PANELS ? count / 2 : count;
    place_buttons(page->buttons, left, foot.height > 0 ? &foot : &page->first);
    place_buttons(page->buttons + left, count - left, &page->second);
}

crm_layout crm_layout_of(const crm_app *app) {
    crm_layout page = {.upright = app->width < app->height};
    page.turned = page.upright && app->game && app->game->may_turn;
    double width = app->width, height = app->height;
    double least = fmin(app->density, fmin(width / LEAST_WIDTH, height / LEAST_HEIGHT));
    page.point = fmax(fmin(height / 720, width / (page.upright ? 500 : ROOMY_WIDTH)), least);
    /* Rounded, so that a page of just the roomy width is not taken for a narrower one. */
    page.width = round(1e6 * width / page.point) / 1e6;
    page.height = round(1e6 * height / page.point) / 1e6;
    if (app->screen == CRM_SCREEN_MENU || !app->game) {
        arrange_menu(&page, app->game ? shown_size(&page, app->game) : (carom_vec){1, 1});
    } else {
        arrange_game(&page, app->game, app->device);
    }
    page.stage.x = round(page.stage.x * page.point) / page.point;
    page.stage.y = round(page.stage.y * page.point) / page.point;
    return page;
}
