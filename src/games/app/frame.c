/* One frame: the stage, and the present screen round it or over it. */
#include "games/app/screens.h"
#include "games/app/widgets.h"
#include "games/kit/kit.h"
#include <stdio.h>

enum {
    BEZEL = 5
};

/* The light of the stage spills on the wall behind it. */
static void draw_wall(const crm_game *game, const crm_layout *page, carom_drawing *drawing) {
    crm_rect stage = page->stage;
    carom_draw_begin_layer(drawing);
    carom_draw_box(drawing, -1, -1, page->width + 2, page->height + 2, 0);
    carom_draw_fill(drawing, CAROM_COLOR_GROUND);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, stage.x + stage.width / 2,
                     stage.y + stage.height / 2, 0.6 * (stage.width + stage.height) + 200,
                     carom_color_fade(carom_color_mix(0x3c3cff, game->accent, 0.15), 0.26));
    carom_draw_end_layer(drawing);
}

/* It rounds the stage's corners, for much less than a rounded clip would cost. */
static void draw_bezel(crm_rect stage, carom_drawing *drawing) {
    crm_rect rim = {stage.x - 2.5, stage.y - 2.5, stage.width + 5, stage.height + 5};
    carom_draw_box(drawing, rim.x, rim.y, rim.width, rim.height, 2 * BEZEL);
    carom_draw_stroke(drawing, BEZEL + 1, 0x070912);
    carom_draw_box(drawing, rim.x - BEZEL / 2.0, rim.y - BEZEL / 2.0, rim.width + BEZEL,
                   rim.height + BEZEL, 2.5 * BEZEL);
    carom_draw_stroke(drawing, 1.5, CAROM_COLOR_RULE);
}

static carom_status draw_stage(crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    crm_game *game = app->game;
    crm_rect stage = page->stage;
    bool framed = !game->endless || app->screen == CRM_SCREEN_MENU;
    bool still = app->awaiting_hold || app->screen == CRM_SCREEN_PAUSED ||
                 app->screen == CRM_SCREEN_OVERLAYS || app->screen == CRM_SCREEN_HELP;
    double scale = (page->turned ? stage.height : stage.width) / game->stage.x;
    game->turned = page->turned;
    game->device = app->device;
    game->least_text = CRM_LEAST_TEXT / scale;
    if (framed) {
        draw_wall(game, page, drawing);
    }
    carom_draw_save(drawing);
    if (framed) {
        carom_draw_box(drawing, stage.x, stage.y, stage.width, stage.height, 0);
        carom_draw_clip(drawing);
    }
    carom_draw_translate(drawing, stage.x, stage.y + (page->turned ? stage.height : 0));
    carom_draw_rotate(drawing, page->turned ? -CRM_TURN / 4 : 0);
    carom_draw_scale(drawing, scale);
    carom_draw_save(drawing);
    game->rules->draw(game, drawing, still ? 1 : app->tick_fraction);
    carom_draw_restore(drawing);
    carom_status status = crm_overlays_draw(&app->overlays, game, drawing, 1.5 / scale);
    carom_draw_restore(drawing);
    if (framed) {
        draw_bezel(stage, drawing);
    }
    return status;
}

/* It keeps within the page, whose width is `room`. */
static void draw_pill(carom_drawing *drawing, const char *text, carom_vec middle, double room,
                      double size, carom_color edge) {
    double width =
        fmin(carom_text_width(text, size, CAROM_TEXT_BOLD), room - 2 * (size + CRM_EDGE));
    double reach = width / 2 + size + CRM_EDGE;
    middle.x = crm_within(middle.x, reach, room - reach);
    crm_draw_card(drawing,
                  (crm_rect){middle.x - width / 2 - size, middle.y - 1.1 * size, width + 2 * size,
                             2.2 * size},
                  1.1 * size, carom_color_fade(CAROM_COLOR_GROUND, 0.86), edge);
    crm_draw_fitted(drawing, text, (carom_vec){middle.x, middle.y + 0.36 * size}, width, size,
                    CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, CAROM_COLOR_TEXT);
}

static void draw_banner(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    crm_rect stage = page->stage;
    double shown = app->awaiting_hold ? 1 : fmin((double)(app->banner_ticks + 1) / 8, 1);
    carom_draw_save(drawing);
    carom_draw_opacity(drawing, shown);
    draw_pill(
        drawing, app->awaiting_hold ? "Hold again to go on" : app->game->banner,
        (carom_vec){stage.x + stage.width / 2, stage.y + 0.42 * stage.height + 10 * (1 - shown)},
        page->width, page->compact ? 18 : 22, app->game->accent);
    carom_draw_restore(drawing);
}

static void draw_notice(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    carom_draw_save(drawing);
    carom_draw_opacity(drawing, app->notice_ticks / 15.0);
    carom_vec at = {page->stage.x + page->stage.width / 2, page->height - 70};
    if (page->compact) {
        at = (carom_vec){page->width / 2, page->height - (page->foot.height > 0 ? 88 : 24)};
    }
    draw_pill(drawing, app->notice, at, page->width, 14, CAROM_COLOR_RULE);
    carom_draw_restore(drawing);
}

static carom_status draw_screen(crm_app *app, carom_drawing *drawing) {
    crm_layout page = crm_layout_of(app);
    CRM_GAME_TRY(carom_drawing_begin(drawing, app->width, app->height, CAROM_COLOR_GROUND));
    carom_draw_scale(drawing, page.point);
    if (app->game) {
        CRM_GAME_TRY(draw_stage(app, &page, drawing));
    }
    if (app->screen == CRM_SCREEN_MENU || !app->game) {
        crm_draw_menu(app, &page, drawing);
    } else {
        crm_draw_panels(app, &page, drawing);
    }
    if (app->screen == CRM_SCREEN_PLAYING) {
        if (app->game && (app->awaiting_hold || app->game->banner[0])) {
            draw_banner(app, &page, drawing);
        }
    } else if (app->screen != CRM_SCREEN_MENU && app->screen != CRM_SCREEN_QUIT) {
        crm_draw_dialog(app, &page, drawing);
    }
    if (app->notice_ticks) {
        draw_notice(app, &page, drawing);
    }
    return carom_drawing_status(drawing);
}

carom_status crm_app_draw(crm_app *app, carom_drawing *drawing) {
    carom_status status = draw_screen(app, drawing);
    if (status) {
        snprintf(app->error, sizeof app->error, "cannot draw: %s", carom_status_text(status));
    }
    return status;
}
