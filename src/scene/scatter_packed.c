/* A disordered packing, as in O'Hern, Silbert, Liu and Nagel (2003): circles are dropped at random
 * whatever they overlap, and then go down the energy of springs between those that do. Below the
 * jamming point that ends with no overlap. The springs begin a little outside the rims, so that the
 * descent need not be finished. */
#include "base/maths.h"
#include "scene/random.h"
#include "scene/scatter_dense.h"

#include <stdlib.h>

enum {
    LEAST_LIST_AGE = 6,     /* iterations for which a neighbour list serves, even if outdated */
    PATIENCE = 250,         /* iterations in which the energy must fall, or the packing is jammed */
    CIRCLES_TO_TRY = 20000, /* a small packing may jam by chance, so it gets several starts */
    MOST_STARTS = 40,
    DROPS_A_CIRCLE = 50, /* on average, to miss the obstacles */
    SPARE_DROPS = 100000,
    LEAST_INERTIA = 3 /* a circle moves by its force over its count of contacts, or over this */
};

static const double MOST_COVER = 0.8, ROUNDED_COVER = 0.005;
/* Shares of a circle's radius. */
static const double SPRING_REACH = 0.012, SKIN = 0.3, LONGEST_MOVE = 0.5;
/* The share of its velocity that a circle keeps from one iteration to the next. */
static const double MOMENTUM = 0.96, FREE_MOMENTUM = 0.8;
static const double LEAST_FALL = 0.8; /* of the energy, in the iterations of PATIENCE */

typedef struct disc {
    vec at, force;
    double r;
    int32_t contacts;
    int32_t kind;
    vec velocity, listed_at;
    crm_box room;
    uint64_t order;  /* along strips of the plane, so that neighbours share cache lines */
    uint32_t number; /* among the entries' circles */
    bool is_near_obstacle;
} disc;

typedef struct packing {
    crm_dense *dense;
    disc *discs;
    vec *centres; /* and `reaches`, for the finder */
    double *reaches;
    carom_finder *finder;
    const carom_pair *pairs;
    int64_t pair_count;
    /* As of the last forces. */
    double energy;
    int64_t overlaps;
} packing;

static double area_of(const crm_scatter *entry) {
    double low = entry->r_low, high = entry->r_high;
    return (double)entry->count * CRM_PI * (low * low + low * high + high * high) / 3;
}

/* All that the entry's circles can cover. */
static crm_box reach_of(const crm_dense *dense, const crm_scatter *entry) {
    crm_box room = crm_scatter_room(entry, &dense->settings, entry->r_high);
    return box_grow(room, entry->r_high);
}

static double cover_of(const crm_dense *dense, crm_box box) {
    double covered = 0;
    for (size_t i = 0; i < dense->entry_count; i++) {
        crm_box own = reach_of(dense, dense->entries[i]);
        bool inside = own.min.x >= box.min.x && own.min.y >= box.min.y && own.max.x <= box.max.x &&
                      own.max.y <= box.max.y;
        covered += inside ? area_of(dense->entries[i]) : 0;
    }
    vec size = vec_sub(box.max, box.min), period = dense->period;
    return covered / (period.x > 0 ? lesser(size.x, period.x) : size.x) /
           (period.y > 0 ? lesser(size.y, period.y) : size.y);
}

static carom_status check_cover(const crm_dense *dense, carom_message *message) {
    crm_box all = reach_of(dense, dense->entries[0]);
    double cover = 0;
    for (size_t i = 0; i < dense->entry_count; i++) {
        crm_box own = reach_of(dense, dense->entries[i]);
        cover = greater(cover, cover_of(dense, own));
        all = box_join(all, own);
    }
    cover = greater(cover, cover_of(dense, all));
    if (cover > MOST_COVER + ROUNDED_COVER) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "the packed circles would cover %.1f%% of their region, and the limit is "
                          "%.0f%%; the layout \"hex\" goes further, and so does growth",
                          100 * cover, 100 * MOST_COVER);
    }
    return CAROM_OK;
}

static int by_order(const void *first, const void *second) {
    const disc *a = first, *b = second;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order)
                                : (a->number > b->number) - (a->number < b->number);
}

static void sort_along_strips(const packing *job) {
    size_t count = job->dense->count;
    crm_box box = box_around(job->discs[0].at, job->discs[0].r);
    for (size_t i = 0; i < count; i++) {
        box = box_join(box, box_around(job->discs[i].at, job->discs[i].r));
    }
    vec size = vec_sub(box.max, box.min);
    double strips = sqrt((double)count) / 4;
    for (disc *one = job->discs; one < job->discs + count; one++) {
        vec offset = vec_sub(one->at, box.min);
        uint64_t strip = size.y > 0 ? (uint64_t)(offset.y / size.y * strips) : 0;
        one->order = strip << 32 | (size.x > 0 ? (uint64_t)(offset.x / size.x * 0x1p31) : 0);
    }
    qsort(job->discs, count, sizeof *job->discs, by_order);
}

/* A centre inside an obstacle might be pushed out on the wrong side, or not at all. */
static carom_status drop(const packing *job, bool *dropped) {
    crm_dense *dense = job->dense;
    int64_t drops_left = DROPS_A_CIRCLE * (int64_t)dense->count + SPARE_DROPS;
    disc *next = job->discs;
    for (size_t i = 0; i < dense->entry_count; i++) {
        const crm_scatter *entry = dense->entries[i];
        for (int64_t k = 0; k < entry->count; k++, next++) {
            double r = crm_scatter_circle(entry, k).r;
            *next = (disc){.r = r,
                           .kind = entry->model.kind,
                           .room = crm_dense_room(dense, entry, r),
                           .number = (uint32_t)(next - job->discs)};
            const carom_found *found = NULL;
            for (int64_t met = 1; met && drops_left > 0; drops_left--) {
                next->at = crm_draw_place(&dense->random, next->room);
                CRM_TRY(crm_dense_obstacles(dense, next->kind, next->at, r / 2, &found, &met));
            }
        }
    }
    *dropped = drops_left > 0;
    sort_along_strips(job);
    return CAROM_OK;
}

static carom_status list_neighbours(packing *job) {
    const crm_dense *dense = job->dense;
    for (size_t i = 0; i < dense->count; i++) {
        disc *one = &job->discs[i];
        const carom_found *found = NULL;
        int64_t met = 0;
        job->centres[i] = one->listed_at = one->at;
        job->reaches[i] = one->r * (1 + SPRING_REACH + SKIN);
        CRM_TRY(crm_dense_obstacles(dense, one->kind, one->at, job->reaches[i], &found, &met));
        one->is_near_obstacle = met > 0;
    }
    CAROM_DECLARE(carom_search, search);
    search.count = (int64_t)dense->count;
    search.at = &job->centres->x;
    search.r = job->reaches;
    search.period = dense->period;
    return carom_finder_find(job->finder, &search, &job->pairs, &job->pair_count);
}

static void push_apart(packing *job) {
    const vec period = job->dense->period;
    double energy = 0;
    int64_t overlaps = 0;
    for (int64_t i = 0; i < job->pair_count; i++) {
        const carom_pair *pair = &job->pairs[i];
        disc *a = &job->discs[pair->a], *b = &job->discs[pair->b];
        vec apart = vec_nearest_image(vec_sub(a->at, b->at), period);
        double sum = a->r + b->r, distance = vec_length(apart);
        double depth = greater(sum * (1 + SPRING_REACH) - distance, 0);
        /* Two that were dropped on one spot part along a diagonal, which suits any region. */
        vec force = distance > 0 ? vec_scale(apart, depth / distance) : (vec){depth, depth};
        a->force = vec_add(a->force, force);
        b->force = vec_sub(b->force, force);
        a->contacts += depth > 0;
        b->contacts += depth > 0;
        energy += depth * depth;
        overlaps += distance <= sum * (1 + CRM_DENSE_HAIR);
    }
    job->energy = energy;
    job->overlaps = overlaps;
}

static carom_status push_off_obstacles(packing *job) {
    const crm_dense *dense = job->dense;
    for (disc *one = job->discs; dense->has_obstacles && one < job->discs + dense->count; one++) {
        const carom_found *found = NULL;
        int64_t met = 0;
        double reach = 2 * SPRING_REACH * one->r;
        if (one->is_near_obstacle) {
            CRM_TRY(crm_dense_obstacles(dense, one->kind, one->at, one->r + reach, &found, &met));
        }
        for (int64_t i = 0; i < met; i++) {
            one->force = vec_step(one->force, found[i].normal, -found[i].distance);
            one->contacts++;
            job->energy += found[i].distance * found[i].distance;
            job->overlaps += found[i].distance + reach <= CRM_DENSE_HAIR * one->r;
        }
    }
    return CAROM_OK;
}

static double kept_in(double at, double *velocity, double low, double high, double period) {
    if (at >= low && at <= high) {
        return at;
    }
    if (period > 0 && high - low >= period) {
        return clamp(at < low ? at + period : at - period, low, high);
    }
    *velocity = 0;
    return clamp(at, low, high);
}

/* Nesterov's accelerated descent. Returns whether a circle has left its skin. */
static bool move_discs(const packing *job) {
    const vec period = job->dense->period;
    bool outdated = false;
    for (disc *one = job->discs; one < job->discs + job->dense->count; one++) {
        double inertia = one->contacts > LEAST_INERTIA ? one->contacts : LEAST_INERTIA;
        vec pull = vec_scale(one->force, 1 / inertia);
        vec velocity =
            vec_scale(vec_add(one->velocity, pull), one->contacts ? MOMENTUM : FREE_MOMENTUM);
        vec move = vec_add(velocity, pull);
        double longest = LONGEST_MOVE * one->r, skin = SKIN * one->r;
        if (vec_dot(move, move) > longest * longest) {
            move = vec_scale(move, longest / vec_length(move));
            velocity = vec_scale(move, 0.5);
        }
        one->at.x =
            kept_in(one->at.x + move.x, &velocity.x, one->room.min.x, one->room.max.x, period.x);
        one->at.y =
            kept_in(one->at.y + move.y, &velocity.y, one->room.min.y, one->room.max.y, period.y);
        one->velocity = velocity;
        one->force = (vec){0, 0};
        one->contacts = 0;
        vec strayed = vec_nearest_image(vec_sub(one->at, one->listed_at), period);
        outdated |= vec_dot(strayed, strayed) > skin * skin;
    }
    return outdated;
}

static carom_status relax(packing *job, bool *clear) {
    double energy_before = INFINITY;
    bool outdated = true;
    for (int64_t iteration = 0, age = LEAST_LIST_AGE;; iteration++, age++) {
        if (outdated && age >= LEAST_LIST_AGE) {
            CRM_TRY(list_neighbours(job));
            outdated = false;
            age = 0;
        }
        push_apart(job);
        CRM_TRY(push_off_obstacles(job));
        *clear = !job->overlaps && !outdated;
        if (*clear || (iteration % PATIENCE == 0 && !(job->energy < LEAST_FALL * energy_before))) {
            return CAROM_OK;
        }
        energy_before = iteration % PATIENCE ? energy_before : job->energy;
        outdated |= move_discs(job);
    }
}

static carom_status pack(packing *job, carom_message *message) {
    size_t count = job->dense->count;
    bool dropped = true, clear = false;
    for (size_t start = 0;
         dropped && !clear && start < MOST_STARTS && start * count < CIRCLES_TO_TRY; start++) {
        carom_status status = drop(job, &dropped);
        status = status || !dropped ? status : relax(job, &clear);
        if (status) {
            return crm_report(message, status, "the packing failed: %s", carom_status_text(status));
        }
    }
    if (!clear) {
        return crm_report(
            message, CAROM_ERROR_FORMAT,
            "the %lld packed circles jam before they are clear of each other and of what is in "
            "their way; ask for fewer or smaller ones, or give them more room",
            (long long)count);
    }
    for (size_t i = 0; i < count; i++) {
        job->centres[job->discs[i].number] = job->discs[i].at;
    }
    return CAROM_OK;
}

carom_status crm_place_packed(crm_dense *dense, vec **at, carom_message *message) {
    CRM_TRY(check_cover(dense, message));
    CAROM_DECLARE(carom_runtime, runtime);
    carom_world_get_runtime(dense->world, &runtime);
    packing job = {dense, calloc(dense->count, sizeof(disc)), calloc(dense->count, sizeof(vec)),
                   calloc(dense->count, sizeof(double))};
    carom_status status = job.discs && job.centres && job.reaches
                              ? carom_finder_create(&job.finder, &runtime)
                              : CAROM_ERROR_MEMORY;
    status = status ? status : pack(&job, message);
    carom_finder_destroy(job.finder);
    free(job.discs);
    free(job.reaches);
    *at = job.centres;
    return status;
}
