/* The panels of a small screen. Each part flows into whatever width it is given, and returns the y
 * below it. */
#include "games/app/high_scores.h"
#include "games/app/screens.h"
#include "games/app/widgets.h"
#include "games/kit/kit.h"
#include <stdio.h>

#define GOAL_TYPE 12.0
#define CAPTION_TYPE 13.5

enum {
    WIDE_HEAD = 220 /* has room for the title, the best score and the pause button in a row */
};

static double draw_head(const crm_app *app, crm_rect panel, carom_drawing *drawing) {
    const crm_game *game = app->game;
    const char *caveat = crm_score_caveat(app);
    char score[CRM_SCORE_SIZE], best[CRM_LABEL_SIZE];
    crm_write_score(score, game->score, game->score_decimals);
    carom_color color = caveat ? CAROM_COLOR_MINT : crm_write_high_score(app, best);
    const char *aside = caveat ? caveat : best;
    double x = panel.x, y = panel.y, room = panel.width - CRM_TARGET;
    if (panel.width >= WIDE_HEAD) {
        double taken = carom_text_width(aside, 12, 0);
        crm_draw_fitted(drawing, game->title, (carom_vec){x, y + 12}, room - taken - 12, 14,
                        CAROM_TEXT_BOLD, game->accent);
        carom_draw_text(drawing, aside, x + room - 4, y + 12, 12, CAROM_TEXT_RIGHT, color);
        crm_draw_fitted(drawing, score, (carom_vec){x, y + 42}, room, 28, CAROM_TEXT_BOLD,
                        CAROM_COLOR_TEXT);
        return y + CRM_HEAD_HEIGHT;
    }
    crm_draw_fitted(drawing, game->title, (carom_vec){x, y + 21}, room + 2, 15, CAROM_TEXT_BOLD,
                    game->accent);
    crm_draw_fitted(drawing, score, (carom_vec){x, y + 64}, panel.width, 26, CAROM_TEXT_BOLD,
                    CAROM_COLOR_TEXT);
    return crm_draw_paragraph(drawing, aside, (carom_vec){x, y + 83}, panel.width, 12, color) - 4;
}

static double draw_gauges(const crm_game *game, crm_rect panel, double y, carom_drawing *drawing) {
    int32_t across = crm_cells_across(game->gauge_count, panel.width, CRM_GAUGE_WIDTH);
    across = across == 3 && game->gauge_count == 4 ? 2 : across;
    double width = panel.width / across, top = y;
    for (int32_t i = 0; i < game->gauge_count; i++) {
        const crm_gauge *gauge = &game->gauges[i];
        int32_t row = i / across;
        carom_vec at = {panel.x + i % across * width, top + row * CRM_GAUGE_HEIGHT};
        crm_draw_label(drawing, gauge->label, at.x, at.y + 12, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
        crm_draw_fitted(drawing, gauge->value, (carom_vec){at.x, at.y + 31}, width - 6, 16,
                        CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
        if (gauge->has_bar) {
            crm_draw_bar(drawing, (crm_rect){at.x, at.y + 36, width - 10, 4}, gauge->share,
                         gauge->color ? gauge->color : game->accent);
        }
        y = at.y + CRM_GAUGE_HEIGHT;
    }
    return y;
}

static double draw_goals(const crm_game *game, crm_rect panel, double y, carom_drawing *drawing) {
    int32_t across = crm_cells_across(game->goal_count, panel.width, CRM_GOAL_WIDTH);
    double width = panel.width / across, top = y;
    for (int32_t i = 0; i < game->goal_count; i++) {
        const crm_goal *goal = &game->goals[i];
        bool reached = goal->done >= goal->needed;
        char text[2 * CRM_LABEL_SIZE];
        snprintf(text, sizeof text, reached || goal->needed == 1 ? "%s" : "%s %d/%d", goal->text,
                 (int)goal->done, (int)goal->needed);
        top = i % across ? top : y;
        if (top + GOAL_TYPE > panel.y + panel.height) {
            break;
        }
        double x = panel.x + i % across * width;
        crm_draw_progress(drawing, (carom_vec){x + 9, top + 12}, goal, game->accent);
        y = fmax(y, crm_draw_paragraph(drawing, text, (carom_vec){x + 24, top + 16}, width - 24,
                                       GOAL_TYPE, reached ? game->accent : CAROM_COLOR_TEXT) -
                        8);
    }
    return y;
}

/* Left out if it does not fit. */
static double draw_note(const char *text, crm_rect panel, double y, carom_color color,
                        carom_drawing *drawing) {
    carom_vec at = {panel.x, y + 20};
    double below = crm_draw_paragraph(NULL, text, at, panel.width, CAPTION_TYPE, color) - 12;
    if (!text || !*text || below > panel.y + panel.height) {
        return y;
    }
    crm_draw_paragraph(drawing, text, at, panel.width, CAPTION_TYPE, color);
    return below;
}

/* Two lines of the game's keys, and the way to the rest. */
static void draw_foot(const crm_app *app, crm_rect foot, carom_drawing *drawing) {
    static const crm_help more[] = {
        {"H", "Help", CRM_DEVICE_KEYS}, {"Back", "Help", CRM_DEVICE_PAD}, {0}};
    const double more_width = 90;
    carom_vec at = {foot.x + CRM_EDGE, foot.y + 24};
    double room = foot.width - 2 * CRM_EDGE;
    const crm_help *rest = crm_draw_key_line(drawing, app->game->help, app->device, at, room);
    at.y += CRM_KEY_ROW - 1;
    crm_draw_key_line(drawing, rest, app->device, at, room - more_width);
    at.x += room - more_width + CRM_EDGE;
    crm_draw_key_line(drawing, more, app->device, at, more_width);
}

void crm_draw_compact_panels(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    const crm_game *game = app->game;
    crm_rect panel = page->first;
    double y = draw_gauges(game, panel, draw_head(app, panel, drawing), drawing);
    if (page->arrangement == CRM_TWO_PANELS) {
        bool captioned = game->caption[0];
        draw_note(captioned ? game->caption : game->about, panel, y,
                  captioned ? game->accent : CAROM_COLOR_MUTED, drawing);
    }
    if (page->arrangement != CRM_ONE_PANEL) {
        panel = page->second;
        y = panel.y;
    }
    y = draw_goals(game, panel, y, drawing);
    if (page->arrangement != CRM_TWO_PANELS) {
        y = draw_note(game->caption, panel, y, game->accent, drawing);
    }
    if (page->foot.height > 0 && !page->button_count) {
        draw_foot(app, page->foot, drawing);
    } else if (panel.width >= WIDE_HEAD) {
        crm_draw_key_table(drawing, game->help, app->device,
                           (crm_rect){panel.x, y + 8, panel.width, panel.y + panel.height - y - 8});
    }
}
