#include "games/app/screens.h"
#include "games/app/widgets.h"
#include "games/kit/kit.h"
#include <stdio.h>

static const crm_help app_keys[] = {{"P", "Pause"}, {"H", "Help"}, {"M", "Sound"}, {NULL, NULL}};

static void draw_rule(carom_drawing *drawing, crm_rect panel, double y) {
    carom_draw_box(drawing, panel.x, y, panel.width, 1, 0);
    carom_draw_fill(drawing, carom_color_fade(CAROM_COLOR_RULE, 0.7));
}

static void draw_bar(carom_drawing *drawing, crm_rect rect, double share, carom_color color) {
    carom_draw_box(drawing, rect.x, rect.y, rect.width, rect.height, rect.height);
    carom_draw_fill(drawing, CAROM_COLOR_RULE);
    if (share > 0) {
        carom_draw_box(drawing, rect.x, rect.y, rect.width * fmin(share, 1), rect.height,
                       rect.height);
        carom_draw_fill(drawing, color);
    }
}

/* Who is playing, if not the player. */
static const char *stand_in(const crm_app *app) {
    return app->source                                     ? "Replay"
           : app->autopilot && app->game->rules->autopilot ? "Autopilot"
                                                           : NULL;
}

static double draw_score(const crm_app *app, crm_rect panel, carom_drawing *drawing) {
    const crm_game *game = app->game;
    char text[CRM_SCORE_SIZE], best[2 * CRM_SCORE_SIZE];
    crm_draw_fitted(drawing, game->title, (carom_vec){panel.x, panel.y + 26}, panel.width - 48, 28,
                    CAROM_TEXT_BOLD, game->accent);
    crm_draw_label(drawing, "Score", panel.x, panel.y + 80, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
    if (stand_in(app)) {
        crm_draw_label(drawing, stand_in(app), panel.x + panel.width, panel.y + 80,
                       CAROM_TEXT_RIGHT, CAROM_COLOR_MINT);
    }
    crm_write_score(text, game->score, game->score_decimals);
    crm_draw_fitted(drawing, text, (carom_vec){panel.x - 2, panel.y + 128}, panel.width, 48,
                    CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    if (!app->best_before) {
        return panel.y + 150;
    }
    int64_t highest = crm_best_of(app, app->name);
    bool beaten = highest > app->best_before;
    crm_write_score(text, highest, game->score_decimals);
    snprintf(best, sizeof best, "%s %s", beaten ? "New best" : "Best", text);
    carom_draw_text(drawing, best, panel.x, panel.y + 155, 14, CAROM_TEXT_LEFT,
                    beaten ? CAROM_COLOR_GOLD : CAROM_COLOR_MUTED);
    return panel.y + 174;
}

static double draw_gauges(const crm_game *game, crm_rect panel, double y, carom_drawing *drawing) {
    for (const crm_gauge *gauge = game->gauges; gauge < game->gauges + game->gauge_count; gauge++) {
        draw_rule(drawing, panel, y);
        crm_draw_label(drawing, gauge->label, panel.x, y + 27, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
        crm_draw_fitted(drawing, gauge->value, (carom_vec){panel.x + panel.width, y + 29},
                        0.55 * panel.width, 18, CAROM_TEXT_RIGHT | CAROM_TEXT_BOLD,
                        CAROM_COLOR_TEXT);
        if (gauge->has_bar) {
            draw_bar(drawing, (crm_rect){panel.x, y + 40, panel.width, 6}, gauge->share,
                     gauge->color ? gauge->color : game->accent);
        }
        y += gauge->has_bar ? 60 : 45;
    }
    return y;
}

/* A ring that closes as the goal comes near, and then a lamp with a tick. */
static void draw_progress(carom_drawing *drawing, carom_vec at, double share, carom_color color) {
    if (share >= 1) {
        carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, 22, carom_color_fade(color, 0.4));
        carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 9, color);
        carom_draw_move(drawing, at.x - 4, at.y);
        carom_draw_line(drawing, at.x - 1, at.y + 3);
        carom_draw_line(drawing, at.x + 4, at.y - 3);
        carom_draw_stroke(drawing, 2, CAROM_COLOR_GROUND);
        return;
    }
    carom_draw_circle(drawing, at.x, at.y, 8);
    carom_draw_stroke(drawing, 2.4, CAROM_COLOR_RULE);
    if (share > 0) {
        carom_draw_arc(drawing, at.x, at.y, 8, -CRM_TURN / 4, (share - 0.25) * CRM_TURN);
        carom_draw_stroke(drawing, 2.4, color);
    }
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
        draw_progress(drawing, (carom_vec){panel.x + 9, y + 14},
                      reached ? 1 : (double)goal->done / goal->needed, game->accent);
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

static void draw_keys(const crm_game *game, crm_rect panel, double y, carom_drawing *drawing) {
    double bottom = panel.y + panel.height;
    carom_draw_begin_layer(drawing);
    if (bottom - y > 4 * CRM_KEY_ROW) {
        crm_draw_label(drawing, "Keys", panel.x, y + 22, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
        crm_draw_key_table(drawing, game->help,
                           (crm_rect){panel.x, y + 38, panel.width, bottom - y - 38 - CRM_KEY_ROW});
    }
    crm_draw_key_line(drawing, app_keys, (carom_vec){panel.x, bottom + 4}, panel.width + 10);
    carom_draw_end_layer(drawing);
}

static void draw_cell(carom_drawing *drawing, crm_rect cell, const char *label, const char *value,
                      carom_color color) {
    crm_draw_label(drawing, label, cell.x, 25, CAROM_TEXT_LEFT, color);
    crm_draw_fitted(drawing, value, (carom_vec){cell.x, 49}, cell.width - 10, 20, CAROM_TEXT_BOLD,
                    CAROM_COLOR_TEXT);
}

static void draw_top_bar(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    const crm_game *game = app->game;
    double room = page->first.width - 44;
    double width = fmin(room / (game->gauge_count + 1.4), 150);
    crm_rect cell = {page->first.x, 0, room - game->gauge_count * width, CRM_BAR_HEIGHT};
    if (game->endless) {
        carom_color veil = carom_color_fade(CAROM_COLOR_GROUND, 0.88);
        carom_draw_box(drawing, 0, 0, page->width, CRM_BAR_HEIGHT, 0);
        carom_draw_fill(drawing, veil);
        carom_draw_box(drawing, 0, page->height - CRM_FOOT_HEIGHT, page->width, CRM_FOOT_HEIGHT, 0);
        carom_draw_fill(drawing, veil);
        carom_draw_begin_layer(drawing);
        crm_draw_key_line(drawing, game->help, (carom_vec){cell.x, page->height - 15}, room + 44);
        carom_draw_end_layer(drawing);
        crm_draw_fitted(drawing, game->title, (carom_vec){cell.x, 43}, cell.width - 20, 24,
                        CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    } else {
        char score[CRM_SCORE_SIZE];
        crm_write_score(score, game->score, game->score_decimals);
        draw_cell(drawing, cell, stand_in(app) ? stand_in(app) : "Score", score, game->accent);
    }
    for (const crm_gauge *gauge = game->gauges; gauge < game->gauges + game->gauge_count; gauge++) {
        cell = (crm_rect){cell.x + cell.width, 0, width, CRM_BAR_HEIGHT};
        draw_cell(drawing, cell, gauge->label, gauge->value, CAROM_COLOR_MUTED);
        if (gauge->has_bar) {
            draw_bar(drawing, (crm_rect){cell.x, 57, width - 14, 4}, gauge->share,
                     gauge->color ? gauge->color : game->accent);
        }
    }
}

static void draw_pause_button(carom_drawing *drawing, crm_rect rect) {
    carom_vec at = {rect.x + rect.width / 2, rect.y + rect.height / 2};
    carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 16, 0x1c2340);
    carom_draw_box(drawing, at.x - 5, at.y - 5.5, 3.4, 11, 1);
    carom_draw_box(drawing, at.x + 1.6, at.y - 5.5, 3.4, 11, 1);
    carom_draw_fill(drawing, CAROM_COLOR_MUTED);
}

void crm_draw_panels(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    const crm_game *game = app->game;
    if (page->arrangement == CRM_TOP_BAR) {
        draw_top_bar(app, page, drawing);
    } else {
        crm_rect panel = page->first;
        double y = draw_gauges(game, panel, draw_score(app, panel, drawing), drawing);
        if (page->arrangement == CRM_TWO_PANELS) {
            draw_rule(drawing, panel, y);
            crm_draw_paragraph(drawing, game->about, (carom_vec){panel.x, y + 32}, panel.width,
                               13.5, CAROM_COLOR_MUTED);
            panel = page->second;
            y = panel.y;
        }
        draw_keys(game, panel, draw_goals(game, panel, y, drawing), drawing);
    }
    if (app->screen == CRM_SCREEN_PLAYING) {
        draw_pause_button(drawing, crm_choices_of(app, page).items[0].rect);
    }
}
