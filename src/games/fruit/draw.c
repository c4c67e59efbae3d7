/* The fruit in the jar and in hand, the line, and what comes next. */
#include "games/fruit/orchard.h"

enum {
    SWELL_TICKS = 9,
    GLAD_TICKS = 50,
    BLINK_EVERY = 260,
    BLINK_TICKS = 8,
    DASH = 20,
    ALARM = 0xff5468
};

/* From 0 to 1 as `share` goes from 0 to 1, with a little overshoot. */
static double spring(double share) {
    const double left = 1 - crm_within(share, 0, 1);
    return 1 - left * left * (1 - 2.7 * (1 - left));
}

static crm_face face_of(const crm_jar *jar, const crm_fruit *fruit) {
    if (fruit->too_high || jar->game.over || crm_jar_sway(jar, (double)jar->tick + 0.5).x != 0) {
        return CRM_FACE_ALARMED;
    }
    if (jar->tick - fruit->merged < GLAD_TICKS) {
        return CRM_FACE_GLAD;
    }
    const bool blinks = (jar->tick + 97 * fruit->id) % BLINK_EVERY < BLINK_TICKS;
    return blinks ? CRM_FACE_BLINKING : CRM_FACE_CONTENT;
}

/* The largest first, so that their leaves hide no small ones. */
static void draw_heap(const crm_jar *jar, carom_drawing *drawing, double blend, double now) {
    for (int32_t variety = CRM_VARIETIES - 1; variety >= 0; variety--) {
        for (const crm_fruit *fruit = jar->fruit; fruit < jar->fruit + jar->fruit_count; fruit++) {
            if (fruit->variety != variety) {
                continue;
            }
            const carom_vec at = crm_between(fruit->before, fruit->at, blend);
            const double swollen = spring((now - (double)fruit->merged) / SWELL_TICKS);
            const double r = crm_varieties[variety].r * (0.75 + 0.25 * swollen);
            if (fruit->too_high) {
                carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, 1.5 * r + 30,
                                 carom_color_fade(ALARM, 0.7 + 0.3 * sin(0.3 * now)));
            }
            crm_draw_variety(drawing, variety, at, r,
                             fruit->angle_before + (fruit->angle - fruit->angle_before) * blend,
                             face_of(jar, fruit));
        }
    }
}

/* It reddens as the heap nears it, and fills while time runs out. */
static void draw_line(const crm_jar *jar, carom_drawing *drawing) {
    double top = CRM_JAR_FLOOR;
    for (const crm_fruit *fruit = jar->fruit; fruit < jar->fruit + jar->fruit_count; fruit++) {
        if (jar->tick - fruit->dropped > CRM_FALL_TICKS) {
            top = fmin(top, fruit->at.y - crm_varieties[fruit->variety].r);
        }
    }
    const double near = crm_within(1 - (top - CRM_JAR_LINE) / 110, 0, 1);
    for (int32_t x = CRM_JAR_LEFT + DASH / 4; x < CRM_JAR_RIGHT; x += DASH) {
        carom_draw_move(drawing, x, CRM_JAR_LINE);
        carom_draw_line(drawing, x + 0.5 * DASH, CRM_JAR_LINE);
    }
    carom_draw_stroke(drawing, 2.5,
                      carom_color_fade(carom_color_mix(0xffd9c2, ALARM, near), 0.4 + 0.6 * near));
    if (jar->overflow_ticks > 0) {
        const double half =
            0.5 * (CRM_JAR_RIGHT - CRM_JAR_LEFT) * jar->overflow_ticks / CRM_OVERFLOW_TICKS;
        carom_draw_move(drawing, 0.5 * CRM_ORCHARD_WIDTH - half, CRM_JAR_LINE);
        carom_draw_line(drawing, 0.5 * CRM_ORCHARD_WIDTH + half, CRM_JAR_LINE);
        carom_draw_stroke(drawing, 7, ALARM);
    }
}

/* It hangs from the bough by a thread, over dots down to where it would land. */
static void draw_hand(const crm_jar *jar, carom_drawing *drawing, double blend, double now) {
    const crm_variety *variety = &crm_varieties[jar->in_hand];
    const double x = jar->hand_x_before + (jar->hand_x - jar->hand_x_before) * blend;
    const double grown = spring(2 * (now - (double)jar->dropped) / CRM_RELOAD_TICKS - 1);
    const crm_fruit *touched = NULL;
    const carom_vec landing = crm_jar_landing(jar, x, &touched);
    const carom_color guide =
        carom_color_fade(carom_color_mix(variety->color, CRM_WHITE, 0.5), 0.55 * fmin(grown, 1));
    for (int32_t y = CRM_DROP_Y + (int32_t)variety->r + 12; y < landing.y - variety->r; y += 15) {
        carom_draw_round(drawing, CAROM_LOOK_DISC, x, y, 2, guide);
    }
    carom_draw_circle(drawing, landing.x, landing.y, variety->r - 1);
    carom_draw_stroke(drawing, 2, guide);
    const double stalk = CRM_DROP_Y - variety->r * grown;
    carom_draw_move(drawing, x, 30);
    carom_draw_line(drawing, x, stalk);
    carom_draw_stroke(drawing, 2, 0x5fae5a);
    crm_draw_leaf(drawing, (carom_vec){x, 78}, 20, -0.5, 0x5fc05a);
    crm_draw_leaf(drawing, (carom_vec){x, 68}, 17, 3.6, 0x5fc05a);
    carom_draw_round(drawing, CAROM_LOOK_GLOW, x, CRM_DROP_Y, (40 + 1.4 * variety->r) * grown,
                     carom_color_fade(variety->color, 0.35));
    crm_draw_variety(drawing, jar->in_hand, (carom_vec){x, CRM_DROP_Y}, variety->r * grown, 0,
                     CRM_FACE_CONTENT);
}

static void draw_next(const crm_jar *jar, carom_drawing *drawing) {
    const carom_vec at = {CRM_ORCHARD_WIDTH - 50, 50};
    const double size = crm_legible(&jar->game, 14);
    carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 40, carom_color_fade(0x0a1630, 0.85));
    crm_draw_variety(drawing, jar->next, at, 9 + 0.42 * crm_varieties[jar->next].r, 0,
                     CRM_FACE_CONTENT);
    carom_draw_round(drawing, CAROM_LOOK_BUBBLE, at.x, at.y, 41, 0xbfeaff);
    carom_draw_text(drawing, "NEXT", at.x, at.y + 47 + 0.73 * size, size,
                    CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, 0xcfe0f5);
}

/* All eleven in order along the table's edge, dim until they have been seen. */
static void draw_order(const crm_jar *jar, carom_drawing *drawing) {
    double x = 22;
    carom_draw_begin_layer(drawing);
    for (int32_t variety = 0; variety < CRM_VARIETIES; variety++) {
        const double r = 12 + 1.5 * variety;
        const carom_vec at = {x + r, CRM_ORCHARD_HEIGHT - 36};
        const bool seen = variety <= jar->largest || variety <= CRM_ORANGE;
        carom_draw_save(drawing);
        carom_draw_opacity(drawing, seen ? 1 : 0.3);
        crm_draw_variety(drawing, variety, at, r, 0, seen ? CRM_FACE_CONTENT : CRM_FACE_BLINKING);
        carom_draw_restore(drawing);
        x += 2 * r + 12.7;
    }
    carom_draw_end_layer(drawing);
}

static void draw_advice(const crm_game *game, carom_drawing *drawing) {
    const char *const lines[] = {game->device == CRM_DEVICE_TOUCH ? "Drag, and lift to drop"
                                 : game->device == CRM_DEVICE_PAD ? "Press A to drop"
                                                                  : "Click or press Space to drop",
                                 "Two of a kind grow into one"};
    const double size = crm_legible(game, 24);
    for (int32_t i = 0; i < 2; i++) {
        carom_draw_text(drawing, lines[i], 0.5 * CRM_ORCHARD_WIDTH, 420 + 1.5 * size * i, size,
                        CAROM_TEXT_CENTER | (i == 0 ? CAROM_TEXT_BOLD : 0),
                        carom_color_fade(CAROM_COLOR_TEXT, 0.85));
    }
}

void crm_fruit_draw(crm_game *game, carom_drawing *drawing, double blend) {
    const crm_jar *jar = (const crm_jar *)game;
    const double now = (double)jar->tick - 1 + blend;
    const carom_vec sway = crm_jar_sway(jar, now);
    crm_orchard_draw(drawing);
    draw_order(jar, drawing);
    draw_next(jar, drawing);
    carom_draw_translate(drawing, sway.x, sway.y);
    crm_jar_draw_back(drawing);
    if (!game->over) {
        draw_hand(jar, drawing, blend, now);
    }
    draw_heap(jar, drawing, game->over ? 1 : blend, now);
    draw_line(jar, drawing);
    crm_jar_draw_front(drawing);
    if (jar->drops == 0) {
        draw_advice(game, drawing);
    }
    crm_bursts_draw(&jar->bursts, drawing, now, crm_legible(game, 22), 0, game->stage.x);
}
