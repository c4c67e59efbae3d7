#include "games/pool/ball.h"
#include "games/kit/effects.h"

enum {
    IVORY = 0xfaf5e6,
    CAP_POINTS = 20
};

void crm_ball_put(crm_pool_ball *ball, carom_vec at) {
    *ball = (crm_pool_ball){.at = at, .before = at, .face = {0, 0, 1}, .pole = {0, -1, 0}};
}

static crm_ball_axis turn(crm_ball_axis axis, const carom_circle *circle) {
    const carom_vec way = crm_direction(circle->roll);
    const double rolled = crm_length(circle->roll) / circle->r / CRM_TICKS_A_SECOND;
    const double spun = circle->spin / CRM_TICKS_A_SECOND;
    const double along = axis.x * way.x + axis.y * way.y;
    const carom_vec flat = crm_plus((carom_vec){axis.x, axis.y}, way,
                                    along * (cos(rolled) - 1) + axis.z * sin(rolled));
    return (crm_ball_axis){flat.x * cos(spun) - flat.y * sin(spun),
                           flat.x * sin(spun) + flat.y * cos(spun),
                           axis.z * cos(rolled) - along * sin(rolled)};
}

void crm_ball_follow(crm_pool_ball *ball, const carom_circle *circle) {
    ball->at = circle->at;
    ball->face = turn(ball->face, circle);
    ball->pole = turn(ball->pole, circle);
}

carom_color crm_ball_color(int32_t number) {
    static const carom_color colors[] = {0x17171f, 0xffc21a, 0x1f62e6, 0xe6302c,
                                         0x7b3fd0, 0xff7d1a, 0x12a150, 0x9a2233};
    return number == 0 ? IVORY : colors[number % 8];
}

/* What can be seen of the two caps, at the ends of an axis, that have this radius. */
static void draw_caps(carom_drawing *drawing, crm_ball_axis axis, double r, carom_color color) {
    const double height = sqrt(1 - r * r), lean = hypot(axis.x, axis.y);
    for (int32_t end = -1; end <= 1; end += 2) {
        const double z = end * axis.z;
        if (z * height + lean * r <= 0) {
            continue;
        }
        const carom_vec out =
            lean > 0 ? (carom_vec){end * axis.x / lean, end * axis.y / lean} : (carom_vec){1, 0};
        for (int32_t i = 0; i < CAP_POINTS; i++) {
            const double angle = CRM_TURN * i / CAP_POINTS;
            carom_vec at = crm_plus((carom_vec){-out.y * r * sin(angle), out.x * r * sin(angle)},
                                    out, lean * height + z * r * cos(angle));
            /* Where the edge goes round the back, the ball's outline takes its place. */
            at = z * height - lean * r * cos(angle) < 0 ? crm_direction(at) : at;
            carom_draw_line(drawing, at.x, at.y);
        }
        carom_draw_fill(drawing, color);
    }
}

static void draw_number(const crm_pool_ball *ball, int32_t number, carom_drawing *drawing) {
    const double near = ball->face.z < 0 ? -1 : 1, facing = fabs(ball->face.z);
    const double size = (number < 10 ? 0.8 : 0.66) * facing;
    if (facing < 0.55 || size < 4 * carom_draw_pixel(drawing)) {
        return;
    }
    char text[CRM_LABEL_SIZE];
    crm_write_number(text, sizeof text, number);
    carom_draw_save(drawing);
    carom_draw_translate(drawing, 0.88 * near * ball->face.x, 0.88 * near * ball->face.y);
    carom_draw_rotate(drawing, atan2(ball->pole.x, -ball->pole.y));
    carom_draw_text(drawing, text, 0, 0.365 * size, size, CAROM_TEXT_CENTER | CAROM_TEXT_BOLD,
                    carom_color_fade(0x14141c, 4 * (facing - 0.55)));
    carom_draw_restore(drawing);
}

void crm_ball_draw_light(carom_drawing *drawing, double upright) {
    carom_draw_rotate(drawing, upright);
    carom_draw_circle(drawing, 0, 0, 1);
    carom_draw_radial(drawing, -0.35, -0.42, 0, -0.1, -0.12, 1.16);
    carom_draw_stop(drawing, 0, carom_color_fade(CRM_WHITE, 0.3));
    carom_draw_stop(drawing, 0.4, carom_color_fade(CRM_WHITE, 0));
    carom_draw_stop(drawing, 0.55, carom_color_fade(0x02100c, 0));
    carom_draw_stop(drawing, 1, carom_color_fade(0x02100c, 0.62));
    carom_draw_fill(drawing, CRM_BLACK);
    carom_draw_round(drawing, CAROM_LOOK_SHADOW, -0.42, -0.5, 0.22,
                     carom_color_fade(CRM_WHITE, 0.9));
    carom_draw_rotate(drawing, -upright);
}

void crm_ball_draw(const crm_pool_ball *ball, int32_t number, carom_drawing *drawing,
                   double upright) {
    carom_draw_circle(drawing, 0, 0, 1);
    carom_draw_fill(drawing, crm_ball_color(number));
    if (number == 0) {
        draw_caps(drawing, ball->face, 0.17, 0xd8343a);
        draw_caps(drawing, ball->pole, 0.17, 0xd8343a);
    } else {
        if (number > 8) {
            draw_caps(drawing, ball->pole, 0.74, IVORY);
        }
        draw_caps(drawing, ball->face, 0.47, IVORY);
        draw_number(ball, number, drawing);
    }
    crm_ball_draw_light(drawing, upright);
}
