/* The order `best`, against a search of every sequence of merges. */
#include "discrete/worlds.h"

#include <string.h>

enum {
    MOST = 200
};

typedef struct bubble {
    double x, y, r, volume;
    uint64_t name; /* the sum of random numbers, one for each bubble in it */
} bubble;

static bool touch(bubble a, bubble b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= (a.r + b.r) * (a.r + b.r);
}

static bubble join(bubble a, bubble b) {
    double volume = a.volume + b.volume;
    return (bubble){(a.x * a.volume + b.x * b.volume) / volume,
                    (a.y * a.volume + b.y * b.volume) / volume, cbrt(volume), volume,
                    a.name + b.name};
}

/* Whether the search has been at these same bubbles before, by another sequence. */
static bool seen_before(const bubble *all, int count) {
    static uint64_t seen[1 << 18];
    uint64_t key = 0;
    for (int i = 0; i < count; i++) {
        uint64_t name = all[i].r > 0 ? all[i].name : 0;
        key += random_bits(&name);
    }
    bool again = seen[key >> 46] == key;
    seen[key >> 46] = key;
    return again;
}

static double largest_possible(bubble *all, int count) {
    double largest = 0;
    if (seen_before(all, count)) {
        return largest;
    }
    for (int i = 0; i < count; i++) {
        largest = fmax(largest, all[i].r);
        for (int j = i + 1; j < count && all[i].r > 0; j++) {
            bubble a = all[i];
            bubble b = all[j];
            if (b.r > 0 && touch(a, b)) {
                all[i] = join(a, b);
                all[j].r = 0;
                largest = fmax(largest, largest_possible(all, count));
                all[i] = a;
                all[j] = b;
            }
        }
    }
    return largest;
}

/* Each bubble lies by an earlier one; now and then just clear of it, to be reached by a merge. */
static carom_world *make_cluster(uint64_t seed, bubble *all, int count) {
    carom_settings settings = discrete_settings(CAROM_TOUCH_MERGE);
    settings.merge_order = CAROM_ORDER_BEST;
    carom_world *world = make_world(&settings);
    for (int i = 0; i < count; i++) {
        double r = random_between(&seed, 0.5, 2);
        bubble host = i ? all[random_bits(&seed) % (unsigned)i] : (bubble){0};
        double distance = (host.r + r) * random_between(&seed, 0.8, 1.05);
        double angle = random_between(&seed, 0, 6.283);
        /* Large clusters are strung out, or any order would take all of them. */
        if (i && count > 12) {
            host = all[i - 1];
            distance = 0.9 * (host.r + r);
            angle *= 0.7;
        }
        all[i] = (bubble){host.x + distance * cos(angle), host.y + distance * sin(angle), r,
                          r * r * r, random_bits(&seed)};
        add_circle(world, ball(all[i].x, all[i].y, r, 0, 0));
    }
    return world;
}

/* Checks that the plan merges only what touches, and leaves nothing touching. */
static double play_plan(carom_world *world, int32_t order, const bubble *start, int count) {
    bubble all[MOST];
    memcpy(all, start, count * sizeof *all);
    const carom_merge *merge = NULL;
    int64_t merges = 0;
    assert_ok(carom_world_plan_merges(world, order, &merge, &merges));
    for (; merges--; merge++) {
        bubble *a = &all[merge->circle];
        bubble *b = &all[merge->other];
        assert_true(a->r > 0 && b->r > 0 && touch(*a, *b));
        *a = join(*a, *b);
        b->r = 0;
        assert_near(fabs(merge->r - a->r) + fabs(merge->at.x - a->x), 0, 1e-12);
    }
    double largest = 0;
    for (int i = 0; i < count; i++) {
        largest = fmax(largest, all[i].r);
        for (int j = 0; j < i; j++) {
            assert_false(all[i].r > 0 && all[j].r > 0 && touch(all[i], all[j]));
        }
    }
    return largest;
}

TEST(best_agrees_with_exhaustive_search) {
    int beats_greed = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        bubble all[MOST];
        int count = seed % 100 ? 3 + (int)(seed % 8) : 11 + (int)(seed / 100 % 2);
        carom_world *world = make_cluster(seed, all, count);
        double best = play_plan(world, CAROM_ORDER_BEST, all, count);
        assert_near(best, largest_possible(all, count), 1e-12);
        beats_greed += best > play_plan(world, CAROM_ORDER_LARGEST, all, count) + 1e-9;
        assert_ok(carom_world_step(world));
        assert_near(stats_of(world).largest_r, best, 1e-12);
        carom_world_destroy(world);
    }
    assert_true(beats_greed > 100);
}

TEST(best_is_never_worse_than_greed_in_large_clusters) {
    int beats_both = 0;
    for (int count = 13; count < MOST; count += 1 + count / 20) {
        bubble all[MOST];
        carom_world *world = make_cluster((uint64_t)count, all, count);
        double greedy = fmax(play_plan(world, CAROM_ORDER_LARGEST, all, count),
                             play_plan(world, CAROM_ORDER_GAIN, all, count));
        double best = play_plan(world, CAROM_ORDER_BEST, all, count);
        assert_true(best > greedy - 1e-12);
        beats_both += best > greedy + 1e-9;
        carom_world_destroy(world);
    }
    assert_true(beats_both > 10);
}

/* The copy's slots are in another order, and it has another index. */
TEST(best_does_not_depend_on_slots) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        carom_world *worlds[2];
        for (int i = 0; i < 2; i++) {
            carom_runtime runtime = runtime_with(1, i ? CAROM_INDEX_QUADTREE : CAROM_INDEX_GRID, 0);
            carom_world *world = worlds[i] = random_world(seed, 500, &runtime);
            carom_settings settings = discrete_settings(0);
            assert_ok(carom_world_get_settings(world, &settings));
            settings.merge_order = CAROM_ORDER_BEST;
            assert_ok(carom_world_set_settings(world, &settings));
            for (carom_id id = 0; id < 100; id++) {
                assert_ok(carom_world_remove_circle(world, i ? id : 99 - id));
            }
            assert_ok(carom_world_advance(world, 20));
        }
        assert_int_equal(hash_of(worlds[0]), hash_of(worlds[1]));
        assert_same_events(worlds[0], worlds[1]);
        carom_world_destroy(worlds[0]);
        carom_world_destroy(worlds[1]);
    }
}

TEST(planning_changes_nothing_and_refuses_bad_arguments) {
    bubble all[MOST];
    carom_world *world = make_cluster(1, all, 9);
    uint64_t before = hash_of(world);
    play_plan(world, CAROM_ORDER_BEST, all, 9);
    assert_int_equal(hash_of(world), before);
    const carom_merge *merges = NULL;
    int64_t count = 0;
    assert_int_equal(carom_world_plan_merges(world, 3, &merges, &count), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_world_plan_merges(world, 0, NULL, &count), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_world_plan_merges(NULL, 0, &merges, &count), CAROM_ERROR_ARGUMENT);
    carom_world_destroy(world);
    world = make_cluster(1, all, 0);
    assert_near(play_plan(world, CAROM_ORDER_BEST, all, 0), 0, 0);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(best_agrees_with_exhaustive_search),
        cmocka_unit_test(best_is_never_worse_than_greed_in_large_clusters),
        cmocka_unit_test(best_does_not_depend_on_slots),
        cmocka_unit_test(planning_changes_nothing_and_refuses_bad_arguments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
