#include "draw/outline.h"
#include "base/sized.h"
#include <carom/draw_world.h>

enum {
    STRETCHES_A_TURN = 16,
    BOX_SAMPLES = 8 /* in a stretch that is curved */
};

/* Discs, arcs and ellipses, as one. */
typedef struct oval {
    vec radii, turn;
    double from, sweep;
} oval;

static bool is_oval(const carom_fixture *fixture) {
    return fixture->shape == CAROM_SHAPE_DISC || fixture->shape == CAROM_SHAPE_ARC ||
           fixture->shape == CAROM_SHAPE_ELLIPSE;
}

static oval oval_of(const carom_fixture *fixture) {
    double sweep = fabs(fixture->angle_to - fixture->angle_from);
    bool whole = fixture->shape == CAROM_SHAPE_DISC || sweep == 0 || sweep > 2 * CRM_PI - 1e-9;
    oval shape = {{fixture->r, fixture->r},
                  {1, 0},
                  lesser(fixture->angle_from, fixture->angle_to),
                  whole ? 2 * CRM_PI : sweep};
    if (fixture->shape == CAROM_SHAPE_ELLIPSE) {
        shape.radii = fixture->radii;
        shape.turn = (vec){cos(fixture->rotation), sin(fixture->rotation)};
    }
    return shape;
}

static vec stretched(const oval *shape, vec on_circle) {
    return vec_turn((vec){shape->radii.x * on_circle.x, shape->radii.y * on_circle.y}, shape->turn);
}

int32_t crm_outline_stretches(const carom_fixture *fixture) {
    if (is_oval(fixture)) {
        return (int32_t)ceil(oval_of(fixture).sweep / (2 * CRM_PI) * STRETCHES_A_TURN);
    }
    if (fixture->shape == CAROM_SHAPE_SEGMENT) {
        return 1;
    }
    return (fixture->point_count - 1) / (fixture->shape == CAROM_SHAPE_CURVE ? 3 : 1) +
           (fixture->closed != 0);
}

static vec between(vec a, vec b, double share) {
    return vec_step(a, vec_sub(b, a), share);
}

/* A stretch as a cubic Bezier. Returns whether it is curved. */
static bool control_points(const carom_fixture *fixture, int32_t stretch, vec points[4]) {
    if (is_oval(fixture)) {
        oval shape = oval_of(fixture);
        double step = shape.sweep / crm_outline_stretches(fixture),
               handle = 4.0 / 3 * tan(step / 4);
        for (int end = 0; end < 2; end++) {
            double angle = shape.from + step * (stretch + end);
            vec out = {cos(angle), sin(angle)};
            points[3 * end] = vec_add(fixture->at, stretched(&shape, out));
            points[1 + end] =
                vec_step(points[3 * end], stretched(&shape, vec_left(out)), end ? -handle : handle);
        }
        return true;
    }
    int32_t first = stretch * (fixture->shape == CAROM_SHAPE_CURVE ? 3 : 1);
    if (fixture->shape == CAROM_SHAPE_CURVE && first + 3 < fixture->point_count) {
        for (int i = 0; i < 4; i++) {
            points[i] = fixture->points[first + i];
        }
        return true;
    }
    bool segment = fixture->shape == CAROM_SHAPE_SEGMENT;
    points[0] = segment ? fixture->from : fixture->points[first];
    points[3] = segment ? fixture->to : fixture->points[(first + 1) % fixture->point_count];
    points[1] = between(points[0], points[3], 1.0 / 3);
    points[2] = between(points[0], points[3], 2.0 / 3);
    return false;
}

vec crm_outline_point(const carom_fixture *fixture, int32_t stretch, double share) {
    vec points[4];
    control_points(fixture, stretch, points);
    for (int left = 3; left > 0; left--) {
        for (int i = 0; i < left; i++) {
            points[i] = between(points[i], points[i + 1], share);
        }
    }
    return points[0];
}

crm_box crm_outline_box(const carom_fixture *fixture) {
    crm_box box = box_around(crm_outline_point(fixture, 0, 0), 0);
    for (int32_t stretch = 0, count = crm_outline_stretches(fixture); stretch < count; stretch++) {
        vec points[4];
        bool curved = control_points(fixture, stretch, points);
        box = box_join(box, box_around(points[3], 0));
        for (int i = 1; curved && i < BOX_SAMPLES; i++) {
            box = box_join(
                box, box_around(crm_outline_point(fixture, stretch, (double)i / BOX_SAMPLES), 0));
        }
    }
    return box;
}

bool crm_outline_encloses(const carom_fixture *fixture) {
    if (is_oval(fixture)) {
        return fixture->shape != CAROM_SHAPE_ARC && oval_of(fixture).sweep == 2 * CRM_PI;
    }
    return fixture->shape != CAROM_SHAPE_SEGMENT && fixture->closed;
}

void carom_draw_outline(carom_drawing *drawing, const carom_fixture *fixture) {
    carom_fixture whole;
    carom_fixture_init(&whole, sizeof whole);
    bool known = crm_sized_read(&whole, sizeof whole, fixture) && whole.shape >= 0 &&
                 whole.shape <= CAROM_SHAPE_CURVE;
    if (!known ||
        (!is_oval(&whole) && whole.shape != CAROM_SHAPE_SEGMENT &&
         (!whole.points || whole.point_count < 2)) ||
        !isfinite(whole.angle_to - whole.angle_from)) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
        return;
    }
    for (int32_t stretch = 0, count = crm_outline_stretches(&whole); stretch < count; stretch++) {
        vec p[4];
        bool curved = control_points(&whole, stretch, p);
        if (stretch == 0) {
            carom_draw_move(drawing, p[0].x, p[0].y);
        }
        if (curved) {
            carom_draw_curve(drawing, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
        } else {
            carom_draw_line(drawing, p[3].x, p[3].y);
        }
    }
    if (crm_outline_encloses(&whole)) {
        carom_draw_close(drawing);
    }
}
