#include "games/app/help.h"
#include "games/app/screens.h"
#include "games/app/widgets.h"
#include <stdio.h>

static void draw_sheet(const crm_layout *page, crm_rect sheet, carom_drawing *drawing) {
    carom_draw_box(drawing, 0, 0, page->width, page->height, 0);
    carom_draw_fill(drawing, carom_color_fade(0x05070f, 0.62));
    crm_draw_card(drawing, sheet, 20, carom_color_fade(CAROM_COLOR_PANEL, 0.97), CAROM_COLOR_RULE);
}

static void draw_result(const crm_app *app, crm_rect dialog, carom_drawing *drawing) {
    const crm_game *game = app->game;
    double middle = dialog.x + dialog.width / 2;
    bool beaten = !app->assisted && !app->text && !game->score_may_fall &&
                  game->score > app->high_score_before;
    char score[CRM_SCORE_SIZE], verdict[2 * CRM_SCORE_SIZE] = "";
    crm_write_score(score, app->high_score_before, game->score_decimals);
    if (beaten || app->assisted) {
        snprintf(verdict, sizeof verdict, "%s", beaten ? "A new best score" : "Not played by hand");
    } else if (app->high_score_before) {
        snprintf(verdict, sizeof verdict, "Best %s", score);
    }
    crm_write_score(score, game->score, game->score_decimals);
    crm_draw_label(drawing, "Game over", middle, dialog.y + 40, CAROM_TEXT_CENTER, game->accent);
    crm_draw_fitted(drawing, score, (carom_vec){middle, dialog.y + 104},
                    dialog.width - 2 * CRM_DIALOG_PADDING, 60, CAROM_TEXT_CENTER | CAROM_TEXT_BOLD,
                    CAROM_COLOR_TEXT);
    crm_draw_fitted(drawing, game->verdict, (carom_vec){middle, dialog.y + 138},
                    dialog.width - 2 * CRM_DIALOG_PADDING, 15, CAROM_TEXT_CENTER, CAROM_COLOR_TEXT);
    carom_draw_text(drawing, verdict, middle, dialog.y + (game->verdict[0] ? 166 : 146), 16,
                    CAROM_TEXT_CENTER, beaten ? CAROM_COLOR_GOLD : CAROM_COLOR_MUTED);
}

static void draw_choice(const crm_app *app, const crm_choice *choice, bool chosen,
                        carom_drawing *drawing) {
    crm_rect row = choice->rect, card = {row.x + 2, row.y + 2, row.width - 4, row.height - 4};
    carom_color accent = app->game->accent;
    if (chosen) {
        crm_draw_card(drawing, card, 11, carom_color_fade(accent, 0.12),
                      carom_color_fade(accent, 0.7));
    } else if (app->device == CRM_DEVICE_TOUCH || app->screen == CRM_SCREEN_HELP) {
        crm_draw_card(drawing, card, 11, carom_color_fade(CAROM_COLOR_RULE, 0.25),
                      CAROM_COLOR_RULE);
    }
    bool centred = app->screen == CRM_SCREEN_HELP;
    carom_draw_text(drawing, choice->label, row.x + (centred ? row.width / 2 : 18),
                    row.y + row.height / 2 + 6, 17,
                    (chosen ? CAROM_TEXT_BOLD : 0) | (centred ? CAROM_TEXT_CENTER : 0),
                    chosen ? CAROM_COLOR_TEXT : 0xb9c1e0);
    if (choice->key && app->device == CRM_DEVICE_KEYS) {
        crm_draw_keys(drawing, choice->key, row.x + row.width - 38, row.y + 28);
    }
}

void crm_draw_dialog(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    crm_choices choices = crm_choices_of(app, page);
    crm_rect dialog = choices.dialog;
    draw_sheet(page, dialog, drawing);
    if (app->screen == CRM_SCREEN_OVER) {
        draw_result(app, dialog, drawing);
    } else if (app->screen == CRM_SCREEN_HELP) {
        crm_draw_help(app, page, drawing);
    } else {
        carom_draw_text(drawing, app->screen == CRM_SCREEN_PAUSED ? "Paused" : "Overlays",
                        dialog.x + CRM_DIALOG_PADDING + 18, dialog.y + 54, 30, CAROM_TEXT_BOLD,
                        CAROM_COLOR_TEXT);
    }
    carom_draw_save(drawing);
    carom_draw_opacity(drawing, app->ignoring_presses ? 0.25 : 1);
    for (int32_t i = 0; i < choices.count; i++) {
        draw_choice(app, &choices.items[i], i == app->chosen, drawing);
    }
    carom_draw_restore(drawing);
}
