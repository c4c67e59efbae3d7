#include "games/app/screens.h"
#include "games/app/widgets.h"
#include <math.h>
#include <stdio.h>

static void draw_sheet(const crm_layout *page, crm_rect sheet, carom_drawing *drawing) {
    carom_draw_box(drawing, 0, 0, page->width, page->height, 0);
    carom_draw_fill(drawing, carom_color_fade(0x05070f, 0.62));
    crm_draw_card(drawing, sheet, 20, carom_color_fade(CAROM_COLOR_PANEL, 0.97), CAROM_COLOR_RULE);
}

static void draw_result(const crm_app *app, crm_rect dialog, carom_drawing *drawing) {
    const crm_game *game = app->game;
    double middle = dialog.x + dialog.width / 2;
    bool beaten = !app->assisted && game->score > app->best_before;
    char score[CRM_SCORE_SIZE], verdict[2 * CRM_SCORE_SIZE] = "";
    crm_write_score(score, app->best_before, game->score_decimals);
    if (beaten || app->assisted) {
        snprintf(verdict, sizeof verdict, "%s", beaten ? "A new best score" : "Not played by hand");
    } else if (app->best_before) {
        snprintf(verdict, sizeof verdict, "Best %s", score);
    }
    crm_write_score(score, game->score, game->score_decimals);
    crm_draw_label(drawing, "Game over", middle, dialog.y + 50, CAROM_TEXT_CENTER, game->accent);
    crm_draw_fitted(drawing, score, (carom_vec){middle, dialog.y + 118},
                    dialog.width - 2 * CRM_DIALOG_PADDING, 60, CAROM_TEXT_CENTER | CAROM_TEXT_BOLD,
                    CAROM_COLOR_TEXT);
    carom_draw_text(drawing, verdict, middle, dialog.y + 154, 16, CAROM_TEXT_CENTER,
                    beaten ? CAROM_COLOR_GOLD : CAROM_COLOR_MUTED);
}

void crm_draw_dialog(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    crm_choices choices = crm_choices_of(app, page);
    crm_rect dialog = choices.dialog;
    carom_color accent = app->game->accent;
    draw_sheet(page, dialog, drawing);
    if (app->screen == CRM_SCREEN_OVER) {
        draw_result(app, dialog, drawing);
    } else {
        carom_draw_text(drawing, "Paused", dialog.x + CRM_DIALOG_PADDING + 16, dialog.y + 58, 30,
                        CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    }
    for (int32_t i = 0; i < choices.count; i++) {
        const crm_choice *choice = &choices.items[i];
        crm_rect row = choice->rect;
        bool chosen = i == app->chosen;
        if (chosen) {
            crm_draw_card(drawing, (crm_rect){row.x, row.y + 2, row.width, row.height - 4}, 11,
                          carom_color_fade(accent, 0.12), carom_color_fade(accent, 0.7));
        }
        carom_draw_text(drawing, choice->label, row.x + 16, row.y + 29, 17,
                        chosen ? CAROM_TEXT_BOLD : CAROM_TEXT_LEFT,
                        chosen ? CAROM_COLOR_TEXT : 0xb9c1e0);
        if (choice->key) {
            crm_draw_keys(drawing, choice->key, row.x + row.width - 36, row.y + 28);
        }
    }
}

static const crm_help app_keys[] = {{"P / Esc", "Pause"},    {"R", "Restart"},
                                    {"M", "Sound"},          {"A", "Autopilot"},
                                    {"V", "Velocities"},     {"N", "Contact normals"},
                                    {"T", "Predicted path"}, {"G", "Grid or quadtree"},
                                    {"F11", "Full screen"},  {NULL, NULL}};

/* Returns the y below it. */
static double draw_help_text(const crm_game *game, crm_rect text, carom_drawing *drawing) {
    crm_draw_fitted(drawing, game->title, (carom_vec){text.x, text.y + 30}, text.width, 30,
                    CAROM_TEXT_BOLD, game->accent);
    double y = crm_draw_paragraph(drawing, game->about, (carom_vec){text.x, text.y + 64},
                                  text.width, 15.5, CAROM_COLOR_TEXT);
    double second = text.x + text.width - 175;
    crm_draw_label(drawing, "Here", text.x, y + 16, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
    crm_draw_label(drawing, "Everywhere", second, y + 16, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
    crm_rect column = {text.x, y + 32, second - text.x - 20, text.height - (y + 32 - text.y)};
    double below = crm_draw_key_table(drawing, game->help, column);
    column.x = second;
    column.width = 190;
    return fmax(below, crm_draw_key_table(drawing, app_keys, column));
}

void crm_draw_help(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    double width = fmin(page->width - 20, 680), padding = page->upright ? 22 : 36;
    crm_rect text = {(page->width - width) / 2 + padding, 0, width - 2 * padding,
                     page->height - 20 - 2 * padding};
    /* It is set once unseen, to learn its height. */
    carom_draw_save(drawing);
    carom_draw_opacity(drawing, 0);
    text.height = draw_help_text(app->game, text, drawing);
    carom_draw_restore(drawing);
    text.y = (page->height - text.height) / 2;
    draw_sheet(page,
               (crm_rect){text.x - padding, text.y - padding, width, text.height + 2 * padding},
               drawing);
    text.height++;
    draw_help_text(app->game, text, drawing);
}
