/* The unknowns are each vertex's x and y, then each film's sag. The constraints are the areas. */
#include "film/settle.h"

enum {
    MAX_STAGES = 120,
    MAX_FILMS = CRM_MAX_SPOKES / 2
};

/* A cell's area changes by at most this factor in a stage, or it would tangle with its neighbours.
 */
static const double GROWTH = 3;
static const double STAGE_TOLERANCE = 0.05;
/* A film is flipped once it has shrunk to this share of the smallest cell beside it. */
static const double VANISHED = 0.04;

typedef struct settling {
    crm_foam *foam;
    int cell_count, film_count;
    double goal[CRM_OUTSIDE + 1], size[CRM_OUTSIDE + 1]; /* this stage's areas, and their roots */
    double vanished;                                     /* VANISHED, less after each flip back */
    int flipped[2];                                      /* the cells that last became neighbours */
    int spoke[MAX_FILMS];
    crm_arc arc[MAX_FILMS];
    vec chord[MAX_FILMS], last_chord[MAX_FILMS];
    double shortest[MAX_FILMS];
    int collapsed; /* the film that interrupted */
} settling;

static double measure(void *model, const double *value, double *error) {
    settling *s = model;
    crm_foam *foam = s->foam;
    double areas[CRM_OUTSIDE + 1] = {0}, length = 0;
    for (int v = 0; v < foam->vertex_count; v++, value += 2) {
        foam->at[v] = (vec){value[0], value[1]};
    }
    for (int f = 0; f < s->film_count; f++) {
        crm_spoke *spoke = &foam->spokes[s->spoke[f]], *twin = &foam->spokes[spoke->twin];
        spoke->sag = value[f];
        twin->sag = -value[f];
        s->chord[f] = spoke_chord(foam, s->spoke[f]);
        s->arc[f] = crm_arc_of(vec_length(s->chord[f]), value[f]);
        double swept = vec_cross(foam->at[s->spoke[f] / 3], s->chord[f]) / 2 + s->arc[f].bulge;
        areas[spoke->cell] += swept;
        areas[twin->cell] -= swept;
        length += s->arc[f].length;
    }
    for (int cell = 0; cell < s->cell_count; cell++) {
        error[cell] = areas[cell] - s->goal[cell];
    }
    return length;
}

static void slope(void *model, const double *multiplier, double *gradient) {
    const settling *s = model;
    const crm_foam *foam = s->foam;
    vec by_vertex[CRM_MAX_VERTICES] = {{0, 0}};
    for (int f = 0; f < s->film_count; f++) {
        const crm_spoke *spoke = &foam->spokes[s->spoke[f]];
        const crm_arc *arc = &s->arc[f];
        int right = foam->spokes[spoke->twin].cell;
        double push = multiplier[spoke->cell] - (right == CRM_OUTSIDE ? 0 : multiplier[right]);
        double unbalanced = arc->curvature - push;
        vec along =
            vec_scale(s->chord[f], (arc->slant.x + unbalanced * arc->bulge_by_chord) / arc->chord);
        vec across = vec_scale(vec_left(s->chord[f]), push / 2);
        vec *from = &by_vertex[s->spoke[f] / 3], *to = &by_vertex[spoke->twin / 3];
        *from = vec_add(*from, vec_sub(across, along));
        *to = vec_add(*to, vec_add(across, along));
        gradient[2 * foam->vertex_count + f] = unbalanced * arc->bulge_by_sag;
    }
    for (int v = 0; v < foam->vertex_count; v++) {
        gradient[2 * v] = by_vertex[v].x;
        gradient[2 * v + 1] = by_vertex[v].y;
    }
}

static bool film_collapsed(void *model) {
    settling *s = model;
    for (int f = 0; f < s->film_count; f++) {
        if (s->arc[f].length < s->shortest[f] || vec_dot(s->chord[f], s->last_chord[f]) < 0) {
            s->collapsed = f;
            return true;
        }
        s->last_chord[f] = s->chord[f];
    }
    return false;
}

/* Sets the stage's areas and the pressures that go with them. True if they are the final ones. */
static bool plan_stage(settling *s, const double *wanted) {
    double areas[CRM_OUTSIDE + 1];
    bool last = true;
    crm_foam_areas(s->foam, areas);
    for (int cell = 0; cell < s->cell_count; cell++) {
        if (areas[cell] == 0) {
            s->goal[cell] = s->foam->pressure[cell] = 0;
            s->size[cell] = 1;
            continue;
        }
        double area = fabs(areas[cell]);
        s->goal[cell] = clamp(wanted[cell], area / GROWTH, area * GROWTH);
        s->size[cell] = sqrt(s->goal[cell]);
        s->foam->pressure[cell] *= sqrt(sqrt(area / s->goal[cell]));
        last = last && s->goal[cell] == wanted[cell];
    }
    s->size[CRM_OUTSIDE] = INFINITY;
    return last;
}

static double size_at(const settling *s, int vertex) {
    const crm_spoke *spokes = &s->foam->spokes[3 * vertex];
    return lesser(s->size[spokes[0].cell],
                  lesser(s->size[spokes[1].cell], s->size[spokes[2].cell]));
}

static double size_along(const settling *s, int spoke) {
    return lesser(size_at(s, spoke / 3), size_at(s, s->foam->spokes[spoke].twin / 3));
}

static void add_unknown(crm_problem *p, double value, double size, double worth) {
    p->value[p->unknowns] = value;
    p->unknown_size[p->unknowns] = size;
    p->unknown_worth[p->unknowns++] = worth;
}

static void pose(settling *s, crm_problem *p) {
    const crm_foam *foam = s->foam;
    p->unknowns = s->film_count = 0;
    for (int v = 0; v < foam->vertex_count; v++) {
        add_unknown(p, foam->at[v].x, size_at(s, v), size_at(s, v));
        add_unknown(p, foam->at[v].y, size_at(s, v), size_at(s, v));
    }
    for (int spoke = 0; spoke < 3 * foam->vertex_count; spoke++) {
        if (foam->spokes[spoke].cell < spoke_neighbour(foam, spoke)) {
            int f = s->film_count++;
            s->spoke[f] = spoke;
            s->last_chord[f] = spoke_chord(foam, spoke);
            double chord = vec_length(s->last_chord[f]), sag = foam->spokes[spoke].sag;
            double span = chord + 2 * fabs(sag);
            s->shortest[f] = lesser(s->vanished * size_along(s, spoke), chord / 2);
            add_unknown(p, sag, span, span);
        }
    }
    for (int cell = 0; cell < s->cell_count; cell++) {
        p->multiplier[cell] = foam->pressure[cell];
        p->constraint_size[cell] = s->size[cell] * s->size[cell];
        p->constraint_worth[cell] = s->size[cell];
    }
}

static bool flip_collapsed(settling *s) {
    crm_foam *foam = s->foam;
    int spoke = s->spoke[s->collapsed];
    if (foam->spokes[spoke].cell + spoke_neighbour(foam, spoke) == s->flipped[0] + s->flipped[1] &&
        (foam->spokes[spoke].cell == s->flipped[0] || foam->spokes[spoke].cell == s->flipped[1])) {
        s->vanished /= 4;
    }
    if (!crm_foam_flip(foam, spoke, 3 * s->vanished * size_along(s, spoke))) {
        return false;
    }
    s->flipped[0] = foam->spokes[spoke].cell;
    s->flipped[1] = spoke_neighbour(foam, spoke);
    return s->vanished > VANISHED / 100;
}

crm_convergence crm_foam_settle(crm_foam *foam, const double *areas, int cell_count,
                                double tolerance, int max_iterations) {
    settling s = {.foam = foam, .cell_count = cell_count, .vanished = VANISHED};
    crm_problem problem = {.constraints = cell_count,
                           .iterations_left = max_iterations,
                           .model = &s,
                           .measure = measure,
                           .slope = slope,
                           .interrupts = film_collapsed};
    bool last = plan_stage(&s, areas);
    for (int stage = 0; stage < MAX_STAGES; stage++) {
        problem.tolerance = last ? tolerance : STAGE_TOLERANCE;
        pose(&s, &problem);
        crm_convergence outcome = crm_minimise(&problem);
        for (int cell = 0; cell < cell_count; cell++) {
            foam->pressure[cell] = problem.multiplier[cell];
        }
        if (outcome == CRM_INTERRUPTED) {
            if (!flip_collapsed(&s)) {
                return CRM_STUCK;
            }
            continue;
        }
        if (outcome != CRM_SETTLED) {
            return outcome;
        }
        if (!crm_foam_is_unfolded(foam)) {
            return CRM_STUCK;
        }
        if (last) {
            foam->length = problem.least;
            return CRM_SETTLED;
        }
        last = plan_stage(&s, areas);
    }
    return CRM_STUCK;
}
