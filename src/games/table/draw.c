/* A frame of a table: the playfield, which is one unchanging layer, then all that shines or moves,
 * then the display. */
#include "games/table/paint.h"

enum {
    FLASH_TICKS = 14,
    BLINK_TICKS = 30,
    SHAKE_TICKS = 10,
    WAVE_TICKS = 36,
    DISPLAY_INK = 0x05060f
};

static void enter_world(const crm_table *table, carom_drawing *drawing) {
    carom_draw_save(drawing);
    carom_draw_translate(drawing, table->game.origin.x, table->game.origin.y);
    if (table->game.y_up) {
        carom_draw_flip(drawing);
    }
}

static bool moves(const carom_fixture *fixture) {
    return fixture->motion != NULL && fixture->motion->type != CAROM_MOTION_NONE;
}

static void draw_playfield(const crm_table *table, carom_drawing *drawing) {
    const crm_art *art = &table->book.art;
    carom_draw_begin_layer(drawing);
    carom_draw_box(drawing, 0, 0, table->game.stage.x, table->game.stage.y, 0);
    carom_draw_linear(drawing, 0, 0, 0, table->field.y);
    carom_draw_stop(drawing, 0, (carom_color)art->background[0]);
    carom_draw_stop(drawing, 1, (carom_color)art->background[1]);
    carom_draw_fill(drawing, CRM_BLACK);
    enter_world(table, drawing);
    for (int32_t i = 0; i < art->ornament_count; i++) {
        crm_paint_ornament(table, drawing, &art->ornaments[i]);
    }
    for (int32_t i = 0; i < table->book.lamp_count; i++) {
        crm_paint_lamp(table, drawing, &table->book.lamps[i], 0);
    }
    for (int32_t coat = 0; coat < CRM_COATS; coat++) {
        for (int32_t id = 0; id < table->part_count; id++) {
            const carom_fixture fixture = crm_fixture_of(table->game.world, id);
            if (!table->parts[id].switched && !moves(&fixture) && fixture.enabled) {
                crm_paint_coat(table, drawing, &fixture, coat);
            }
        }
    }
    carom_draw_restore(drawing);
    carom_draw_end_layer(drawing);
}

/* A wave of light that runs up the table. It is at the foot at 0 and at the head at 1. */
static double wave_at(const crm_table *table, const crm_lamp *lamp, double share) {
    const double height =
        1 - (table->game.origin.y + crm_downwards(table) * lamp->at.y) / table->field.y;
    return 1 - 6 * fabs(share - height);
}

static void draw_lamps(const crm_table *table, carom_drawing *drawing, double now) {
    const double blink = crm_within(0.6 + cos(CRM_TURN * now / BLINK_TICKS), 0, 1);
    for (int32_t i = 0; i < table->book.lamp_count; i++) {
        const crm_lamp *lamp = &table->book.lamps[i];
        const bool on = crm_formula_value(lamp->on, table->values, 0) != 0 ||
                        (lamp->variable != CAROM_NONE && table->values[lamp->variable] != 0);
        double light = on ? 1 : (crm_formula_value(lamp->blink, table->values, 0) != 0) * blink;
        if (table->game.over) {
            light = wave_at(table, lamp, fmod(now / (3 * WAVE_TICKS), 1.2));
        }
        light = fmax(light, wave_at(table, lamp, (now - (double)table->cheered) / WAVE_TICKS));
        if (light > 0 && (table->game.over || table->values[CRM_VARIABLE_TILTED] == 0)) {
            crm_paint_lamp(table, drawing, lamp, light);
        }
    }
}

static void draw_changing_parts(const crm_table *table, carom_drawing *drawing, double now) {
    for (int32_t id = 0; id < table->part_count; id++) {
        const crm_table_part *part = &table->parts[id];
        if (part->group == CAROM_NONE) {
            continue;
        }
        const double flash = 1 - (now - (double)table->parts[part->group].struck) / FLASH_TICKS;
        if (!part->switched && flash <= 0) {
            continue;
        }
        const carom_fixture fixture = crm_fixture_of(table->game.world, id);
        if (part->switched && !moves(&fixture)) {
            const bool up = crm_state_of(table->game.world, id).enabled;
            (up ? crm_paint_fixture : crm_paint_slot)(table, drawing, &fixture);
        }
        if (flash > 0 && fixture.color != CAROM_NONE && !moves(&fixture)) {
            crm_paint_flash(table, drawing, &fixture, fmin(flash, 1));
        }
    }
}

static void draw_mover(const crm_table *table, carom_drawing *drawing, const crm_table_mover *mover,
                       double blend) {
    const carom_fixture fixture = crm_fixture_of(table->game.world, mover->id);
    const carom_fixture_state now = crm_state_of(table->game.world, mover->id);
    if (!now.enabled) {
        return;
    }
    const carom_vec offset = crm_between(mover->before.offset, now.offset, blend);
    if (mover->control == CRM_CONTROL_LAUNCH) {
        crm_paint_spring(table, drawing, &fixture, offset);
    }
    carom_draw_save(drawing);
    carom_draw_translate(drawing, offset.x + now.pivot.x, offset.y + now.pivot.y);
    carom_draw_rotate(drawing, mover->before.angle + blend * (now.angle - mover->before.angle));
    carom_draw_translate(drawing, -now.pivot.x, -now.pivot.y);

    crm_paint_fixture(table, drawing, &fixture);
    carom_draw_restore(drawing);
}

static void draw_ball(const crm_table *table, carom_drawing *drawing, carom_vec at, double r,
                      int32_t color) {
    carom_draw_round(drawing, CAROM_LOOK_SHADOW, at.x + 0.25 * r,
                     at.y + 0.4 * r * crm_downwards(table), 1.5 * r,
                     carom_color_fade(CRM_BLACK, 0.6));
    carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, 2.4 * r,
                     carom_color_fade(CRM_WHITE, 0.3));
    carom_draw_round(drawing, CAROM_LOOK_STEEL, at.x, at.y, r,
                     color == CAROM_DEFAULT_COLOR ? CRM_WHITE : (carom_color)color);
}

static void draw_balls(const crm_table *table, carom_drawing *drawing, double blend) {
    for (int32_t i = 0; i < table->book.outlet_count; i++) {
        if (table->book.outlets[i].shown && table->queues[i].waiting > 0) {
            draw_ball(table, drawing, table->book.outlets[i].at, 0.9 * table->book.ball_r,
                      CAROM_DEFAULT_COLOR);
        }
    }
    for (int32_t i = 0; i < table->ball_count; i++) {
        const crm_table_ball *ball = &table->balls[i];
        crm_trail_draw(&ball->trail, drawing, blend, ball->r, table->game.accent);
        draw_ball(table, drawing, crm_trail_head(&ball->trail, blend), ball->r, ball->color);
    }
}

static void draw_display(const crm_table *table, carom_drawing *drawing, double now) {
    const double width = table->game.stage.x;
    const double height = table->game.stage.y - table->field.y;
    const double middle = table->field.y + 0.5 * height;
    const double age = fmax(0, now - (double)table->said_at);
    const bool fresh = table->tick - table->said_at < CRM_MESSAGE_TICKS;
    const char *text = table->game.caption;
    const carom_color accent = table->game.accent;
    const double flash = fresh ? fmax(0, 1 - age / FLASH_TICKS) : 0;

    carom_draw_box(drawing, 0, table->field.y, width, height, 0);
    carom_draw_fill(drawing, carom_color_mix(DISPLAY_INK, accent, fresh ? 0.1 + 0.5 * flash : 0));
    carom_draw_box(drawing, 0, table->field.y, width, 0.03 * height, 0);
    carom_draw_fill(drawing, carom_color_fade(accent, 0.7));
    const int32_t style = CAROM_TEXT_CENTER | CAROM_TEXT_BOLD | (fresh ? CAROM_TEXT_SPACED : 0);
    const double size =
        fmin(fmin(crm_legible(&table->game, (fresh ? 0.46 : 0.36) * height), 0.65 * height),
             0.9 * width / fmax(1, carom_text_width(text, 1, style)));
    carom_draw_text(drawing, text, 0.5 * width, middle + 0.365 * size, size, style,
                    fresh ? carom_color_mix(accent, CRM_WHITE, 0.3 + 0.7 * flash) : accent);
}

void crm_table_draw(crm_game *game, carom_drawing *drawing, double blend) {
    const crm_table *table = (const crm_table *)game;
    const double now = (double)table->tick - 1 + blend;
    const double shake = fmax(0, 1 - fabs(now - (double)table->nudged) / SHAKE_TICKS);
    draw_playfield(table, drawing);
    enter_world(table, drawing);
    draw_lamps(table, drawing, now);
    draw_changing_parts(table, drawing, now);
    for (int32_t i = 0; i < table->mover_count; i++) {
        draw_mover(table, drawing, &table->movers[i], blend);
    }
    crm_bursts_draw(&table->bursts, drawing, now,
                    crm_legible(game, 1.15 * table->book.ball_r) * crm_downwards(table),
                    -table->game.origin.x, table->game.stage.x - table->game.origin.x);
    draw_balls(table, drawing, blend);
    carom_draw_restore(drawing);
    if (shake > 0) {
        /* The side that was knocked lights up. */
        const double x = table->field.x * (0.5 - 0.7 * table->nudge.x);
        carom_draw_round(drawing, CAROM_LOOK_GLOW, x, table->field.y * 0.85, 0.6 * table->field.x,
                         carom_color_fade(CAROM_COLOR_PINK, 0.6 * shake));
    }
    draw_display(table, drawing, now);
}
