#include "games/kit/effects.h"

#include <stdio.h>
#include <string.h>

enum {
    SPARKS = 9,
    SPARK_TICKS = 22,
    FIGURE_TICKS = 50,
    MOST_GLOWS_A_TICK = 10
};

void crm_trail_extend(crm_ball_trail *trail, carom_vec at) {
    memmove(trail->points + 1, trail->points, (CRM_TRAIL_POINTS - 1) * sizeof at);
    trail->points[0] = at;
    trail->count += trail->count < CRM_TRAIL_POINTS;
}

carom_vec crm_trail_head(const crm_ball_trail *trail, double blend) {
    return crm_between(trail->points[trail->count > 1], trail->points[0], blend);
}

void crm_trail_draw(const crm_ball_trail *trail, carom_drawing *drawing, double blend, double r,
                    carom_color color) {
    carom_vec from = crm_trail_head(trail, blend);
    for (int32_t i = 1; i < trail->count; i++) {
        const carom_vec to = trail->points[i];
        /* Glows add up, so each is as bright as its share of the way: a ball at rest has none. */
        const double radii = crm_distance(from, to) / r;
        const int32_t glows = (int32_t)crm_within(ceil(2 * radii), 1, MOST_GLOWS_A_TICK);
        for (int32_t k = 0; k < glows && radii > 0.05; k++) {
            const double along = (double)k / glows;
            const double left = 1 - (i - 1 + along) / (CRM_TRAIL_POINTS - 1);
            const carom_vec at = crm_between(from, to, along);
            const double strength = fmin(radii / glows, 0.6) * left * left;
            carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, r * (0.9 + left),
                             carom_color_fade(color, 0.8 * strength));
        }
        from = to;
    }
}

void crm_bursts_add(crm_bursts *bursts, crm_burst burst) {
    bursts->items[bursts->next] = burst;
    bursts->next = (bursts->next + 1) % CRM_MAX_BURSTS;
}

static void draw_sparks(const crm_burst *burst, carom_drawing *drawing, double share) {
    const double left = 1 - share;
    const double spread = burst->reach * (1 - left * left * left);
    const carom_color bright = carom_color_mix(burst->color, CRM_WHITE, 0.5);
    carom_draw_circle(drawing, burst->at.x, burst->at.y, 0.75 * spread);
    carom_draw_stroke(drawing, 0.05 * burst->reach * left,
                      carom_color_fade(burst->color, 0.7 * left));
    uint64_t scatter = (uint64_t)burst->tick;
    for (int32_t i = 0; i < SPARKS; i++) {
        const double angle = CRM_TURN * (i + crm_chance(&scatter, 0, 0.8)) / SPARKS;
        const double way = spread * crm_chance(&scatter, 0.6, 1.2);
        carom_draw_round(drawing, CAROM_LOOK_DISC, burst->at.x + way * cos(angle),
                         burst->at.y + way * sin(angle), 0.045 * burst->reach * left, bright);
    }
}

static void draw_figure(const crm_burst *burst, carom_drawing *drawing, double share, double size,
                        double left, double right) {
    char text[CRM_LABEL_SIZE] = "+";
    crm_write_number(text + (burst->points > 0), sizeof text - 1, burst->points);
    const double half_width = 0.35 * fabs(size) * (double)(strlen(text) + 1);
    const double x = fmin(fmax(burst->at.x, left + half_width), right - half_width);
    const double y = burst->at.y - size * (1 + 2 * sqrt(share));
    const double opacity = fmin(1, 3 * (1 - share));
    const int32_t style = CAROM_TEXT_CENTER | CAROM_TEXT_BOLD;
    carom_draw_text(drawing, text, x, y + 0.08 * size, fabs(size), style,
                    carom_color_fade(CRM_BLACK, 0.7 * opacity));
    carom_draw_text(drawing, text, x, y, fabs(size), style,
                    carom_color_fade(carom_color_mix(burst->color, CRM_WHITE, 0.6), opacity));
}

void crm_bursts_draw(const crm_bursts *bursts, carom_drawing *drawing, double now, double text_size,
                     double left, double right) {
    for (int32_t i = 0; i < CRM_MAX_BURSTS; i++) {
        const crm_burst *burst = &bursts->items[i];
        const double age = fmax(0, now - (double)burst->tick);
        if (burst->reach > 0 && age < SPARK_TICKS) {
            draw_sparks(burst, drawing, age / SPARK_TICKS);
        }
        if (burst->points != 0 && age < FIGURE_TICKS) {
            draw_figure(burst, drawing, age / FIGURE_TICKS, text_size, left, right);
        }
    }
}

void crm_write_number(char *text, size_t size, int64_t number) {
    if (number > -1000 && number < 1000) {
        (void)snprintf(text, size, "%d", (int)number);
        return;
    }
    crm_write_number(text, size, number / 1000);
    const size_t used = strlen(text);
    const int group = (int)(number % 1000);
    (void)snprintf(text + used, size - used, ",%03d", group < 0 ? -group : group);
}
