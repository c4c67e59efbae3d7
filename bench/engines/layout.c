#include "layout.h"

#include "harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

balls balls_make(int count, double r) {
    balls set = {.count = count,
                 .at = bench_allocate(count, sizeof *set.at),
                 .v = bench_allocate(count, sizeof *set.v),
                 .r = bench_allocate(count, sizeof *set.r)};
    for (int i = 0; i < count; i++) {
        set.r[i] = r;
    }
    return set;
}

static balls with_room(const balls *set, int room) {
    balls copy = balls_make(room, 0);
    memcpy(copy.at, set->at, set->count * sizeof *set->at);
    memcpy(copy.v, set->v, set->count * sizeof *set->v);
    memcpy(copy.r, set->r, set->count * sizeof *set->r);
    return copy;
}

balls balls_copy(const balls *set) {
    return with_room(set, set->count);
}

void balls_append(balls *set, carom_vec at, carom_vec v, double r) {
    balls more = with_room(set, set->count + 1);
    more.at[set->count] = at;
    more.v[set->count] = v;
    more.r[set->count] = r;
    balls_free(set);
    *set = more;
}

void balls_stir(balls *set, double speed, uint64_t seed) {
    for (int i = 0; i < set->count; i++) {
        set->v[i].x = bench_random(&seed, -speed, speed);
        set->v[i].y = bench_random(&seed, -speed, speed);
    }
}

typedef struct placed_ball {
    carom_vec at, v;
    double r;
} placed_ball;

static int by_place(const void *first, const void *second) {
    carom_vec a = ((const placed_ball *)first)->at, b = ((const placed_ball *)second)->at;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

void balls_sort_by_place(balls *set) {
    placed_ball *sorted = bench_allocate(set->count, sizeof *sorted);
    for (int i = 0; i < set->count; i++) {
        sorted[i] = (placed_ball){set->at[i], set->v[i], set->r[i]};
    }
    qsort(sorted, set->count, sizeof *sorted, by_place);
    for (int i = 0; i < set->count; i++) {
        set->at[i] = sorted[i].at;
        set->v[i] = sorted[i].v;
        set->r[i] = sorted[i].r;
    }
    free(sorted);
}

void balls_free(balls *set) {
    free(set->at);
    free(set->v);
    free(set->r);
}

double balls_energy(const balls *set) {
    double sum = 0;
    for (int i = 0; i < set->count; i++) {
        sum += set->v[i].x * set->v[i].x + set->v[i].y * set->v[i].y;
    }
    return sum / 2 / set->count;
}

double balls_mean_height(const balls *set) {
    double sum = 0;
    for (int i = 0; i < set->count; i++) {
        sum += set->at[i].y;
    }
    return sum / set->count;
}

layout layout_box(double width, double height, int32_t bound) {
    layout input = {.restitution = 1};
    carom_settings_init(&input.settings, sizeof input.settings);
    input.settings.solid = CAROM_SOLID_DISC;
    input.settings.sleeping = 0;
    input.settings.max = (carom_vec){width, height};
    for (int side = 0; side < 4; side++) {
        input.settings.sides[side] = bound;
    }
    return input;
}

layout dilute_gas(int count) {
    int across = (int)round(sqrt(count));
    const double r = 0.5, area_fraction = 0.2, space = r * sqrt(M_PI / area_fraction);
    layout input = layout_box(across * space, across * space, CAROM_BOUND_WALL);
    input.steps = 120;
    input.hash_cell = 6;
    input.balls = balls_make(across * across, r);
    for (int i = 0; i < input.balls.count; i++) {
        int row = i / across;
        input.balls.at[i] = (carom_vec){space * (i % across + 0.5), space * (row + 0.5)};
    }
    balls_stir(&input.balls, 5, 1);
    return input;
}

void layout_free(layout *input) {
    balls_free(&input->balls);
    balls_free(&input->pegs);
    for (int i = 0; i < input->chain_count; i++) {
        free(input->chains[i].points);
    }
}

static chain chain_make(int count, double r) {
    return (chain){.points = bench_allocate(count, sizeof(carom_vec)),
                   .count = count,
                   .closed = count > 2,
                   .r = r};
}

static chain *add_chain(layout *input, int count, double r) {
    bench_require(input->chain_count < MOST_CHAINS, "too many chains");
    input->chains[input->chain_count] = chain_make(count, r);
    return &input->chains[input->chain_count++];
}

chain *layout_add_segment(layout *input, carom_vec from, carom_vec to, double r) {
    chain *wall = add_chain(input, 2, r);
    wall->points[0] = from;
    wall->points[1] = to;
    return wall;
}

chain *layout_add_ring(layout *input, double radius, int corners, double r) {
    chain *wall = add_chain(input, corners, r);
    for (int i = 0; i < corners; i++) {
        double angle = 2 * M_PI * i / corners;
        wall->points[i] = (carom_vec){radius * cos(angle), radius * sin(angle)};
    }
    return wall;
}

bool layout_is_walled(const layout *input) {
    return input->settings.sides[CAROM_SIDE_YMIN] == CAROM_BOUND_WALL;
}

chain layout_sides(const layout *input) {
    chain sides = chain_make(4, 1);
    carom_vec min = input->settings.min, max = input->settings.max;
    for (int i = 0; i < 4; i++) {
        sides.points[i].x = i == 1 || i == 2 ? max.x + sides.r : min.x - sides.r;
        sides.points[i].y = i >= 2 ? max.y + sides.r : min.y - sides.r;
    }
    return sides;
}

double ball_mass(const layout *input, int ball) {
    double r = input->balls.r[ball];
    return M_PI * r * r * (input->settings.solid == CAROM_SOLID_DISC ? 1 : 4 * r / 3);
}

double ball_inertia(const layout *input, int ball) {
    double r = input->balls.r[ball];
    return ball_mass(input, ball) * r * r * (input->settings.solid == CAROM_SOLID_DISC ? 0.5 : 0.4);
}

carom_vec attractor_force(const layout *input, int ball, carom_vec at) {
    double square = at.x * at.x + at.y * at.y + input->softening * input->softening;
    double pull = ball_mass(input, ball) * input->attraction / (square * sqrt(square));
    return (carom_vec){-pull * at.x, -pull * at.y};
}

carom_vec steered_velocity(const layout *input, carom_vec at) {
    double distance = sqrt(at.x * at.x + at.y * at.y);
    double scale = distance > 0 ? -input->steering_speed / distance : 0;
    return (carom_vec){scale * at.x, scale * at.y};
}

balls staggered_pegs(int columns, int rows, double space, double r) {
    balls pegs = balls_make(columns * rows, r);
    for (int i = 0; i < pegs.count; i++) {
        int row = i / columns;
        pegs.at[i] = (carom_vec){space * (1 + i % columns + 0.5 * (row % 2)), space * (1 + row)};
    }
    return pegs;
}
