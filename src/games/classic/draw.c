#include "games/classic/classic.h"

#include <string.h>

enum {
    BACKGROUND = 0x141428,
    BUMPER = 0x64c8ff,
    BUMPER_LIT = 0xffff64,
    DOT_PITCH = 40
};

/* The velocity line is as long as this many frames of flight. */
#define VELOCITY_FRAMES 5.0

static void draw_table(const crm_game *game, carom_drawing *drawing) {
    const carom_vec size = game->stage;
    carom_draw_begin_layer(drawing);
    carom_draw_box(drawing, 0, 0, size.x, size.y, 0);
    carom_draw_fill(drawing, BACKGROUND);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, 0.5 * size.x, 0.5 * size.y, 420,
                     carom_color_fade(0x3050c0, 0.4));
    for (int32_t x = DOT_PITCH / 2; x < size.x; x += DOT_PITCH) {
        for (int32_t y = DOT_PITCH / 2; y < CRM_PADDLE_TOP; y += DOT_PITCH) {
            carom_draw_round(drawing, CAROM_LOOK_DISC, x, y, 1.1, carom_color_fade(BUMPER, 0.16));
        }
    }
    for (carom_id id = 0; id < CRM_CLASSIC_BUMPERS; id++) {
        const carom_fixture bumper = crm_fixture_of(game->world, id);
        for (int32_t ring = 1; ring <= 3; ring++) {
            carom_draw_circle(drawing, bumper.at.x, bumper.at.y, bumper.r + 13 * ring);
            carom_draw_stroke(drawing, 1.2, carom_color_fade(BUMPER, 0.24 / ring));
        }
    }
    carom_draw_box(drawing, 0, CRM_PADDLE_TOP, size.x, size.y - CRM_PADDLE_TOP, 0);
    carom_draw_linear(drawing, 0, CRM_PADDLE_TOP, 0, size.y);
    carom_draw_stop(drawing, 0, carom_color_fade(CAROM_COLOR_PINK, 0));
    carom_draw_stop(drawing, 1, carom_color_fade(CAROM_COLOR_PINK, 0.2));
    carom_draw_fill(drawing, CAROM_COLOR_PINK);
    for (int32_t pass = 0; pass < 2; pass++) {
        carom_draw_move(drawing, 0, size.y);
        carom_draw_line(drawing, 0, 0);
        carom_draw_line(drawing, size.x, 0);
        carom_draw_line(drawing, size.x, size.y);
        carom_draw_stroke(drawing, pass == 0 ? 14 : 4, carom_color_fade(BUMPER, 0.1 + 0.5 * pass));
    }
    carom_draw_end_layer(drawing);
}

static void draw_bumper(const crm_classic *classic, carom_drawing *drawing, carom_id id) {
    const carom_fixture bumper = crm_fixture_of(classic->game.world, id);
    const bool lit = classic->tick < classic->lit_until[id];
    const carom_color color = lit ? BUMPER_LIT : (carom_color)bumper.color;
    carom_draw_round(drawing, CAROM_LOOK_GLOW, bumper.at.x, bumper.at.y, (lit ? 5 : 3) * bumper.r,
                     carom_color_fade(color, lit ? 0.9 : 0.6));
    carom_draw_round(drawing, CAROM_LOOK_DISC, bumper.at.x, bumper.at.y, bumper.r, CRM_WHITE);
    carom_draw_round(drawing, CAROM_LOOK_BALL, bumper.at.x, bumper.at.y, bumper.r - 2, color);
}

static void draw_paddle(const crm_classic *classic, carom_drawing *drawing, double blend) {
    const carom_color color =
        (carom_color)crm_fixture_of(classic->game.world, CRM_CLASSIC_PADDLE).color;
    const double x =
        classic->paddle_x_before + blend * (classic->paddle_x - classic->paddle_x_before);
    const double left = x - 0.5 * CRM_PADDLE_WIDTH;
    for (int32_t i = -2; i <= 2; i++) {
        carom_draw_round(drawing, CAROM_LOOK_GLOW, x + 19 * i, CRM_PADDLE_TOP + 8, 40,
                         carom_color_fade(color, 0.35));
    }
    carom_draw_box(drawing, left, CRM_PADDLE_TOP, CRM_PADDLE_WIDTH, CRM_PADDLE_HEIGHT, 7.5);
    carom_draw_fill(drawing, color);
    carom_draw_box(drawing, left + 7, CRM_PADDLE_TOP + 2, CRM_PADDLE_WIDTH - 14, 3, 1.5);
    carom_draw_fill(drawing, carom_color_fade(CRM_WHITE, 0.45));
}

static void draw_ball(const crm_classic *classic, carom_drawing *drawing, double blend) {
    const carom_circle ball = crm_circle_of(classic->game.world, classic->game.followed);
    const carom_color color = (carom_color)ball.color;
    const carom_vec at = crm_trail_head(&classic->trail, blend);
    const carom_vec ahead = crm_plus(at, ball.v, VELOCITY_FRAMES);
    crm_trail_draw(&classic->trail, drawing, blend, ball.r, color);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, 3.5 * ball.r,
                     carom_color_fade(color, 0.6));
    carom_draw_round(drawing, CAROM_LOOK_BALL, at.x, at.y, ball.r, color);
    carom_draw_move(drawing, at.x, at.y);
    carom_draw_line(drawing, ahead.x, ahead.y);
    carom_draw_stroke(drawing, 2, carom_color_fade(CRM_WHITE, 0.5));
}

static void draw_text(const crm_game *game, carom_drawing *drawing) {
    char score[CRM_LABEL_SIZE] = "Score ";
    crm_write_number(score + strlen(score), sizeof score - strlen(score), game->score);
    const char *advice = game->device == CRM_DEVICE_TOUCH ? "Hold, and the paddle follows"
                         : game->device == CRM_DEVICE_PAD ? "Left and right move the paddle"
                                                          : "Left and right arrows move the paddle";
    const double size = crm_legible(game, 14);
    carom_draw_text(drawing, score, 22, 42, crm_legible(game, 24), CAROM_TEXT_BOLD,
                    CAROM_COLOR_TEXT);
    carom_draw_text(drawing, advice, 22, 52 + size, size, CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
}

void crm_classic_draw(crm_game *game, carom_drawing *drawing, double blend) {
    const crm_classic *classic = (const crm_classic *)game;
    draw_table(game, drawing);
    draw_text(game, drawing);
    for (carom_id id = 0; id < CRM_CLASSIC_BUMPERS; id++) {
        draw_bumper(classic, drawing, id);
    }
    draw_paddle(classic, drawing, blend);
    draw_ball(classic, drawing, blend);
    crm_bursts_draw(&classic->bursts, drawing, (double)classic->tick - 1 + blend,
                    crm_legible(game, 17), 0, game->stage.x);
}
