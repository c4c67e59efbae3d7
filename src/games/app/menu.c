#include "games/app/screens.h"
#include "games/app/widgets.h"
#include "games/kit/kit.h"

/* A ball that caroms off the top of the name. */
static void draw_name(carom_drawing *drawing, carom_vec at) {
    carom_draw_text(drawing, "Carom", at.x + 16, at.y + 76, 76, CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    carom_draw_text(drawing, "Circles that bounce and merge, exactly", at.x + 20, at.y + 110, 16,
                    CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
    const int dots = 21;
    carom_vec ball = at;
    for (int i = 0; i <= dots; i++) {
        double along = (double)i / dots, from_bounce = fabs(along - 0.52);
        ball = (carom_vec){at.x + 130 + 190 * along,
                           at.y + 26 - 230 * from_bounce * (1 - 1.15 * from_bounce)};
        carom_draw_round(drawing, CAROM_LOOK_DISC, ball.x, ball.y, 1 + 1.6 * along,
                         carom_color_fade(CAROM_COLOR_GOLD, 0.1 + 0.7 * along));
    }
    carom_draw_round(drawing, CAROM_LOOK_GLOW, ball.x, ball.y, 60,
                     carom_color_fade(CAROM_COLOR_GOLD, 0.35));
    carom_draw_round(drawing, CAROM_LOOK_BALL, ball.x, ball.y, 14, CAROM_COLOR_GOLD);
}

static void draw_aside(const crm_app *app, int32_t position, crm_rect row, carom_drawing *drawing) {
    const crm_menu_entry *entry = &crm_menu[position];
    double right = row.x + row.width - 20;
    if (!entry->name) {
        double middle = row.x + row.width - CRM_SCENE_DIAL / 2.0;
        carom_color color = position == app->chosen ? CAROM_COLOR_TEXT : CAROM_COLOR_MUTED;
        carom_draw_text(drawing, crm_menu_name(app, position), middle, row.y + 41, 14,
                        CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, color);
        for (int side = -1; side <= 1; side += 2) {
            carom_draw_move(drawing, middle + side * 50, row.y + 31);
            carom_draw_line(drawing, middle + side * 55, row.y + 36);
            carom_draw_line(drawing, middle + side * 50, row.y + 41);
            carom_draw_stroke(drawing, 2, color);
        }
    } else if (crm_best_of(app, entry->name)) {
        char score[CRM_SCORE_SIZE];
        crm_write_score(score, crm_best_of(app, entry->name), entry->score_decimals);
        crm_draw_label(drawing, "Best", right, row.y + 30, CAROM_TEXT_RIGHT, CAROM_COLOR_MUTED);
        crm_draw_fitted(drawing, score, (carom_vec){right, row.y + 50}, 110, 16,
                        CAROM_TEXT_RIGHT | CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
    }
}

static void draw_entry(const crm_app *app, int32_t position, crm_rect row, carom_drawing *drawing) {
    static const int32_t looks[CRM_MENU_ENTRIES] = {
        CAROM_LOOK_BALL, CAROM_LOOK_BUBBLE, CAROM_LOOK_BALL, CAROM_LOOK_STEEL, CAROM_LOOK_BALL};
    const crm_menu_entry *entry = &crm_menu[position];
    carom_vec icon = {row.x + 36, row.y + row.height / 2};
    bool chosen = position == app->chosen;
    if (chosen) {
        crm_draw_card(drawing, (crm_rect){row.x, row.y + 3, row.width, row.height - 6}, 14,
                      carom_color_mix(CAROM_COLOR_PANEL, entry->color, 0.09),
                      carom_color_fade(entry->color, 0.7));
        carom_draw_round(drawing, CAROM_LOOK_GLOW, icon.x, icon.y, 36,
                         carom_color_fade(entry->color, 0.4));
    }
    carom_draw_round(drawing, looks[position], icon.x, icon.y, chosen ? 16 : 13, entry->color);
    carom_draw_text(drawing, entry->title, row.x + 68, row.y + 34, 20, CAROM_TEXT_BOLD,
                    chosen ? CAROM_COLOR_TEXT : 0xb9c1e0);
    carom_draw_text(drawing, entry->about, row.x + 68, row.y + 54, 13.5, CAROM_TEXT_LEFT,
                    CAROM_COLOR_MUTED);
    draw_aside(app, position, row, drawing);
}

void crm_draw_menu(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    const crm_help keys[] = {{"Up / Down", "Choose"},
                             {"Enter", "Play"},
                             {"M", "Sound"},
                             {app->can_quit ? "Esc" : NULL, "Quit"},
                             {NULL, NULL}};
    crm_choices choices = crm_choices_of(app, page);
    carom_draw_begin_layer(drawing);
    if (page->upright) {
        carom_draw_box(drawing, 0, 0, page->width, page->height, 0);
        carom_draw_fill(drawing, carom_color_fade(CAROM_COLOR_GROUND, 0.9));
    }
    draw_name(drawing, (carom_vec){page->first.x, page->first.y});
    for (int32_t i = 0; i < choices.count; i++) {
        draw_entry(app, i, choices.items[i].rect, drawing);
    }
    crm_draw_key_line(drawing, keys,
                      (carom_vec){page->first.x + 20, page->first.y + page->first.height},
                      page->first.width);
    carom_draw_end_layer(drawing);
}
