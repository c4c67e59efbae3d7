#include "scene/scatter.h"

#include "base/maths.h"
#include "scene/message.h"
#include "scene/placed.h"
#include "scene/random.h"

enum {
    TRIES_IN_A_STEP = 32,   /* for a timed circle, which can wait */
    TRIES_AT_ONCE = 200000, /* for one that cannot */
    /* Bounds on all the tries that fail, which grow without end near the jam. */
    CROWDED_TRIES = 5000000,
    CROWDED_TRIES_A_CIRCLE = 60, /* enough for equal circles, up to MOST_COVER */
    STAGES = 24,                 /* of a huge entry, after each of which its prospects are judged */
    LEAST_STAGE = 4096,          /* fewer circles are too noisy a sample */
    LARGE_CROWD = 20000,         /* fewer are quick to try */
    MOST_IN_A_STEP = 1000000,    /* of a timed entry */
    TRAITS_A_CIRCLE = 3
};

/* Circles dropped at random jam when they cover 0.547 of a plane, and use up the tries before. */
static const double MOST_COVER = 0.5, MOST_COVER_OF_FEW = 2;
static const double MARGIN_OF_DOUBT = 1.25;
/* Of a step: a release that is due at a step's end does not miss it by a rounding error. */
static const double TIME_SLACK = 1e-6;

void crm_scatter_seed(crm_scatter *scatter, int64_t scene_seed, uint64_t key) {
    uint64_t state = (uint64_t)scene_seed;
    state = crm_draw_bits(&state) ^ crm_splitmix(key);
    scatter->traits = crm_draw_bits(&state);
    scatter->places = crm_draw_bits(&state);
}

carom_circle crm_scatter_circle(const crm_scatter *scatter, int64_t number) {
    uint64_t state = scatter->traits + CRM_RANDOM_STRIDE * TRAITS_A_CIRCLE * (uint64_t)number;
    carom_circle circle = scatter->model;
    circle.r = crm_draw_between(&state, scatter->r_low, scatter->r_high);
    circle.v.x += crm_draw_between(&state, -scatter->v_spread, scatter->v_spread);
    circle.v.y += crm_draw_between(&state, -scatter->v_spread, scatter->v_spread);
    circle.color = scatter->colors[number % scatter->color_count];
    return circle;
}

static double inset(int32_t bound, double r) {
    if (bound == CAROM_BOUND_WALL) {
        return r;
    }
    return bound == CAROM_BOUND_WRAP ? 0 : -INFINITY;
}

crm_box crm_scatter_room(const crm_scatter *scatter, const carom_settings *settings, double r) {
    const int32_t *sides = settings->sides;
    crm_box room = scatter->region;
    room.min.x = greater(room.min.x, settings->min.x + inset(sides[CAROM_SIDE_XMIN], r));
    room.min.y = greater(room.min.y, settings->min.y + inset(sides[CAROM_SIDE_YMIN], r));
    room.max.x = lesser(room.max.x, settings->max.x - inset(sides[CAROM_SIDE_XMAX], r));
    room.max.y = lesser(room.max.y, settings->max.y - inset(sides[CAROM_SIDE_YMAX], r));
    return room;
}

carom_status crm_scatter_check(const crm_scatter *scatter, const carom_settings *settings,
                               carom_message *message) {
    double low = scatter->r_low;
    double high = scatter->r_high;
    crm_box room = crm_scatter_room(scatter, settings, high);
    if (scatter->count > 0 && (room.min.x > room.max.x || room.min.y > room.max.y)) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "a circle of radius %g does not fit both in the region and in the bounds",
                          high);
    }
    room = box_grow(crm_scatter_room(scatter, settings, low), high);
    double area = (room.max.x - room.min.x) * (room.max.y - room.min.y);
    double cover =
        (double)scatter->count * CRM_PI * (low * low + low * high + high * high) / 3 / area;
    if (scatter->layout == CRM_LAYOUT_RANDOM && scatter->avoids_own &&
        !crm_scatter_is_timed(scatter) &&
        cover > (scatter->count < LARGE_CROWD ? MOST_COVER_OF_FEW : MOST_COVER)) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "%lld circles would cover %.0f%% of the region, and random places fill "
                          "up at about 50%%; the layouts \"packed\" and \"hex\" go further",
                          (long long)scatter->count, 100 * cover);
    }
    return CAROM_OK;
}

typedef struct release {
    crm_scatter *scatter;
    carom_world *world;
    carom_settings settings;
    carom_filter filter;
    crm_placed_circles placed;
    int64_t crowded_tries_left;
    int64_t left_before_stage, cost_of_last_stage;
} release;

static int64_t count_due(const release *job) {
    const crm_scatter *scatter = job->scatter;
    double elapsed = carom_world_time(job->world) + TIME_SLACK * job->settings.dt - scatter->start;
    if (elapsed < 0) {
        return 0;
    }
    double due = scatter->every > 0 ? floor(elapsed / scatter->every) + 1 : INFINITY;
    int64_t waiting = (int64_t)lesser(due, (double)scatter->count) - scatter->released;
    return crm_scatter_is_timed(scatter) && waiting > MOST_IN_A_STEP ? MOST_IN_A_STEP : waiting;
}

static carom_status test_place(release *job, vec at, double r, bool *clear) {
    *clear = !(job->scatter->avoids_own && crm_placed_touches(&job->placed, at, r));
    if (!*clear) {
        job->crowded_tries_left--;
        return CAROM_OK;
    }
    const carom_found *found = NULL;
    int64_t count = 0;
    if (job->filter.find) {
        CRM_TRY(carom_world_query_overlap(job->world, at.x, at.y, r, &job->filter, &found, &count));
    }
    job->crowded_tries_left -= count;
    *clear = count == 0;
    return CAROM_OK;
}

static carom_status find_place(release *job, carom_circle *circle, bool *clear) {
    crm_scatter *scatter = job->scatter;
    crm_box room = crm_scatter_room(scatter, &job->settings, circle->r);
    int tries = crm_scatter_is_timed(scatter) ? TRIES_IN_A_STEP : TRIES_AT_ONCE;
    job->crowded_tries_left += CROWDED_TRIES_A_CIRCLE;
    for (*clear = false; !*clear && tries > 0 && job->crowded_tries_left > 0; tries--) {
        circle->at = crm_draw_place(&scatter->places, room);
        CRM_TRY(test_place(job, circle->at, circle->r, clear));
    }
    return CAROM_OK;
}

static carom_status add_next(release *job, vec at) {
    carom_circle circle = crm_scatter_circle(job->scatter, job->scatter->released);
    circle.at = at;
    CRM_TRY(carom_world_add_circle(job->world, &circle, NULL));
    job->scatter->released++;
    return CAROM_OK;
}

/* The tries that a stage costs grow at least geometrically as the region fills, so an entry that
 * will use them up can be given up long before it does. */
static bool is_hopeless(release *job, int64_t stage, int64_t stages_left) {
    int64_t allowance = CROWDED_TRIES_A_CIRCLE * stage;
    int64_t cost = stage + allowance + job->left_before_stage - job->crowded_tries_left;
    double growth = job->cost_of_last_stage ? (double)cost / (double)job->cost_of_last_stage : 1;
    job->left_before_stage = job->crowded_tries_left;
    job->cost_of_last_stage = cost;
    double next = (double)cost, needed = 0;
    for (int64_t i = 0; i < stages_left; i++) {
        next *= growth;
        needed += next;
    }
    return needed > MARGIN_OF_DOUBT * (double)(job->crowded_tries_left + allowance * stages_left);
}

/* While the world's circles are being searched none is added, since each would outdate its index.
 */
static carom_status place_and_add(release *job, int64_t due, bool deferred) {
    int64_t first = job->scatter->released;
    int64_t stage = due / STAGES;
    bool judged = stage >= LEAST_STAGE && !crm_scatter_is_timed(job->scatter);
    bool clear = true;
    for (int64_t i = 0; clear && i < due; i++) {
        if (judged && i > 0 && i % stage == 0 && is_hopeless(job, stage, (due - i) / stage)) {
            break;
        }
        carom_circle circle = crm_scatter_circle(job->scatter, first + i);
        CRM_TRY(find_place(job, &circle, &clear));
        if (clear && deferred) {
            crm_placed_add(&job->placed, circle.at, circle.r);
        } else if (clear) {
            CRM_TRY(add_next(job, circle.at));
        }
    }
    for (uint32_t i = 0; i < job->placed.count; i++) {
        CRM_TRY(add_next(job, job->placed.spots[i].at));
    }
    return CAROM_OK;
}

vec crm_scatter_period(const carom_settings *settings) {
    vec size = vec_sub(settings->max, settings->min);
    return (vec){settings->sides[CAROM_SIDE_XMIN] == CAROM_BOUND_WRAP ? size.x : 0,
                 settings->sides[CAROM_SIDE_YMIN] == CAROM_BOUND_WRAP ? size.y : 0};
}

static carom_status release_due(release *job, int64_t due, carom_message *message) {
    const crm_scatter *scatter = job->scatter;
    bool circles = scatter->avoids_circles && carom_world_circle_count(job->world) > 0;
    carom_filter_init(&job->filter, sizeof job->filter);
    job->filter.kind = scatter->model.kind;
    job->filter.find = (circles ? CAROM_FIND_CIRCLES : 0) |
                       (carom_world_fixture_count(job->world) > 0 ? CAROM_FIND_FIXTURES : 0);
    bool deferred = circles || scatter->avoids_own;
    if (deferred &&
        !crm_placed_create(&job->placed, crm_scatter_room(scatter, &job->settings, scatter->r_low),
                           crm_scatter_period(&job->settings), scatter->r_high, (size_t)due)) {
        return crm_out_of_memory(message);
    }
    carom_status status = place_and_add(job, due, deferred);
    return status ? crm_report(message, status, "%s", carom_world_error(job->world)) : CAROM_OK;
}

carom_status crm_scatter_release(crm_scatter *scatter, carom_world *world, carom_message *message) {
    if (scatter->released == scatter->count) {
        return CAROM_OK;
    }
    release job = {.scatter = scatter,
                   .world = world,
                   .crowded_tries_left = CROWDED_TRIES,
                   .left_before_stage = CROWDED_TRIES};
    carom_settings_init(&job.settings, sizeof job.settings);
    carom_world_get_settings(world, &job.settings);
    int64_t due = count_due(&job);
    carom_status status = due > 0 ? release_due(&job, due, message) : CAROM_OK;
    crm_placed_free(&job.placed);
    if (!status && !crm_scatter_is_timed(scatter) && scatter->released < scatter->count) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "found clear places for only %lld of %lld circles; ask for fewer or "
                          "smaller ones, give them more room, or set \"layout\": \"packed\"",
                          (long long)scatter->released, (long long)scatter->count);
    }
    return status;
}
