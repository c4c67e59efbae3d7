/* A triangular lattice, stretched to fill its region, with its nearest sites as far apart as they
 * can be. The circles take its sites in a random order, and those left over are vacancies. */
#include "scene/buffer.h"
#include "scene/random.h"
#include "scene/scatter_dense.h"

#include <stdlib.h>

enum {
    MOST_REFINEMENTS = 24, /* of a lattice whose sites obstacles take */
    MOST_SITES_A_CIRCLE = 64,
    SITES_OF_ANY_LATTICE = 1 << 20
};

/* Rows run along x, or if it is turned along y, and every other one is shifted by half a site. */
typedef struct lattice {
    int64_t columns, rows;
    bool is_turned;
    vec corner, step;
    double nearest; /* the distance between two sites, or a site and its own image */
} lattice;

typedef struct frame {
    vec corner, size;
    bool wraps_x, wraps_y;
} frame;

static vec turned(vec a) {
    return (vec){a.y, a.x};
}

static lattice lattice_in(frame room, int64_t columns, int64_t rows) {
    double across = (double)columns - (room.wraps_x ? 0 : rows > 1 ? 0.5 : 1);
    double up = (double)rows - !room.wraps_y;
    lattice made = {columns,
                    rows,
                    false,
                    room.corner,
                    {across > 0 ? room.size.x / across : 0, up > 0 ? room.size.y / up : 0},
                    INFINITY};
    if (room.wraps_x || columns > 1) {
        made.nearest = made.step.x;
    }
    if (rows > 1) {
        made.nearest = lesser(made.nearest, vec_length((vec){made.step.x / 2, made.step.y}));
    }
    if (room.wraps_y || rows > 2) {
        made.nearest = lesser(made.nearest, (rows > 1 ? 2 : 1) * made.step.y);
    }
    /* Across a wrapped side sites lie evenly, and a lone row or column in the middle. */
    made.corner.x += room.wraps_x ? made.step.x / 4 : across > 0 ? 0 : room.size.x / 2;
    made.corner.y += room.wraps_y ? made.step.y / 2 : up > 0 ? 0 : room.size.y / 2;
    return made;
}

static frame frame_of(const crm_dense *dense, double r, double inset) {
    crm_box room = crm_dense_room(dense, dense->entries[0], r + inset);
    vec wrapping = crm_dense_wrapping(dense, room), size = vec_sub(room.max, room.min);
    /* A region that nearly goes round must keep its ends apart. */
    double apart = 2 * r * (1 + 2 * CRM_DENSE_HAIR);
    if (dense->period.x > 0 && wrapping.x == 0) {
        size.x = lesser(size.x, greater(dense->period.x - apart, 0));
    }
    if (dense->period.y > 0 && wrapping.y == 0) {
        size.y = lesser(size.y, greater(dense->period.y - apart, 0));
    }
    return (frame){room.min, size, wrapping.x > 0, wrapping.y > 0};
}

static lattice lattice_for(frame room, int64_t columns, int64_t rows, bool is_turned) {
    frame own = is_turned
                    ? (frame){turned(room.corner), turned(room.size), room.wraps_y, room.wraps_x}
                    : room;
    /* Shifted rows can wrap only in twos. */
    lattice made = lattice_in(own, columns, rows + (own.wraps_y && rows > 1 && rows % 2));
    made.is_turned = is_turned;
    return made;
}

/* One of the two counts is at most the square root of the sites. */
static lattice widest_lattice(frame room, int64_t sites) {
    lattice best = {.nearest = -1};
    for (int64_t few = 1; (few - 2) * few <= sites; few++) {
        int64_t many = (sites + few - 1) / few;
        for (int way = 0; way < 4; way++) {
            lattice tried = lattice_for(room, way % 2 ? few : many, way % 2 ? many : few, way >= 2);
            best = tried.nearest > best.nearest ? tried : best;
        }
    }
    return best;
}

static bool keeps_apart(lattice sites, double r) {
    return sites.nearest > 2 * r * (1 + CRM_DENSE_HAIR);
}

/* The most sites that a lattice can have here, from `low`, which it can, to below `high`. */
static int64_t most_sites(frame room, double r, int64_t low, int64_t high) {
    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        *(keeps_apart(widest_lattice(room, middle), r) ? &low : &high) = middle;
    }
    return low;
}

/* Gives walls some of the gap that the circles have between them. */
static lattice stand_off(const crm_dense *dense, lattice sites, double r) {
    frame room = frame_of(dense, r, (sites.nearest - 2 * r) / 4);
    if (!(room.size.x >= 0 && room.size.y >= 0)) {
        return sites;
    }
    lattice inner = lattice_for(room, sites.columns, sites.rows, sites.is_turned);
    return keeps_apart(inner, r) ? inner : sites;
}

static carom_status list_clear_sites(const crm_dense *dense, lattice sites, double r,
                                     crm_buffer *clear) {
    int32_t kind = dense->entries[0]->model.kind;
    for (size_t i = 0; i < dense->entry_count; i++) {
        kind = dense->entries[i]->model.kind == kind ? kind : CAROM_NONE;
    }
    clear->size = 0;
    for (int64_t row = 0; row < sites.rows; row++) {
        for (int64_t column = 0; column < sites.columns; column++) {
            vec at = {sites.corner.x + sites.step.x * ((double)column + (row % 2 ? 0.5 : 0)),
                      sites.corner.y + sites.step.y * (double)row};
            at = sites.is_turned ? turned(at) : at;
            const carom_found *found = NULL;
            int64_t count = 0;
            CRM_TRY(crm_dense_obstacles(dense, kind, at, r, &found, &count));
            if (!count && !crm_buffer_add(clear, &at, sizeof at)) {
                return CAROM_ERROR_MEMORY;
            }
        }
    }
    return CAROM_OK;
}

static carom_status find_sites(const crm_dense *dense, double r, crm_buffer *clear,
                               carom_message *message) {
    frame room = frame_of(dense, r, 0);
    int64_t count = (int64_t)dense->count, wanted = count, found = 0;
    int64_t most = most_sites(room, r, 0, MOST_SITES_A_CIRCLE * count + SITES_OF_ANY_LATTICE);
    if (most < count) {
        return crm_report(
            message, CAROM_ERROR_FORMAT,
            "a hexagonal lattice in this region has room for %lld circles of radius %g, not %lld",
            (long long)most, r, (long long)count);
    }
    for (int tries = 1;; tries++) {
        lattice sites = stand_off(dense, widest_lattice(room, wanted), r);
        CRM_TRY(list_clear_sites(dense, sites, r, clear));
        found = (int64_t)(clear->size / sizeof(vec));
        if (found >= count) {
            return CAROM_OK;
        }
        if (wanted == most) {
            return crm_report(message, CAROM_ERROR_FORMAT,
                              "only %lld sites of the hexagonal lattice are clear of fixtures and "
                              "other circles, not %lld",
                              (long long)found, (long long)count);
        }
        double finer =
            (double)(sites.columns * sites.rows) * (double)count / greater((double)found, 0.5);
        wanted = tries < MOST_REFINEMENTS && finer + 1 < (double)most ? (int64_t)finer + 1 : most;
    }
}

carom_status crm_place_hex(crm_dense *dense, vec **at, carom_message *message) {
    double r = 0;
    for (size_t i = 0; i < dense->entry_count; i++) {
        r = greater(r, dense->entries[i]->r_high);
    }
    crm_buffer clear = {0};
    carom_status status = find_sites(dense, r, &clear, message);
    vec *sites = *at = clear.data;
    size_t count = clear.size / sizeof *sites;
    for (size_t i = 0; !status && i < dense->count; i++) {
        size_t other = i + (size_t)(crm_draw_bits(&dense->random) % (count - i));
        vec kept = sites[i];
        sites[i] = sites[other];
        sites[other] = kept;
    }
    return status;
}
