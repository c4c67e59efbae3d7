#include "games/app/high_scores.h"
#include "games/app/input.h"
#include "games/app/screens.h"
#include "games/app/widgets.h"
#include "games/kit/kit.h"
#include <stdio.h>

static const crm_help app_keys[] = {
    {"P", "Pause", CRM_DEVICE_KEYS},  {"H", "Help", CRM_DEVICE_KEYS},
    {"M", "Sound", CRM_DEVICE_KEYS},  {"Start", "Pause", CRM_DEVICE_PAD},
    {"Back", "Help", CRM_DEVICE_PAD}, {0}};

static void draw_rule(carom_drawing *drawing, crm_rect panel, double y) {
    carom_draw_box(drawing, panel.x, y, panel.width, 1, 0);
    carom_draw_fill(drawing, carom_color_fade(CAROM_COLOR_RULE, 0.7));
}

static double draw_score(const crm_app *app, crm_rect panel, carom_drawing *drawing) {
    const crm_game *game = app->game;
    char text[CRM_SCORE_SIZE], best[CRM_LABEL_SIZE];
    crm_draw_fitted(drawing, game->title, (carom_vec){panel.x, panel.y + 26}, panel.width - 48, 28,
                    CAROM_TEXT_BOLD, game->accent);
    crm_draw_label(drawing, "Score", panel.x, panel.y + 80, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
    if (crm_score_caveat(app)) {
        crm_draw_label(drawing, crm_score_caveat(app), panel.x + panel.width, panel.y + 80,
                       CAROM_TEXT_RIGHT, CAROM_COLOR_MINT);
    }
    crm_write_score(text, game->score, game->score_decimals);
    crm_draw_fitted(drawing, text, (carom_vec){panel.x - 2, panel.y + 128}, panel.width, 48,
                    CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    carom_color color = crm_write_high_score(app, best);
    carom_draw_text(drawing, best, panel.x, panel.y + 155, 14, CAROM_TEXT_LEFT, color);
    return panel.y + (best[0] ? 174 : 150);
}

static double draw_gauges(const crm_game *game, crm_rect panel, double y, carom_drawing *drawing) {
    for (const crm_gauge *gauge = game->gauges; gauge < game->gauges + game->gauge_count; gauge++) {
        draw_rule(drawing, panel, y);
        crm_draw_label(drawing, gauge->label, panel.x, y + 27, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
        crm_draw_fitted(drawing, gauge->value, (carom_vec){panel.x + panel.width, y + 29},
                        0.55 * panel.width, 18, CAROM_TEXT_RIGHT | CAROM_TEXT_BOLD,
                        CAROM_COLOR_TEXT);
        if (gauge->has_bar) {
            crm_draw_bar(drawing, (crm_rect){panel.x, y + 40, panel.width, 6}, gauge->share,
                         gauge->color ? gauge->color : game->accent);
        }
        y += gauge->has_bar ? 60 : 45;
    }
    return y;
}

static double draw_goals(const crm_game *game, crm_rect panel, double y, carom_drawing *drawing) {
    if (!game->goal_count) {
        return y;
    }
    crm_draw_label(drawing, "Goals", panel.x, y + 22, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
    y += 36;
    for (const crm_goal *goal = game->goals; goal < game->goals + game->goal_count;
         goal++, y += 33) {
        bool reached = goal->done >= goal->needed;
        crm_draw_progress(drawing, (carom_vec){panel.x + 9, y + 14}, goal, game->accent);
        char count[32] = "";
        if (!reached && goal->needed > 1) {
            snprintf(count, sizeof count, "%d/%d", (int)goal->done, (int)goal->needed);
        }
        carom_draw_text(drawing, count, panel.x + panel.width, y + 19, 13, CAROM_TEXT_RIGHT,
                        CAROM_COLOR_MUTED);
        crm_draw_fitted(drawing, goal->text, (carom_vec){panel.x + 30, y + 19},
                        panel.width - 44 - carom_text_width(count, 13, 0), 14.5, CAROM_TEXT_LEFT,
                        reached ? game->accent : CAROM_COLOR_TEXT);
    }
    return y + 10;
}

static void draw_keys(const crm_app *app, crm_rect panel, double y, carom_drawing *drawing) {
    double bottom = panel.y + panel.height;
    carom_draw_begin_layer(drawing);
    if (bottom - y > 4 * CRM_KEY_ROW) {
        crm_draw_label(drawing, "Controls", panel.x, y + 22, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
        crm_draw_key_table(drawing, app->game->help, app->device,
                           (crm_rect){panel.x, y + 38, panel.width, bottom - y - 38 - CRM_KEY_ROW});
    }
    crm_draw_key_line(drawing, app_keys, app->device, (carom_vec){panel.x, bottom + 4},
                      panel.width + 10);
    carom_draw_end_layer(drawing);
}

static void draw_side_panels(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    const crm_game *game = app->game;
    crm_rect panel = page->first;
    double y = draw_gauges(game, panel, draw_score(app, panel, drawing), drawing);
    if (page->arrangement == CRM_TWO_PANELS) {
        draw_rule(drawing, panel, y);
        crm_draw_paragraph(drawing, game->about, (carom_vec){panel.x, y + 32}, panel.width, 13.5,
                           CAROM_COLOR_MUTED);
        panel = page->second;
        y = panel.y;
    }
    draw_keys(app, panel, draw_goals(game, panel, y, drawing), drawing);
}

/* The viewer's. A narrow one has no room for the title. */
static void draw_top_bar(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    const crm_game *game = app->game;
    double room = page->first.width - CRM_TARGET, x = page->first.x;
    bool titled = room > 500;
    double width = fmin(room / (game->gauge_count + (titled ? 1.8 : 0)), 150);
    double foot = page->button_count ? page->foot.y - 4 : page->height - CRM_FOOT_HEIGHT;
    carom_draw_box(drawing, 0, 0, page->width, CRM_BAR_HEIGHT, 0);
    carom_draw_box(drawing, 0, foot, page->width, page->height - foot, 0);
    carom_draw_fill(drawing, carom_color_fade(CAROM_COLOR_GROUND, 0.88));
    if (!page->button_count) {
        carom_draw_begin_layer(drawing);
        crm_draw_key_line(drawing, game->help, app->device, (carom_vec){x, page->height - 15},
                          page->first.width);
        carom_draw_end_layer(drawing);
    }
    if (titled) {
        double title = room - game->gauge_count * width;
        crm_draw_fitted(drawing, game->title, (carom_vec){x, 43}, title - 20, 24, CAROM_TEXT_BOLD,
                        CAROM_COLOR_TEXT);
        x += title;
    }
    for (int32_t i = 0; i < game->gauge_count; i++) {
        const crm_gauge *gauge = &game->gauges[i];
        crm_draw_label(drawing, gauge->label, x + i * width, 25, CAROM_TEXT_LEFT,
                       CAROM_COLOR_MUTED);
        crm_draw_fitted(drawing, gauge->value, (carom_vec){x + i * width, 49}, width - 8, 20,
                        CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    }
}

static void draw_touch_buttons(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    carom_color accent = app->game->accent;
    for (int32_t i = 0; i < page->button_count; i++) {
        const crm_touch_button *button = &app->game->touch_buttons[i];
        crm_rect rect = page->buttons[i];
        bool held = crm_pointer_buttons(&app->input_state) & button->button;
        crm_draw_card(drawing, (crm_rect){rect.x + 3, rect.y + 4, rect.width - 6, rect.height - 6},
                      13, carom_color_mix(CAROM_COLOR_PANEL, accent, held ? 0.35 : 0.05),
                      held ? accent : 0x38436b);
        crm_draw_fitted(drawing, button->label,
                        (carom_vec){rect.x + rect.width / 2, rect.y + rect.height / 2 + 6},
                        rect.width - 10, rect.width < 80 ? 13 : 15,
                        CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    }
}

static void draw_pause_button(carom_drawing *drawing, crm_rect rect) {
    carom_vec at = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 18, 0x1c2340);
    carom_draw_box(drawing, at.x - 5, at.y - 5.5, 3.4, 11, 1);
    carom_draw_box(drawing, at.x + 1.6, at.y - 5.5, 3.4, 11, 1);
    carom_draw_fill(drawing, CAROM_COLOR_MUTED);
}

void crm_draw_panels(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    if (page->arrangement == CRM_TOP_BAR) {
        draw_top_bar(app, page, drawing);
    } else if (page->compact) {
        crm_draw_compact_panels(app, page, drawing);
    } else {
        draw_side_panels(app, page, drawing);
    }
    if (app->screen == CRM_SCREEN_PLAYING) {
        draw_pause_button(drawing, page->pause);
        draw_touch_buttons(app, page, drawing);
    }
}
