/* Chooses the grid's cells from a sample of the circles. A poor choice costs time, never a pair. */
#include "index/grid.h"

#include <string.h>

enum {
    LEAST_SAMPLE = 24,
    MOST_SAMPLE = 400,
    SAMPLE_CELLS = 20, /* the square root of the most */
    LEAST_ROWS = 3,    /* with fewer, two circles would meet both ways round the torus */
    LEAST_COLUMNS = 12,
    MOST_CELLS = 1 << 20, /* along an axis, so that a cell is thousands of units wide */
    MOST_FOLDS = 1 << 16  /* of a period, so that it stays in range */
};

static const double circles_a_cell = 1.25;
/* In a tall row few circles need look at the row above, but each has more in reach of it. */
static const double circles_in_reach = 2;
static const double most_height = 5;     /* in mean spacings */
static const double tight_room = 4;      /* for each circle, in squared diameters */
static const double aside_cost = 400;    /* against that of a squared diameter in a circle's room */
static const double least_cell = 1e-100; /* far above the lengths whose squares vanish */
static const double rounding = 0x1p-18;  /* far above that of a few operations on floats */

typedef struct sample {
    size_t count;
    double population;
    crm_box box;
    double largest;
    uint32_t ids[MOST_SAMPLE];
} sample;

/* Steps by the golden ratio, which falls in step with no lattice. */
static void take_sample(sample *taken, const crm_discs *discs) {
    size_t draws = (size_t)clamp((double)discs->count / 32, LEAST_SAMPLE, MOST_SAMPLE);
    crm_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    double largest = 0;
    size_t count = 0;
    for (uint32_t draw = 0; draw < draws; draw++) {
        uint32_t id = (uint32_t)((uint64_t)(draw * 0x9e3779b9U) * discs->count >> 32);
        if (discs->r[id] >= 0) {
            taken->ids[count++] = id;
            box = box_join(box, box_around(discs->at[id], 0));
            largest = greater(largest, discs->r[id]);
        }
    }
    taken->count = count;
    taken->population = (double)discs->count * (double)count / (double)draws;
    taken->box = box;
    taken->largest = largest;
}

/* Whether circles have several times the company that an even spread would give them. */
static bool is_clumped(const sample *taken, const crm_discs *discs) {
    uint16_t tallies[SAMPLE_CELLS * SAMPLE_CELLS];
    int side = (int)sqrt((double)taken->count);
    memset(tallies, 0, (size_t)(side * side) * sizeof *tallies);
    vec extent = vec_sub(taken->box.max, taken->box.min);
    vec scale = {(side - 0.01) / greater(extent.x, least_cell),
                 (side - 0.01) / greater(extent.y, least_cell)};
    size_t meetings = 0;
    for (size_t i = 0; i < taken->count; i++) {
        vec offset = vec_sub(discs->at[taken->ids[i]], taken->box.min);
        meetings += tallies[(int)(offset.y * scale.y) * side + (int)(offset.x * scale.x)]++;
    }
    return meetings > 2 * taken->count;
}

/* About the upper quartile. */
static double typical_radius(const sample *taken, const crm_discs *discs) {
    double sorted[LEAST_SAMPLE];
    size_t count = taken->count < LEAST_SAMPLE ? taken->count : LEAST_SAMPLE;
    for (size_t i = 0; i < count; i++) {
        double r = discs->r[taken->ids[i]];
        size_t slot = i;
        for (; slot > 0 && sorted[slot - 1] > r; slot--) {
            sorted[slot] = sorted[slot - 1];
        }
        sorted[slot] = r;
    }
    return count ? sorted[count * 3 / 4] : 0;
}

/* Weighs rows tall enough for the large circles against setting those aside. */
static double best_diameter(const sample *taken, const crm_discs *discs, double room) {
    double best = 0, least_cost = INFINITY, r = taken->largest;
    for (size_t above = 0; 2 * above < taken->count;) {
        double diameter = 2 * r + discs->margin;
        double cost =
            diameter * diameter / room + aside_cost * (double)above / (double)taken->count;
        if (cost < least_cost) {
            least_cost = cost;
            best = diameter;
        }
        if (least_cost * (double)taken->count <= aside_cost * (double)(above + 1)) {
            break;
        }
        double bound = 0.75 * r;
        r = 0;
        above = 0;
        for (size_t i = 0; i < taken->count; i++) {
            double other = discs->r[taken->ids[i]];
            above += other >= bound;
            r = other < bound ? greater(r, other) : r;
        }
    }
    return best;
}

static crm_grid_axis plan_axis(double middle, double extent, double period, double cell,
                               double least_cells) {
    double cells = clamp(ceil(extent / cell), least_cells, MOST_CELLS), turn = cells * cell;
    if (period > 0) {
        double folds = clamp(floor(period / turn), 1, MOST_FOLDS);
        turn = period / folds;
        cells = clamp(floor(turn / cell), least_cells, lesser(2 * cells, MOST_CELLS));
    }
    return (crm_grid_axis){middle - 0.5 * turn, CRM_GRID_TURN / turn, (uint32_t)cells,
                           turn == period};
}

/* Shrinks a box's sides to this area, the longer first. */
static vec fold_to(vec extent, double area) {
    double side = sqrt(area);
    return (vec){lesser(extent.x, extent.y < side ? area / greater(extent.y, least_cell) : side),
                 lesser(extent.y, extent.x < side ? area / greater(extent.x, least_cell) : side)};
}

/* Sets the limits that keep the search exact, whatever the cells are. */
static bool finish_plan(crm_grid_plan *plan, double widest, const crm_discs *discs) {
    double margin = discs->margin;
    double width = CRM_GRID_TURN / plan->x.scale;
    double row_height = CRM_GRID_TURN / plan->y.scale / plan->y.cells;
    double aspect = plan->x.scale / plan->y.scale;
    plan->cutoff = 0.5 * (lesser(widest, lesser(row_height, width / 6)) * (1 - 0x1p-8) - margin);
    plan->aspect = (float)aspect;
    plan->r_scale = plan->x.scale * (1 + rounding);
    plan->r_slack = 0.5 * margin * plan->r_scale + 3 * greater(aspect, 1) + 1;
    if (!(plan->cutoff >= 0 && row_height <= 16 * width &&
          lesser(row_height, width) >= least_cell)) {
        return false;
    }
    /* An id has at most 27 bits, so it raises a tag by at most a sixteenth of the most. */
    uint32_t most_r = (uint32_t)(1.07 * (plan->cutoff * plan->r_scale + plan->r_slack + 1));
    plan->id_mask = UINT32_MAX >> __builtin_clz((uint32_t)discs->count);
    plan->r_shift = __builtin_clz(most_r);
    return true;
}

bool crm_grid_make_plan(crm_grid_plan *plan, const crm_discs *discs, bool tighter) {
    sample taken;
    take_sample(&taken, discs);
    if (taken.count < LEAST_SAMPLE / 4) {
        return false;
    }
    /* A large crowd gets room enough that its outermost circles are seldom folded. */
    double spare = (taken.count > MOST_SAMPLE / 2 ? 16 : 4) / (double)taken.count;
    vec extent = vec_scale(vec_sub(taken.box.max, taken.box.min), 1 + spare);
    vec middle = vec_scale(vec_add(taken.box.min, taken.box.max), 0.5);
    double spacing_on_a_line = 2 * greater(extent.x, extent.y) / taken.population;
    double room = greater(extent.x * extent.y / taken.population,
                          greater(spacing_on_a_line * spacing_on_a_line, least_cell * least_cell));
    plan->tight = false;
    if (tighter || is_clumped(&taken, discs)) {
        double typical = 2 * typical_radius(&taken, discs) + discs->margin;
        plan->tight = typical > least_cell && tight_room * typical * typical < 0.5 * room;
        if (plan->tight) {
            room = tight_room * typical * typical;
            extent = fold_to(extent, room * taken.population);
            middle = discs->at[taken.ids[taken.count / 2]];
        }
    }
    /* The sample may have missed circles a little larger than its largest. */
    double diameter = 1.1 * best_diameter(&taken, discs, room);
    double widest = greater(diameter, sqrt(room));
    double height =
        greater(diameter, lesser(circles_in_reach * room / greater(diameter, least_cell),
                                 most_height * sqrt(room)));
    double width = greater(0.5 * diameter, circles_a_cell * room / height);
    plan->x = plan_axis(middle.x, extent.x + 2 * diameter, discs->period.x, width, LEAST_COLUMNS);
    plan->y = plan_axis(middle.y, extent.y, discs->period.y, height, LEAST_ROWS);
    return (plan->tight || !tighter) && finish_plan(plan, widest, discs);
}
