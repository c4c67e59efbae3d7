#include "games/app/high_scores.h"
#include "games/app/screens.h"
#include "games/app/widgets.h"
#include "games/kit/kit.h"

/* A ball that caroms off the top of the name or, with no room for that, is its full stop. */
static void draw_name(carom_drawing *drawing, carom_vec corner, double scale, bool flies) {
    carom_draw_save(drawing);
    carom_draw_translate(drawing, corner.x, corner.y);
    carom_draw_scale(drawing, scale);
    carom_draw_text(drawing, "Carom", 16, 76, 76, CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    if (16 * scale >= CRM_LEAST_TEXT) {
        carom_draw_text(drawing, "Circles that bounce and merge, exactly", 20, 110, 16,
                        CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
    }
    const int dots = 21;
    carom_vec ball = {296, 62};
    for (int i = 0; flies && i <= dots; i++) {
        double along = (double)i / dots, from_bounce = fabs(along - 0.52);
        ball = (carom_vec){130 + 190 * along, 26 - 230 * from_bounce * (1 - 1.15 * from_bounce)};
        carom_draw_round(drawing, CAROM_LOOK_DISC, ball.x, ball.y, 1 + 1.6 * along,
                         carom_color_fade(CAROM_COLOR_GOLD, 0.1 + 0.7 * along));
    }
    carom_draw_round(drawing, CAROM_LOOK_GLOW, ball.x, ball.y, 60,
                     carom_color_fade(CAROM_COLOR_GOLD, 0.35));
    carom_draw_round(drawing, CAROM_LOOK_BALL, ball.x, ball.y, 14, CAROM_COLOR_GOLD);
    carom_draw_restore(drawing);
}

/* Only a wide dial has room for the scene's name. */
static void draw_dial(const char *scene, crm_rect row, carom_color color, carom_drawing *drawing) {
    double dial = crm_scene_dial(row), x = row.x + row.width - dial / 2, y = row.y + row.height / 2;
    double reach = scene ? 50 : dial / 4 - 3;
    if (scene) {
        carom_draw_text(drawing, scene, x, y + 5, 14, CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, color);
    }
    for (int side = -1; side <= 1; side += 2) {
        carom_draw_move(drawing, x + side * reach, y - 5);
        carom_draw_line(drawing, x + side * (reach + 5), y);
        carom_draw_line(drawing, x + side * reach, y + 5);
        carom_draw_stroke(drawing, 2, color);
    }
}

static void draw_best(const crm_app *app, const crm_menu_entry *entry, crm_rect row,
                      carom_drawing *drawing) {
    double right = row.x + row.width - 20, y = row.y + row.height / 2;
    char score[CRM_SCORE_SIZE];
    crm_write_score(score, crm_high_score_of(app, entry->name), entry->score_decimals);
    if (row.width < CRM_MENU_WIDTH) {
        crm_draw_fitted(drawing, score, (carom_vec){right, y - 3}, 100, 14,
                        CAROM_TEXT_RIGHT | CAROM_TEXT_BOLD, CAROM_COLOR_GOLD);
        return;
    }
    crm_draw_label(drawing, "Best", right, y - 6, CAROM_TEXT_RIGHT, CAROM_COLOR_MUTED);
    crm_draw_fitted(drawing, score, (carom_vec){right, y + 14}, 110, 16,
                    CAROM_TEXT_RIGHT | CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
}

static void draw_entry(const crm_app *app, int32_t position, crm_rect row, carom_drawing *drawing) {
    const crm_menu_entry *entry = &crm_menu[position];
    carom_vec icon = {row.x + 36, row.y + row.height / 2};
    bool chosen = position == app->chosen, wide = row.width >= CRM_MENU_WIDTH;
    const char *name = crm_menu_name(app, position);
    if (chosen) {
        crm_draw_card(drawing, (crm_rect){row.x, row.y + 3, row.width, row.height - 6}, 14,
                      carom_color_mix(CAROM_COLOR_PANEL, entry->color, 0.09),
                      carom_color_fade(entry->color, 0.7));
        carom_draw_round(drawing, CAROM_LOOK_GLOW, icon.x, icon.y, 36,
                         carom_color_fade(entry->color, 0.4));
    }
    carom_draw_round(drawing, entry->look, icon.x, icon.y, chosen ? 16 : 13, entry->color);
    carom_draw_text(drawing, entry->title, row.x + 68, icon.y - 2, 20, CAROM_TEXT_BOLD,
                    chosen ? CAROM_COLOR_TEXT : 0xb9c1e0);
    crm_draw_fitted(drawing, entry->name || wide ? entry->about : name,
                    (carom_vec){row.x + 68, icon.y + 17}, row.width - 76, 13.5, CAROM_TEXT_LEFT,
                    CAROM_COLOR_MUTED);
    if (!entry->name) {
        draw_dial(wide ? name : NULL, row, chosen ? CAROM_COLOR_TEXT : CAROM_COLOR_MUTED, drawing);
    } else if (crm_high_score_of(app, name)) {
        draw_best(app, entry, row, drawing);
    }
}

void crm_draw_menu(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    const crm_help keys[] = {{"Up / Down", "Choose", CRM_DEVICE_PAD},
                             {"A", "Play", CRM_DEVICE_PAD},
                             {"Up / Down", "Choose", CRM_DEVICE_KEYS},
                             {"Enter", "Play", CRM_DEVICE_KEYS},
                             {"M", "Sound", CRM_DEVICE_KEYS},
                             {app->can_quit ? "Esc" : NULL, "Quit", CRM_DEVICE_KEYS},
                             {0}};
    crm_choices choices = crm_choices_of(app, page);
    crm_rect menu = page->first;
    carom_draw_begin_layer(drawing);
    if (page->compact) {
        carom_draw_box(drawing, 0, 0, page->width, page->height, 0);
        carom_draw_fill(drawing, carom_color_fade(CAROM_COLOR_GROUND, 0.9));
    }
    bool low = page->second.y - menu.y < CRM_MENU_HEAD - 1;
    draw_name(drawing, (carom_vec){menu.x, menu.y}, low ? 0.65 : fmin(menu.width / 345, 1),
              !page->compact && menu.y > 40);
    for (int32_t i = 0; i < choices.count; i++) {
        draw_entry(app, i, choices.items[i].rect, drawing);
    }
    crm_draw_key_line(drawing, keys, app->device,
                      (carom_vec){menu.x + 20, menu.y + menu.height - 4}, menu.width - 20);
    carom_draw_end_layer(drawing);
}
