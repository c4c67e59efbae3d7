#include "index/crowds.h"

#include "index/pair_sort.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct disc {
    vec at;
    double r;
} disc;

static vec within(uint64_t *seed, double half) {
    double x = random_between(seed, -half, half);
    return (vec){x, random_between(seed, -half, half)};
}

static vec clump_centre(uint64_t clump, double half) {
    return within(&clump, half);
}

/* Every other circle lies a few last places inside or outside the one before. */
static disc tangent_to(disc other, double r, uint64_t *seed) {
    double angle = random_bits(seed) % 2 ? random_between(seed, 0, 7)
                                         : acos(0) * (double)(random_bits(seed) % 4);
    double apart = (other.r + r) * (1 + random_between(seed, -1e-15, 1e-15));
    return (disc){vec_step(other.at, (vec){cos(angle), sin(angle)}, apart), r};
}

static disc disc_of(layout kind, size_t i, size_t count, disc last, uint64_t *seed) {
    double half = sqrt(5 * (double)count), r = random_between(seed, 0.5, 1.5);
    double along = random_between(seed, 0, 3 * (double)count);
    size_t side = (size_t)sqrt((double)count) + 1, row = i / side;
    vec at = within(seed, half);
    switch (kind) {
    case LATTICE:
        return (disc){{(double)(i % side), (double)row}, 0.5};
    case DENSE:
        return (disc){vec_scale(at, 0.15), r};
    case GIANTS:
        return (disc){at, random_bits(seed) % (20 + count / 20)
                              ? r
                              : pow(half, random_between(seed, 0.3, 1.2))};
    case MILLION_TO_ONE:
        return (disc){vec_scale(at, 10), pow(10, random_between(seed, -4, 2))};
    case FAR_CLUMPS:
        return (disc){vec_step(clump_centre(i % 7, 1e7), at, 0.3), r};
    case MANY_CLUMPS:
        return (disc){vec_add(clump_centre(i / 50, 1e5), within(seed, 15)), r};
    case OUTLIERS:
        return (disc){i % 400 < 398 ? at : (vec){pow(10, 3 + (double)(i / 400 % 28)), r}, r};
    case ACROSS:
        return (disc){{along, 7}, r};
    case UPRIGHT:
        return (disc){{-7, along}, r};
    case CROSS:
        return (disc){i % 2 ? (vec){along, 0} : (vec){0, along}, r};
    case POINTS:
        return (disc){random_bits(seed) % 3 ? at : last.at, 0};
    case TANGENT:
        return i % 2 ? tangent_to(last, 1.5, seed) : (disc){at, 1.5};
    case FAR_FROM_ORIGIN:
        return (disc){vec_add(at, (vec){3e15, -1e14}), r};
    case EVERY_SCALE:
        r = pow(10, random_between(seed, -200, 29));
        return (disc){within(seed, 9 * r), r};
    default:
        return (disc){at, r};
    }
}

crowd crowd_make(layout kind, size_t count, uint64_t seed) {
    crowd made = {
        malloc(count * sizeof(vec) + !count), malloc(count * sizeof(double) + !count), {0}};
    assert_true(made.at && made.r);
    disc last = {0};
    for (size_t i = 0; i < count; i++) {
        last = disc_of(kind, i, count, last, &seed);
        made.at[i] = last.at;
        made.r[i] = last.r;
    }
    made.discs = (crm_discs){.count = count, .at = made.at, .r = made.r};
    return made;
}

/* Often the crowd's own extent; at times far more, or as little as a circle. */
static double period_for(double extent, double size, uint64_t *seed) {
    switch (random_bits(seed) % 8) {
    case 0:
    case 1:
    case 2:
        return greater(extent, size);
    case 3:
        return greater(extent, size) * pow(10, random_between(seed, 0, 7));
    case 4:
        return size * random_between(seed, 0.5, 16);
    default:
        return 0;
    }
}

static double wrap(double at, double period) {
    return period > 0 ? fmod(at, period) + (at < 0 ? period : 0) : at;
}

void crowd_vary(crowd *circles, uint64_t seed) {
    crm_discs *discs = &circles->discs;
    double scale = random_bits(&seed) % 2 ? 1 : pow(2, -(double)(random_bits(&seed) % 600));
    scale = random_bits(&seed) % 2 ? scale : pow(scale, 0.1);
    crm_box box = {0};
    for (size_t i = 0; i < discs->count; i++) {
        circles->at[i] = vec_scale(circles->at[i], scale);
        circles->r[i] *= scale;
        box = box_join(box, box_around(circles->at[i], 0));
    }
    discs->margin = random_bits(&seed) % 2 ? 0 : scale * random_between(&seed, 0, 2);
    discs->period.x = period_for(box.max.x - box.min.x, scale, &seed);
    discs->period.y =
        period_for(box.max.y - box.min.y, discs->period.x > 0 ? 20 * scale : scale, &seed);
    double left_out = random_bits(&seed) % 3 ? 0 : random_between(&seed, 0, 1.1);
    for (size_t i = 0; i < discs->count; i++) {
        vec *at = &circles->at[i];
        *at = (vec){wrap(at->x, discs->period.x), wrap(at->y, discs->period.y)};
        at->x += random_bits(&seed) % 64 ? 0 : discs->period.x;
        circles->r[i] = random_between(&seed, 0, 1) < left_out ? -1 : circles->r[i];
    }
}

void crowd_free(crowd *circles) {
    free(circles->at);
    free(circles->r);
}

carom_search crowd_search(const crowd *circles) {
    carom_search search;
    carom_search_init(&search, sizeof search);
    search.count = (int64_t)circles->discs.count;
    search.at = (const double *)circles->at;
    search.r = circles->r;
    return search;
}

static double shortest(double offset, double period) {
    return period > 0 ? offset - period * nearbyint(offset / period) : offset;
}

bool crowd_touches(const crm_discs *discs, size_t id, vec at, double r, double margin) {
    double dx = shortest(at.x - discs->at[id].x, discs->period.x);
    double dy = shortest(at.y - discs->at[id].y, discs->period.y);
    double sum = r + discs->r[id] + margin;
    return discs->r[id] >= 0 && dx * dx + dy * dy <= sum * sum;
}

crm_pairs crowd_pairs(const crm_discs *discs) {
    crm_runtime runtime = {0};
    crm_pairs pairs = {0};
    for (uint32_t a = 0; a < discs->count; a++) {
        for (uint32_t b = a + 1; b < discs->count && discs->r[a] >= 0; b++) {
            if (crowd_touches(discs, b, discs->at[a], discs->r[a], discs->margin)) {
                assert_true(CRM_PUSH(&runtime, pairs, ((carom_pair){a, b})));
            }
        }
    }
    return pairs;
}

crm_runtime runtime_of(int32_t index, int32_t simd, int32_t threads) {
    carom_runtime asked = {.size = sizeof asked, .index = index, .simd = simd, .threads = threads};
    crm_runtime runtime;
    assert_null(crm_runtime_resolve(&runtime, &asked));
    return runtime;
}

void sort_pairs(crm_pairs *pairs) {
    crm_runtime runtime = runtime_of(CAROM_INDEX_AUTO, CAROM_SIMD_AUTO, 1);
    crm_pair_sorter sorter = {0};
    assert_true(crm_sort_pairs(&runtime, &sorter, pairs, 1 << 20));
    crm_pair_sorter_release(&runtime, &sorter);
}

void assert_same_pairs(crm_pairs *got, const crm_pairs *want) {
    sort_pairs(got);
    assert_int_equal(got->count, want->count);
    assert_true(!want->count || !memcmp(got->items, want->items, want->count * sizeof(carom_pair)));
}

crm_pairs pairs_by(const crm_runtime *runtime, const crm_discs *discs) {
    crm_index *index = crm_index_create(runtime);
    crm_pairs pairs = {0};
    assert_ok(crm_index_build(index, discs));
    assert_ok(crm_index_pairs(index, SIZE_MAX, &pairs));
    crm_index_destroy(index);
    return pairs;
}
