/* Resting piles that 1.0.0 saved: 150 balls, on the floor of a box and against a curved chain. */
#include "stage.h"

#include <stdio.h>

#define RELEASED CAROM_SOURCE_DIR "/tests/release/1.0.0/"

enum {
    BALLS = 150
};

/* As 1.0.0 gave them. */
typedef struct saved_pile {
    const char *path;
    int64_t asleep, contacts, hits;
    double potential;
    carom_vec ball_77;
} saved_pile;

static const saved_pile ASLEEP = {.path = RELEASED "pile-asleep.snapshot",
                                  .asleep = BALLS,
                                  .contacts = 270,
                                  .hits = 2912,
                                  .potential = 1843.6015161158277,
                                  .ball_77 = {0x1.167c02372436fp+3, 0x1.f4a1cd760ca59p+1}};
static const saved_pile AWAKE = {.path = RELEASED "pile-awake.snapshot",
                                 .contacts = 266,
                                 .hits = 2657,
                                 .potential = 1961.1606509537044,
                                 .ball_77 = {0x1.152756c44088dp+3, 0x1.2a048836f1965p+2}};

static carom_world *opened_whole(const saved_pile *pile) {
    static uint8_t bytes[1 << 16];
    FILE *file = fopen(pile->path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    carom_world *world = stage(boxed(0, 0, 0), 1, 0);
    assert_ok(carom_world_restore(world, bytes, size));

    carom_stats stats = stats_of(world);
    assert_true(stats.steps == 3000 && stats.circles == BALLS && stats.settled);
    assert_int_equal(stats.asleep, pile->asleep);
    assert_int_equal(stats.contacts, pile->contacts);
    assert_int_equal(stats.hits, pile->hits);
    assert_near(stats.potential, pile->potential, 1e-10);
    assert_near(circle_of(world, 77).at.x, pile->ball_77.x, 0);
    assert_near(circle_of(world, 77).at.y, pile->ball_77.y, 0);
    CAROM_DECLARE(carom_fixture, chain);
    assert_ok(carom_world_get_fixture(world, 0, &chain));
    assert_true(chain.shape == CAROM_SHAPE_CHAIN && chain.point_count == 6);
    return world;
}

/* For ten seconds, no ball goes further than `drift` from where it lay. */
static void assert_rests(carom_world *world, double drift) {
    carom_vec start[BALLS];
    for (carom_id id = 0; id < BALLS; id++) {
        start[id] = circle_of(world, id).at;
    }
    int64_t hits = stats_of(world).hits;
    for (int step = 0; step < 600; step++) {
        assert_ok(carom_world_step(world));
        assert_below(top_speed(world), 0.05);
        for (carom_id id = 0; id < BALLS; id++) {
            carom_vec at = circle_of(world, id).at;
            assert_near(hypot(at.x - start[id].x, at.y - start[id].y), 0, drift);
        }
    }
    assert_true(carom_world_settled(world));
    assert_int_equal(stats_of(world).hits, hits);
    assert_below(stats_of(world).kinetic, 1e-3);
}

TEST(a_sleeping_pile_of_version_1_sleeps_on) {
    carom_world *world = opened_whole(&ASLEEP);
    assert_rests(world, 0);
    assert_int_equal(stats_of(world).asleep, BALLS);
    carom_world_destroy(world);
}

TEST(a_sleeping_pile_of_version_1_stays_at_rest_when_woken) {
    carom_world *world = opened_whole(&ASLEEP);
    CAROM_DECLARE(carom_settings, settings);
    assert_ok(carom_world_get_settings(world, &settings));
    settings.sleeping = 0;
    assert_ok(carom_world_set_settings(world, &settings));
    assert_rests(world, 0.05);
    assert_int_equal(stats_of(world).asleep, 0);
    carom_world_destroy(world);
}

TEST(a_pile_of_version_1_with_sleeping_off_stays_at_rest) {
    carom_world *world = opened_whole(&AWAKE);
    assert_rests(world, 0.05);
    assert_int_equal(stats_of(world).asleep, 0);
    carom_world_destroy(world);
}

TEST(a_pile_of_version_1_is_the_same_without_simd_and_when_saved_again) {
    carom_world *world = opened_whole(&AWAKE), *twin = opened_whole(&AWAKE);
    CAROM_DECLARE(carom_runtime, runtime);
    runtime.simd = CAROM_SIMD_SCALAR;
    assert_ok(carom_world_set_runtime(twin, &runtime));
    assert_ok(carom_world_advance(twin, 20));
    carom_world *resumed = restored_from(twin);
    assert_ok(carom_world_advance(resumed, 20));
    assert_ok(carom_world_advance(world, 40));
    assert_int_equal(hash_of(resumed), hash_of(world));
    carom_world_destroy(resumed);
    carom_world_destroy(twin);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeping_pile_of_version_1_sleeps_on),
        cmocka_unit_test(a_sleeping_pile_of_version_1_stays_at_rest_when_woken),
        cmocka_unit_test(a_pile_of_version_1_with_sleeping_off_stays_at_rest),
        cmocka_unit_test(a_pile_of_version_1_is_the_same_without_simd_and_when_saved_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
