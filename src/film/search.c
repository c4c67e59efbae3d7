/* A cluster is grown cell by cell, largest first. Several walkers then anneal it: each rearranges
 * its own copy at random, lets it settle, and keeps or drops the result. After every round the
 * worst walkers start again from the best cluster so far. */
#include "film/search.h"

#include <stdlib.h>

#include "base/workers.h"
#include "film/settle.h"

enum {
    WALKERS = 8,
    RESTARTED = 2,   /* walkers, after each round */
    MOST_MOVES = 40, /* of a walker in a round, at an effort of 1 */
    ROUNDS = 24,
    PLACES_TRIED = 6,
    MAX_PLACES = 200,
    MAX_PICKS = 100
};

/* Most arrangements are dropped after a glance, which gives their length to within MARGIN. */
static const double GLANCE = 0.05, ROUGH = 4e-3, FINE = 1e-8;
static const double MARGIN = 0.02;
static const double GAIN = 1e-4; /* anything less is the same arrangement again */
/* A rise in length is taken with probability exp(-rise / (temperature * the moved cell's size)). */
static const double HOT = 0.03, COLD = 0.003;

typedef struct walker {
    crm_foam now, best;
    uint64_t random;
    int32_t tried;
    bool out_of_memory;
} walker;

typedef struct search {
    const carom_shape_def *def;
    double scale;
    walker walkers[WALKERS];
    crm_foam best;
    crm_figure shown;
} search;

/* SplitMix64 */
static double random_share(walker *w) {
    uint64_t bits = w->random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static int random_below(walker *w, int count) {
    return (int)(random_share(w) * count);
}

static int random_spoke(walker *w, const crm_foam *foam, bool on_the_rim) {
    for (;;) {
        int spoke = random_below(w, 3 * foam->vertex_count);
        if (foam->spokes[spoke].cell != CRM_OUTSIDE &&
            (!on_the_rim || spoke_neighbour(foam, spoke) == CRM_OUTSIDE)) {
            return spoke;
        }
    }
}

static bool settles(const carom_shape_def *def, walker *w, crm_foam *foam, double tolerance) {
    crm_convergence outcome =
        crm_foam_settle(foam, def->volumes, def->count, tolerance, def->max_iterations);
    w->out_of_memory |= outcome == CRM_NO_MEMORY;
    return outcome == CRM_SETTLED;
}

static void insert_anywhere(const carom_shape_def *def, walker *w, crm_foam *foam, int cell) {
    int vertex = random_spoke(w, foam, random_share(w) < 0.75) / 3;
    crm_foam_insert(foam, vertex, cell, def->volumes[cell]);
}

/* Each of these returns the area of the cell that it moved, or 0 if it changed nothing. */

static double move_cell(const carom_shape_def *def, walker *w, crm_foam *foam) {
    int spoke = random_spoke(w, foam, random_share(w) < 0.7), cell = foam->spokes[spoke].cell;
    if (!crm_foam_burst(foam, spoke)) {
        return 0;
    }
    insert_anywhere(def, w, foam, cell);
    return def->volumes[cell];
}

static double swap_cells(const carom_shape_def *def, walker *w, crm_foam *foam) {
    int cell = random_below(w, def->count), other = random_below(w, def->count);
    double ratio = def->volumes[cell] / def->volumes[other];
    /* Like cells are swapped most: the others seldom fit each other's places. */
    if (ratio <= 1 || random_share(w) * ratio > 1.5) {
        return 0;
    }
    crm_foam_swap(foam, cell, other);
    return def->volumes[other];
}

static double flip_film(const carom_shape_def *def, walker *w, crm_foam *foam) {
    int spoke = random_spoke(w, foam, false);
    double area = def->volumes[foam->spokes[spoke].cell];
    double chord = vec_length(spoke_chord(foam, spoke));
    /* A long film would only flip back. */
    if (chord > 0.6 * sqrt(area) * sqrt(random_share(w)) || !crm_foam_flip(foam, spoke, chord)) {
        return 0;
    }
    return area;
}

static double rearrange(const carom_shape_def *def, walker *w, crm_foam *foam) {
    double moved = 0;
    for (int pick = 0; moved == 0 && pick < MAX_PICKS; pick++) {
        double choice = random_share(w);
        moved = (choice < 0.15 ? move_cell : choice < 0.7 ? swap_cells : flip_film)(def, w, foam);
    }
    return moved;
}

static void keep_if_best(const carom_shape_def *def, walker *w, const crm_foam *foam, double size) {
    if (foam->length < w->best.length - GAIN * size) {
        crm_foam exact = *foam;
        if (settles(def, w, &exact, FINE) && exact.length < w->best.length - GAIN * size &&
            !crm_foam_crosses_itself(&exact)) {
            w->best = exact;
        }
    }
}

static void walk(const carom_shape_def *def, walker *w, double temperature) {
    int moves = (int)ceil(def->effort * lesser(2 * (def->count - 2), MOST_MOVES));
    for (int move = 0; move < moves; move++) {
        crm_foam trial = w->now;
        double size = sqrt(rearrange(def, w, &trial));
        if (size == 0) {
            continue;
        }
        w->tried++;
        double limit = w->now.length - temperature * size * log(1 - random_share(w));
        if (settles(def, w, &trial, GLANCE) && trial.length < limit + MARGIN * size &&
            settles(def, w, &trial, ROUGH) && trial.length < limit) {
            w->now = trial;
            keep_if_best(def, w, &trial, size);
        }
    }
}

static int32_t tried_so_far(const search *s) {
    int32_t tried = 1;
    for (int i = 0; i < WALKERS; i++) {
        tried += s->walkers[i].tried;
    }
    return tried;
}

static void describe_best(const search *s, crm_figure *figure) {
    crm_foam foam = s->best;
    crm_foam_level(&foam);
    crm_foam_describe(&foam, s->def->count, figure);
}

/* True if the watcher wants the search to end. */
static bool show(search *s, double done) {
    if (!s->def->watch) {
        return false;
    }
    describe_best(s, &s->shown);
    carom_cluster cluster = crm_figure_finish(&s->shown, true, s->scale);
    cluster.arrangements = tried_so_far(s);
    return s->def->watch(s->def->watch_context, &cluster, done) != 0;
}

/* Adds a cell at the best of a few places. */
static bool add_cell(search *s, int cell) {
    walker *w = &s->walkers[0];
    crm_foam before = s->best;
    s->best.length = INFINITY;
    for (int place = 0, fitted = 0; fitted < PLACES_TRIED && place < MAX_PLACES; place++) {
        crm_foam trial = before;
        insert_anywhere(s->def, w, &trial, cell);
        w->tried++;
        if (settles(s->def, w, &trial, ROUGH) && !crm_foam_crosses_itself(&trial)) {
            fitted++;
            if (trial.length < s->best.length && settles(s->def, w, &trial, FINE)) {
                s->best = trial;
            }
        }
    }
    return isfinite(s->best.length);
}

static void order_by_area(const carom_shape_def *def, int *order) {
    for (int cell = 0; cell < def->count; cell++) {
        int rank = 0;
        for (int other = 0; other < def->count; other++) {
            double lead = def->volumes[other] - def->volumes[cell];
            rank += lead > 0 || (lead == 0 && other < cell);
        }
        order[rank] = cell;
    }
}

static void restart_worst(search *s) {
    walker *worst = s->walkers;
    for (walker *w = s->walkers; w < s->walkers + WALKERS; w++) {
        if (w->now.length > worst->now.length) {
            worst = w;
        }
    }
    worst->now = s->best;
}

typedef struct round_job {
    search *s;
    double temperature;
} round_job;

static void run_walker(void *data, int32_t part) {
    const round_job *job = data;
    walker *w = &job->s->walkers[part];
    w->best = job->s->best;
    walk(job->s->def, w, job->temperature);
}

static void run_round(search *s, double temperature) {
    crm_workers_run(s->def->threads, run_walker, &(round_job){s, temperature}, WALKERS);
    for (int i = 0; i < WALKERS; i++) {
        if (s->walkers[i].best.length < s->best.length) {
            s->best = s->walkers[i].best;
        }
    }
    for (int i = 0; i < RESTARTED; i++) {
        restart_worst(s);
    }
}

static bool find_best(search *s) {
    int order[CAROM_MAX_PLANAR_CELLS] = {0};
    order_by_area(s->def, order);
    crm_foam_start(&s->best, order);
    if (!settles(s->def, &s->walkers[0], &s->best, FINE)) {
        return false;
    }
    bool ended = show(s, 0);
    for (int rank = 3; rank < s->def->count; rank++) {
        if (!add_cell(s, order[rank])) {
            return false;
        }
        ended = ended || show(s, 0);
    }
    for (int i = 0; i < WALKERS; i++) {
        s->walkers[i].now = s->best;
    }
    /* Three cells have only the one arrangement. */
    for (int round = 0; round < ROUNDS && !ended && s->def->count > 3; round++) {
        run_round(s, HOT * pow(COLD / HOT, (double)round / (ROUNDS - 1)));
        ended = show(s, (double)(round + 1) / ROUNDS);
    }
    return true;
}

crm_convergence crm_search_planar(const carom_shape_def *def, double scale, crm_figure *figure,
                                  int32_t *arrangements) {
    search *s = calloc(1, sizeof *s);
    if (!s) {
        return CRM_NO_MEMORY;
    }
    s->def = def;
    s->scale = scale;
    for (int i = 0; i < WALKERS; i++) {
        s->walkers[i].random = (uint64_t)def->seed * WALKERS + (uint64_t)i;
    }
    crm_convergence outcome = find_best(s) ? CRM_SETTLED : CRM_STUCK;
    for (int i = 0; i < WALKERS; i++) {
        if (s->walkers[i].out_of_memory) {
            outcome = CRM_NO_MEMORY;
        }
    }
    describe_best(s, figure);
    *arrangements = tried_so_far(s);
    free(s);
    return outcome;
}
