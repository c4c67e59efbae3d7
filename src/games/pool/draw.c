/* The balls, the cue, the preview and the tray's controls. */
#include "games/pool/furniture.h"
#include "games/pool/pool.h"

#include <stdio.h>

enum {
    SINK_TICKS = 16,
    FOLLOW_THROUGH_TICKS = 30,
    CUE_LENGTH = 1450,
    LONGEST_PULL = 300,
    WARNING = 0xff6b6b
};

/* The preview's, until the cue is drawn back. */
#define USUAL_POWER 0.4

static double upright_of(const crm_game *game) {
    return game->turned ? CRM_TURN / 4 : 0;
}

/* Moves the origin to `at`, and makes the unit `r`, until a restore. */
static void enter(carom_drawing *drawing, carom_vec at, double r) {
    carom_draw_save(drawing);
    carom_draw_translate(drawing, at.x, at.y);
    carom_draw_scale(drawing, r);
}

static void draw_balls(const crm_pool *pool, carom_drawing *drawing, double blend, double now) {
    const double upright = upright_of(&pool->game);
    const carom_vec shadow = pool->game.turned ? (carom_vec){-10, 7} : (carom_vec){7, 10};
    for (const crm_pool_ball *ball = pool->balls; ball < pool->balls + CRM_POOL_BALLS; ball++) {
        const carom_vec at = crm_plus(crm_between(ball->before, ball->at, blend), shadow, 1);
        if (ball->potted == 0) {
            carom_draw_round(drawing, CAROM_LOOK_SHADOW, at.x, at.y, 1.4 * CRM_BALL_R,
                             carom_color_fade(0x01100e, 0.6));
        }
    }
    for (int32_t number = 0; number < CRM_POOL_BALLS; number++) {
        const crm_pool_ball *ball = &pool->balls[number];
        const double sunk = ball->potted == 0 ? 0 : (now + 1 - (double)ball->potted) / SINK_TICKS;
        if (sunk < 1) {
            const carom_vec at = crm_between(ball->before, ball->at, blend);
            enter(drawing, crm_between(at, ball->pocket, fmin(2.5 * sunk, 1)),
                  CRM_BALL_R * (1 - 0.3 * sunk));
            crm_ball_draw(ball, number, drawing, upright);
            carom_draw_round(drawing, CAROM_LOOK_DISC, 0, 0, sunk > 0 ? 1.05 : 0,
                             carom_color_fade(0x010203, sunk));
            carom_draw_restore(drawing);
        } else if (number > 0) {
            crm_pool_ball shown;
            crm_ball_put(&shown, crm_tray_place(number));
            enter(drawing, shown.at, 42 * fmin(sunk - 1, 1));
            carom_draw_rotate(drawing, upright);
            crm_ball_draw(&shown, number, drawing, 0);
            carom_draw_restore(drawing);
        }
    }
}

/* Rings round the player's own balls, which fade as the turn goes on but never quite go. */
static void mark_balls_on(const crm_pool *pool, carom_drawing *drawing, double now, double line) {
    const double fresh = crm_within(1 - (now - (double)pool->ruled_tick) / 90, 0, 1);
    const crm_ball_set on = pool->state.groups[0] == 0 ? 0 : crm_balls_on(&pool->state);
    for (int32_t number = 1; number < CRM_POOL_BALLS; number++) {
        if ((on >> number & 1) != 0) {
            const carom_vec at = pool->balls[number].at;
            carom_draw_circle(drawing, at.x, at.y, CRM_BALL_R + 12 + 14 * fresh * fresh);
            carom_draw_stroke(drawing, line, carom_color_fade(0xd6fff0, 0.25 + 0.6 * fresh));
        }
    }
}

/* It fades along its length, by `fading` of its opacity. */
static void draw_path(const crm_preview_path *path, carom_drawing *drawing, double line,
                      carom_color color, double fading) {
    double gone = 0;
    for (int32_t i = 0; i < path->count; i++) {
        carom_draw_line(drawing, path->points[i].x, path->points[i].y);
        gone += i == 0 ? 0 : crm_distance(path->points[i - 1], path->points[i]);
    }
    const carom_vec from = path->points[0], to = path->points[path->count - (path->count > 0)];
    if (fading > 0 && crm_distance(from, to) > 0.5 * gone) {
        carom_draw_linear(drawing, from.x, from.y, to.x, to.y);
        carom_draw_stop(drawing, 0.4, color);
        carom_draw_stop(drawing, 1, carom_color_fade(color, 1 - fading));
    }
    carom_draw_stroke(drawing, line, color);
    if (path->potted) {
        carom_draw_round(drawing, CAROM_LOOK_GLOW, to.x, to.y, 110, color);
    }
}

static void draw_preview(crm_pool *pool, carom_drawing *drawing, double line) {
    const crm_preview *preview = &pool->preview;
    crm_stroke stroke = pool->cue.stroke;
    stroke.power = stroke.power > 0 ? stroke.power : USUAL_POWER;
    if (crm_preview_update(&pool->preview, &pool->table, stroke) != CAROM_OK) {
        return;
    }
    const bool fair = pool->state.breaking || (crm_balls_on(&pool->state) >> preview->struck & 1);
    const carom_color white = carom_color_fade(CRM_WHITE, 0.8);
    draw_path(&preview->approach, drawing, line, preview->approach.potted ? WARNING : white, 0);
    if (preview->struck == 0) {
        return;
    }
    const carom_vec ghost = preview->cue.points[0];
    draw_path(&preview->cue, drawing, line, preview->cue.potted ? WARNING : 0xa8e6ff, 0.8);
    draw_path(&preview->object, drawing, 1.4 * line, fair ? CAROM_COLOR_GOLD : WARNING, 0.8);
    carom_draw_round(drawing, CAROM_LOOK_DISC, ghost.x, ghost.y, CRM_BALL_R,
                     carom_color_fade(fair ? CRM_WHITE : WARNING, fair ? 0.18 : 0.5));
    carom_draw_circle(drawing, ghost.x, ghost.y, CRM_BALL_R - 0.5 * line);
    carom_draw_stroke(drawing, line, fair ? white : WARNING);
}

static void trace_taper(carom_drawing *drawing, double from, double to) {
    const double near = 7 + 9 * from / CUE_LENGTH, far = 7 + 9 * to / CUE_LENGTH;
    carom_draw_move(drawing, -from, -near);
    carom_draw_line(drawing, -to, -far);
    carom_draw_line(drawing, -to, far);
    carom_draw_line(drawing, -from, near);
}

/* Its tip is `gap` behind the centre of a ball at `at`. */
static void draw_stick(carom_drawing *drawing, carom_vec at, crm_stroke stroke, double gap,
                       double opacity) {
    static const struct {
        double end;
        carom_color color;
    } parts[] = {{9, 0x4f9de0},    {34, 0xfaf5e6},   {740, 0xe9c58d},
                 {756, 0xd9b56b},  {1010, 0x7a2a22}, {1022, 0xfaf5e6},
                 {1330, 0x1b1b26}, {1342, 0xd9b56b}, {CUE_LENGTH, 0x7a2a22}};
    enter(drawing, at, 1);
    carom_draw_opacity(drawing, opacity);
    carom_draw_rotate(drawing, atan2(stroke.aim.y, stroke.aim.x));
    carom_draw_translate(drawing, -gap, 0.5 * CRM_BALL_R * stroke.tip.x);
    carom_draw_capsule(drawing, -10, 10 * stroke.aim.x, 7, -CUE_LENGTH, 70 * stroke.aim.x, 18);
    carom_draw_fill(drawing, carom_color_fade(CRM_BLACK, 0.22));
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        trace_taper(drawing, i == 0 ? 0 : parts[i - 1].end, parts[i].end);
        carom_draw_linear(drawing, 0, -14, 0, 14);
        carom_draw_stop(drawing, 0, carom_color_mix(parts[i].color, CRM_BLACK, 0.35));
        carom_draw_stop(drawing, 0.45, carom_color_mix(parts[i].color, CRM_WHITE, 0.22));
        carom_draw_stop(drawing, 1, carom_color_mix(parts[i].color, CRM_BLACK, 0.45));
        carom_draw_fill(drawing, parts[i].color);
    }
    carom_draw_restore(drawing);
}

static void draw_cue(const crm_pool *pool, carom_drawing *drawing, carom_vec ball, double now) {
    const double since = now + 1 - (double)pool->struck_tick;
    if (pool->rolling && since < FOLLOW_THROUGH_TICKS) {
        draw_stick(drawing, pool->struck_at, pool->struck_with,
                   CRM_BALL_R - fmin(since - 1, 4) * 30 * pool->struck_with.power,
                   fmin(2 - 2 * since / FOLLOW_THROUGH_TICKS, 1));
    } else if (!pool->rolling && !pool->game.over) {
        draw_stick(
            drawing, ball, pool->cue.stroke,
            CRM_BALL_R + 16 + LONGEST_PULL * pool->cue.stroke.power,
            crm_within((now - (double)pool->ruled_tick) / 15, 0, pool->cue.placing ? 0.35 : 1));
    }
}

/* An arrowhead at `at` that points along `way`, which is as long as it is to be. */
static void trace_chevron(carom_drawing *drawing, carom_vec at, carom_vec way) {
    carom_draw_move(drawing, at.x - way.x - way.y, at.y - way.y + way.x);
    carom_draw_line(drawing, at.x, at.y);
    carom_draw_line(drawing, at.x - way.x + way.y, at.y - way.y - way.x);
}

static void mark_ball_in_hand(carom_drawing *drawing, carom_vec at, double now, double line) {
    carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, CRM_GRAB_R + 30,
                     carom_color_fade(CRM_WHITE, 0.3));
    for (int32_t i = 0; i < 4; i++) {
        const carom_vec way = {i % 2 == 0 ? 13 : -13, i < 2 ? 13 : -13};
        trace_chevron(drawing, crm_plus(at, way, 4.8 + 0.3 * sin(0.1 * now)), way);
    }
    carom_draw_stroke(drawing, 1.6 * line, carom_color_fade(CRM_WHITE, 0.85));
}

static void draw_tip_dial(const crm_pool *pool, carom_drawing *drawing) {
    const carom_vec tip = (pool->rolling ? pool->struck_with : pool->cue.stroke).tip;
    const double reach = (double)CRM_TIP_REACH / CRM_TIP_DIAL_R;
    enter(drawing, (carom_vec){CRM_TIP_DIAL_X, CRM_TRAY_Y}, CRM_TIP_DIAL_R);
    carom_draw_rotate(drawing, upright_of(&pool->game));
    carom_draw_round(drawing, CAROM_LOOK_DISC, 0, 0, 1, crm_ball_color(0));
    carom_draw_circle(drawing, 0, 0, reach);
    carom_draw_move(drawing, -reach, 0);
    carom_draw_line(drawing, reach, 0);
    carom_draw_move(drawing, 0, -reach);
    carom_draw_line(drawing, 0, reach);
    carom_draw_stroke(drawing, 0.025, carom_color_fade(CRM_BLACK, 0.18));
    crm_ball_draw_light(drawing, 0);
    carom_draw_round(drawing, CAROM_LOOK_DISC, reach * tip.x, -reach * tip.y, 0.19, 0xd8343a);
    carom_draw_restore(drawing);
}

static void draw_slider(const crm_pool *pool, carom_drawing *drawing, bool usable) {
    const crm_game *game = &pool->game;
    const double power = pool->cue.stroke.power, y = CRM_TRAY_Y;
    const double x = CRM_SLIDER_START + (CRM_SLIDER_END - CRM_SLIDER_START) * power;
    if (power > 0) {
        carom_draw_capsule(drawing, x, y, CRM_SLIDER_R, CRM_SLIDER_START, y, CRM_SLIDER_R);
        carom_draw_linear(drawing, CRM_SLIDER_START, 0, CRM_SLIDER_END, 0);
        carom_draw_stop(drawing, 0, 0x1f9c80);
        carom_draw_stop(drawing, 0.55, CAROM_COLOR_GOLD);
        carom_draw_stop(drawing, 1, 0xff4d4d);
        carom_draw_fill(drawing, CRM_BLACK);
    } else if (!game->turned) {
        const double room = CRM_SLIDER_START - CRM_SLIDER_END - 70;
        const double size =
            fmin(crm_legible(game, 52), room / carom_text_width(game->caption, 1, CAROM_TEXT_BOLD));
        carom_draw_text(drawing, game->caption, CRM_SLIDER_END - 40 + 0.5 * room, y + 0.365 * size,
                        size, CAROM_TEXT_CENTER | CAROM_TEXT_BOLD,
                        usable ? 0xc5cdee : CAROM_COLOR_MUTED);
    } else {
        for (int32_t i = 1; i <= 7; i++) {
            trace_chevron(drawing, (carom_vec){CRM_SLIDER_START - 60 - 165 * i, y},
                          (carom_vec){-34, 0});
            carom_draw_stroke(drawing, 12, carom_color_fade(CAROM_COLOR_MUTED, 0.8 - 0.1 * i));
        }
    }
    carom_draw_round(drawing, CAROM_LOOK_DISC, x, y, CRM_SLIDER_R,
                     power > 0 ? CAROM_COLOR_TEXT : (usable ? game->accent : CAROM_COLOR_RULE));
    enter(drawing, (carom_vec){x, y}, 1);
    if (power > 0) {
        char text[CRM_LABEL_SIZE];
        crm_write_number(text, sizeof text, (int64_t)round(100 * power));
        carom_draw_rotate(drawing, upright_of(game));
        carom_draw_text(drawing, text, 0, 29, 80, CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, 0x0a0e1c);
    } else {
        trace_chevron(drawing, (carom_vec){-40, 0}, (carom_vec){-30, 0});
        trace_chevron(drawing, (carom_vec){4, 0}, (carom_vec){-30, 0});
        carom_draw_stroke(drawing, 13, 0x0a0e1c);
    }
    carom_draw_restore(drawing);
}

static void draw_points(const crm_pool *pool, carom_drawing *drawing, double now) {
    const crm_game *game = &pool->game;
    crm_bursts bursts = pool->bursts;
    for (crm_burst *burst = bursts.items; game->turned && burst < bursts.items + CRM_MAX_BURSTS;
         burst++) {
        burst->at = (carom_vec){burst->at.y, -burst->at.x};
    }
    carom_draw_rotate(drawing, upright_of(game));
    crm_bursts_draw(&bursts, drawing, now, crm_legible(game, 64), 0,
                    game->turned ? CRM_CLOTH_WIDTH : CRM_CLOTH_LENGTH);
}

void crm_pool_draw(crm_game *game, carom_drawing *drawing, double blend) {
    crm_pool *pool = (crm_pool *)game;
    const double now = (double)pool->tick - 1 + blend;
    const double line = fmax(4.5, 0.1 * game->least_text);
    const bool usable = !pool->rolling && !game->over && !crm_is_computers_turn(pool);
    const carom_vec ball = crm_between(pool->balls[0].before, pool->balls[0].at, blend);
    carom_draw_translate(drawing, game->origin.x, game->origin.y);
    crm_draw_furniture(drawing, pool->table.world);
    if (usable) {
        mark_balls_on(pool, drawing, now, line);
        draw_preview(pool, drawing, line);
    }
    if (usable && pool->state.in_hand && pool->cue.stroke.power == 0) {
        mark_ball_in_hand(drawing, ball, now, line);
    }
    draw_balls(pool, drawing, blend, now);
    draw_cue(pool, drawing, ball, now);
    draw_tip_dial(pool, drawing);
    draw_slider(pool, drawing, usable);
    draw_points(pool, drawing, now);
}
