/* Each film is a cap: a profile that leaves the axis at a right angle and ends at a rim. Its
 * unknowns are its length and a sine series for the angle through which it has turned. Nothing
 * makes it a sphere, or makes three meet at 120 degrees, but the least area.
 *
 * Two cells are three caps whose rims must agree. One cell is a cap and its mirror image. */
#include "film/axial.h"

#include "base/maths.h"
#include "base/vec.h"

/* A cap's unknowns: the angle at the rim, the sines' amplitudes, and last the length. */
enum {
    MODES = 4,
    LENGTH = MODES,
    CAP_UNKNOWNS = MODES + 1
};
enum {
    INTERVALS = 96,
    SAMPLES = 2 * INTERVALS + 1
};
enum {
    FIRST,
    SECOND,
    WALL,
    CAPS
};
enum {
    FIRST_VOLUME,
    SECOND_VOLUME,
    FIRST_RIM,
    SECOND_RIM,
    CONSTRAINTS
};

static const double TOLERANCE = 1e-8;
static const double UNBALANCED = 1e-3; /* in tensions */

/* A quantity and its derivatives by a cap's unknowns. */
typedef struct dual {
    double value, by[CAP_UNKNOWNS];
} dual;

typedef struct cap {
    dual rim, area, volume;
} cap;

typedef struct axial {
    bool planar;
    int cap_count;
    const double *volumes;
    double mode[SAMPLES][MODES];
    cap caps[CAPS];
} axial;

/* From a profile of length 1 to the real one, for a quantity that goes as length^power. */
static void stretch(dual *d, double length, int power) {
    double factor = pow(length, power - 1);
    d->by[LENGTH] = power * factor * d->value;
    d->value *= factor * length;
    for (int m = 0; m < MODES; m++) {
        d->by[m] *= factor * length;
    }
}

static void sample_turns(const axial *a, const double *unknown, vec *turn) {
    for (int i = 0; i < SAMPLES; i++) {
        double angle = 0;
        for (int m = 0; m < MODES; m++) {
            angle += unknown[m] * a->mode[i][m];
        }
        turn[i] = (vec){cos(angle), sin(angle)};
    }
}

/* Simpson's rule twice: within each interval for the distance from the axis, and across the
 * intervals for the area and volume that it sweeps. */
static cap measure_cap(const axial *a, const double *unknown) {
    vec turn[SAMPLES];
    sample_turns(a, unknown, turn);
    cap c = {0};
    for (int i = 0; i < SAMPLES; i += 2) {
        for (int j = i - 2; i > 0 && j <= i; j++) {
            double weight = (j == i - 1 ? 4.0 : 1.0) / (6 * INTERVALS);
            c.rim.value += weight * turn[j].x;
            for (int m = 0; m < MODES; m++) {
                c.rim.by[m] -= weight * turn[j].y * a->mode[j][m];
            }
        }
        double y = c.rim.value;
        double weight = (i == 0 || i == SAMPLES - 1 ? 1.0 : i % 4 ? 4.0 : 2.0) / (3 * INTERVALS);
        double section = weight * (a->planar ? 2 * y : CRM_PI * y * y);
        double girth = weight * (a->planar ? 2 : 2 * CRM_PI * y);
        double girth_by_y = weight * (a->planar ? 0 : 2 * CRM_PI);
        c.area.value += girth;
        c.volume.value += section * turn[i].y;
        for (int m = 0; m < MODES; m++) {
            c.area.by[m] += girth_by_y * c.rim.by[m];
            c.volume.by[m] += girth * c.rim.by[m] * turn[i].y + section * turn[i].x * a->mode[i][m];
        }
    }
    stretch(&c.rim, unknown[LENGTH], 1);
    stretch(&c.area, unknown[LENGTH], a->planar ? 1 : 2);
    stretch(&c.volume, unknown[LENGTH], a->planar ? 2 : 3);
    return c;
}

static double measure(void *model, const double *value, double *error) {
    axial *a = model;
    const cap *caps = a->caps;
    double area = 0;
    for (int c = 0; c < a->cap_count; c++) {
        a->caps[c] = measure_cap(a, value + c * CAP_UNKNOWNS);
        area += caps[c].area.value;
    }
    if (a->cap_count == 1) {
        error[FIRST_VOLUME] = caps[FIRST].volume.value - a->volumes[0] / 2;
        return area;
    }
    error[FIRST_VOLUME] = caps[FIRST].volume.value + caps[WALL].volume.value - a->volumes[0];
    error[SECOND_VOLUME] = caps[SECOND].volume.value - caps[WALL].volume.value - a->volumes[1];
    error[FIRST_RIM] = caps[FIRST].rim.value - caps[WALL].rim.value;
    error[SECOND_RIM] = caps[SECOND].rim.value - caps[WALL].rim.value;
    return area;
}

static void slope(void *model, const double *multiplier, double *gradient) {
    const axial *a = model;
    double pressure[CAPS] = {multiplier[FIRST_VOLUME]}, pull[CAPS] = {0};
    if (a->cap_count == CAPS) {
        pressure[SECOND] = multiplier[SECOND_VOLUME];
        pressure[WALL] = pressure[FIRST] - pressure[SECOND];
        pull[FIRST] = multiplier[FIRST_RIM];
        pull[SECOND] = multiplier[SECOND_RIM];
        pull[WALL] = -pull[FIRST] - pull[SECOND];
    }
    for (int c = 0; c < a->cap_count; c++) {
        const cap *k = &a->caps[c];
        for (int u = 0; u < CAP_UNKNOWNS; u++) {
            *gradient++ = k->area.by[u] - pressure[c] * k->volume.by[u] - pull[c] * k->rim.by[u];
        }
    }
}

static double worth(const axial *a, double size) {
    return a->planar ? size : size * size;
}

static void guess_cap(const axial *a, crm_problem *p, int c, double angle, double length) {
    for (int u = c * CAP_UNKNOWNS; u < (c + 1) * CAP_UNKNOWNS; u++) {
        p->unknown_size[u] = 1;
        p->unknown_worth[u] = worth(a, length);
    }
    p->value[c * CAP_UNKNOWNS] = angle;
    p->value[c * CAP_UNKNOWNS + LENGTH] = p->unknown_size[c * CAP_UNKNOWNS + LENGTH] = length;
}

/* Roughly round cells, pressed together on a flat wall. */
static void guess(const axial *a, crm_problem *p, int count) {
    double size[2] = {0};
    for (int c = 0; c < count; c++) {
        size[c] = 0.6 * pow(a->volumes[c], a->planar ? 0.5 : 1.0 / 3);
    }
    double rim = 0.8 * lesser(size[0], size[count - 1]);
    for (int c = 0; c < count; c++) {
        double angle = count == 1 ? 1.4 : CRM_PI - asin(rim / size[c]);
        guess_cap(a, p, c, angle, angle * size[c]);
        p->multiplier[FIRST_VOLUME + c] = (a->planar ? 1 : 2) / size[c];
        p->constraint_size[FIRST_VOLUME + c] = a->volumes[c];
        p->constraint_worth[FIRST_VOLUME + c] = worth(a, 2 * size[c]);
        p->constraint_size[FIRST_RIM + c] = rim;
        p->constraint_worth[FIRST_RIM + c] = worth(a, 4 * rim);
    }
    if (count == 2) {
        guess_cap(a, p, WALL, 0, rim);
    }
}

/* The section of a cap that bulges towards +x (side 1) or -x (side -1) from the plane x = 0. */
static carom_film section(const axial *a, const crm_problem *p, int c, double side) {
    const double *unknown = p->value + c * CAP_UNKNOWNS;
    double rim = a->caps[a->cap_count - 1].rim.value;
    return (carom_film){.left = c == SECOND,
                        .right = c == WALL ? 1 : CAROM_NONE,
                        .from = {0, -side * rim},
                        .to = {0, side * rim},
                        .heading = side * CRM_PI / 2 - unknown[0],
                        .turn = 2 * unknown[0],
                        .length = 2 * unknown[LENGTH],
                        .area = a->caps[c].area.value};
}

static void describe(const axial *a, const crm_problem *p, crm_figure *figure) {
    figure->film_count = a->cap_count;
    figure->junction_count = 0;
    for (int c = 0; c < a->cap_count; c++) {
        figure->films[c] = section(a, p, c, c == FIRST ? -1 : 1);
    }
    if (a->cap_count == 1) {
        carom_film *whole = &figure->films[FIRST];
        whole->to = whole->from;
        whole->turn *= 2;
        whole->length *= 2;
        whole->area *= 2;
        figure->cell_count = 1;
        figure->cells[0] = (carom_film_cell){2 * a->caps[FIRST].volume.value, p->multiplier[0]};
        return;
    }
    double wall = a->caps[WALL].volume.value;
    figure->cell_count = 2;
    figure->cells[0] = (carom_film_cell){a->caps[FIRST].volume.value + wall, p->multiplier[0]};
    figure->cells[1] = (carom_film_cell){a->caps[SECOND].volume.value - wall, p->multiplier[1]};
    crm_figure_join(figure, (int[]){FIRST, WALL, SECOND}, (bool[]){true, false, false});
    if (a->planar) {
        crm_figure_join(figure, (int[]){FIRST, SECOND, WALL}, (bool[]){false, true, true});
    }
}

/* A rim that has closed to a point has no slope either, but its films do not balance. */
static bool is_balanced(const crm_figure *figure) {
    if (figure->junction_count == 0) {
        return true;
    }
    const double *angles = figure->junctions[0].angles;
    vec pull = {1 + cos(angles[0]) + cos(angles[2]), sin(angles[0]) - sin(angles[2])};
    return vec_length(pull) < UNBALANCED;
}

crm_convergence crm_axial_solve(const carom_shape_def *def, crm_figure *figure) {
    axial a = {
        .planar = def->planar, .cap_count = def->count == 1 ? 1 : CAPS, .volumes = def->volumes};
    for (int i = 0; i < SAMPLES; i++) {
        double along = (double)i / (SAMPLES - 1);
        a.mode[i][0] = along;
        for (int m = 1; m < MODES; m++) {
            a.mode[i][m] = sin(m * CRM_PI * along);
        }
    }
    crm_problem problem = {.unknowns = a.cap_count * CAP_UNKNOWNS,
                           .constraints = def->count == 1 ? 1 : CONSTRAINTS,
                           .tolerance = TOLERANCE,
                           .iterations_left = def->max_iterations,
                           .model = &a,
                           .measure = measure,
                           .slope = slope};
    guess(&a, &problem, def->count);
    crm_convergence outcome = crm_minimise(&problem);
    describe(&a, &problem, figure);
    return outcome == CRM_SETTLED && !is_balanced(figure) ? CRM_STUCK : outcome;
}
