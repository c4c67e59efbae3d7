#include "scene/placed.h"

#include <stdlib.h>

bool crm_placed_create(crm_placed_circles *placed, crm_box region, vec period, double largest_r,
                       size_t capacity) {
    /* No cell is narrower than a circle, and there are no more cells than circles. */
    vec size = vec_sub(region.max, region.min);
    double most = (double)capacity;
    double side = greater(2 * largest_r, sqrt(size.x * size.y / most));
    double columns = floor(clamp(size.x / side, 1, most));
    double rows = floor(clamp(size.y / side, 1, most / columns));
    *placed = (crm_placed_circles){region,
                                   period,
                                   largest_r,
                                   {columns / greater(size.x, side), rows / greater(size.y, side)},
                                   (int32_t)columns,
                                   (int32_t)rows,
                                   calloc((size_t)(columns * rows), sizeof *placed->first),
                                   malloc(capacity * sizeof *placed->spots),
                                   0};
    return placed->first && placed->spots;
}

void crm_placed_free(crm_placed_circles *placed) {
    free(placed->first);
    free(placed->spots);
}

static int32_t column_of(const crm_placed_circles *placed, double x) {
    return (int32_t)clamp((x - placed->region.min.x) * placed->cells_a_unit.x, 0,
                          placed->columns - 1);
}

static int32_t row_of(const crm_placed_circles *placed, double y) {
    return (int32_t)clamp((y - placed->region.min.y) * placed->cells_a_unit.y, 0, placed->rows - 1);
}

static bool touches_in_cell(const crm_placed_circles *placed, int32_t cell, vec at, double r) {
    for (uint32_t link = placed->first[cell]; link; link = placed->spots[link - 1].next) {
        const crm_spot *spot = &placed->spots[link - 1];
        vec apart = vec_sub(spot->at, at);
        if (vec_dot(apart, apart) <= (spot->r + r) * (spot->r + r)) {
            return true;
        }
    }
    return false;
}

static bool touches_near(const crm_placed_circles *placed, vec at, double r) {
    crm_box reach = box_around(at, (r + placed->largest_r) * (1 + 1e-9));
    if (!box_meets(reach, placed->region)) {
        return false;
    }
    int32_t first_column = column_of(placed, reach.min.x);
    int32_t last_column = column_of(placed, reach.max.x);
    int32_t last_row = row_of(placed, reach.max.y);
    for (int32_t row = row_of(placed, reach.min.y); row <= last_row; row++) {
        for (int32_t column = first_column; column <= last_column; column++) {
            if (touches_in_cell(placed, row * placed->columns + column, at, r)) {
                return true;
            }
        }
    }
    return false;
}

bool crm_placed_touches(const crm_placed_circles *placed, vec at, double r) {
    int wraps_x = placed->period.x > 0;
    int wraps_y = placed->period.y > 0;
    for (int i = -wraps_x; i <= wraps_x; i++) {
        for (int j = -wraps_y; j <= wraps_y; j++) {
            vec image = {at.x + i * placed->period.x, at.y + j * placed->period.y};
            if (touches_near(placed, image, r)) {
                return true;
            }
        }
    }
    return false;
}

void crm_placed_add(crm_placed_circles *placed, vec at, double r) {
    uint32_t *first =
        &placed->first[row_of(placed, at.y) * placed->columns + column_of(placed, at.x)];
    placed->spots[placed->count++] = (crm_spot){at, r, *first};
    *first = placed->count;
}
