#include "world/snapshot/stream.h"
#include "worlds.h"

#include <stdio.h>

TEST(copies_go_on_bit_for_bit) {
    for (int32_t stepping = 0; stepping < 2; stepping++) {
        carom_world *world = busy_world(stepping, NULL);
        for (int round = 0; round < 14; round++) {
            carom_world *copies[] = {clone_of(world), restored_from(world)};
            assert_ok(carom_world_advance(world, 11));
            for (int i = 0; i < 2; i++) {
                assert_int_equal(count_events(copies[i], CAROM_EVENT_ALL), 0);
                assert_ok(carom_world_advance(copies[i], 11));
                assert_int_equal(hash_of(copies[i]), hash_of(world));
                assert_int_equal(count_events(copies[i], CAROM_EVENT_ALL),
                                 count_events(world, CAROM_EVENT_ALL));
                carom_world_destroy(copies[i]);
            }
        }
        carom_world_destroy(world);
    }
}

TEST(the_attachment_travels_and_is_no_part_of_the_hash) {
    carom_world *world = empty_world();
    uint64_t bare = hash_of(world);
    const char text[] = "score: 1200, ball 2";
    for (size_t length = sizeof text; length > 0; length--) {
        assert_ok(carom_world_set_attachment(world, text, length));
        carom_world *copies[] = {clone_of(world), restored_from(world)};
        for (int i = 0; i < 2; i++) {
            size_t size = 0;
            assert_memory_equal(carom_world_attachment(copies[i], &size), text, length);
            assert_int_equal(size, length);
            assert_int_equal(hash_of(copies[i]), bare);
            carom_world_destroy(copies[i]);
        }
    }
    assert_ok(carom_world_set_attachment(world, NULL, 0));
    assert_null(carom_world_attachment(world, NULL));
    carom_world_destroy(world);
}

TEST(saving_needs_room) {
    carom_world *world = empty_world();
    uint8_t bytes[16];
    size_t size = 0;
    assert_invalid(world, carom_world_save(world, bytes, sizeof bytes, &size), "capacity");
    assert_true(size > sizeof bytes);
    carom_world_destroy(world);
}

static snapshot busy_snapshot(void) {
    carom_world *world = busy_world(CAROM_STEPPING_CONTINUOUS, NULL);
    assert_ok(carom_world_advance(world, 58));
    snapshot saved = snapshot_of(world);
    carom_world_destroy(world);
    return saved;
}

#define assert_damaged(size, words)                                                                \
    assert_refused(world, carom_world_restore(world, saved.bytes, size), CAROM_ERROR_FORMAT, words)

static void seal(snapshot saved) {
    size_t last = saved.size / CRM_WORD - 1;
    crm_store_word(saved.bytes, last, crm_checksum(saved.bytes, last));
}

TEST(a_damaged_snapshot_harms_no_world) {
    snapshot saved = busy_snapshot();
    carom_world *world = empty_world();
    add_ball(world, 1, 2, 3);
    assert_false(carom_is_snapshot("{\"dt\": 0.5}", 11));
    assert_damaged(0, "this is not a snapshot");
    for (size_t size = 1; size < saved.size; size++) {
        assert_true(carom_is_snapshot(saved.bytes, size));
        assert_damaged(size, "the snapshot is cut short");
    }
    for (size_t at = 0; at < saved.size; at++) {
        saved.bytes[at] ^= (uint8_t)(1 << at % 7);
        assert_damaged(saved.size, "th");
        saved.bytes[at] ^= (uint8_t)(1 << at % 7);
    }
    crm_store_word(saved.bytes, 1, CRM_SNAPSHOT_VERSION + 1);
    seal(saved);
    assert_damaged(saved.size, "the snapshot has a version");
    free(saved.bytes);
    carom_world_destroy(world);
}

/* A wrong value under a right checksum is refused, or else gives another world that can step. */
TEST(every_word_is_checked_or_counts) {
    snapshot saved = busy_snapshot();
    carom_world *world = empty_world();
    assert_ok(carom_world_restore(world, saved.bytes, saved.size));
    uint64_t whole = hash_of(world);
    const uint64_t wrong[] = {3, UINT64_MAX - 1, (uint64_t)1 << 40, crm_double_bits(-7.5)};
    int refused = 0;
    for (size_t place = 0; place + 1 < saved.size / CRM_WORD; place++) {
        uint64_t right = crm_load_word(saved.bytes, place);
        for (size_t i = 0; i < COUNT(wrong); i++) {
            crm_store_word(saved.bytes, place, wrong[i] == right ? right + 1 : wrong[i]);
            seal(saved);
            uint64_t before = hash_of(world);
            carom_status status = carom_world_restore(world, saved.bytes, saved.size);
            if (status == CAROM_OK) {
                assert_int_not_equal(hash_of(world), whole);
                status = carom_world_step(world);
                assert_true(status == CAROM_OK || status == CAROM_ERROR_LIMIT);
            } else {
                assert_int_equal(status, CAROM_ERROR_FORMAT);
                assert_int_equal(hash_of(world), before);
                refused++;
            }
        }
        crm_store_word(saved.bytes, place, right);
    }
    assert_true(refused > 1000);
    free(saved.bytes);
    carom_world_destroy(world);
}

/* The file is never made again: every release must open it. It caught a busy world with its flipper
 * in mid-swing, just after circle 4 was removed from a sensor. */
TEST(a_version_1_snapshot_opens_whole_and_steps_on) {
    uint8_t bytes[8192];
    FILE *file = fopen(CAROM_SOURCE_DIR "/tests/world/version1.snapshot", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    carom_world *world = empty_world();
    assert_ok(carom_world_restore(world, bytes, size));

    carom_stats stats = stats_of(world);
    assert_true(stats.steps == 57 && stats.circles == 19 && stats.contacts == 16);
    assert_true(stats.hits == 30 && stats.merges == 4);
    assert_near(stats.kinetic, 8.8172614087306886, 1e-12);
    assert_near(circle_of(world, 1).at.x, 0x1.2ca5bfa4215c5p+2, 0);
    assert_near(circle_of(world, 1).v.y, 0x1.5bbd45902b241p+1, 0);
    assert_near(fixture_state_of(world, 0).angle, 0x1.074069e70428dp-6, 0);
    assert_near(fixture_state_of(world, 0).spin, 0x1.8d12c79adfb44p-1, 0);
    assert_int_equal(fixture_state_of(world, 3).enters, 13);
    assert_int_equal(carom_world_fixture_count(world), 5);
    assert_string_equal(carom_world_attachment(world, NULL), "ball 2");

    assert_ok(carom_world_step(world));
    assert_int_equal(carom_world_events(world, NULL)->type, CAROM_EVENT_EXIT);
    assert_int_equal(carom_world_events(world, NULL)->circle, 4);
    assert_ok(carom_world_advance(world, 30));
    assert_near(fixture_state_of(world, 0).angle, 0.8, 1e-9);
    assert_ok(carom_world_advance(world, 120));
    assert_below(fixture_state_of(world, 0).angle, 0.4);
    assert_int_equal(add_ball(world, 10, 15, 1), 24);
    carom_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(copies_go_on_bit_for_bit),
        cmocka_unit_test(the_attachment_travels_and_is_no_part_of_the_hash),
        cmocka_unit_test(saving_needs_room),
        cmocka_unit_test(a_damaged_snapshot_harms_no_world),
        cmocka_unit_test(every_word_is_checked_or_counts),
        cmocka_unit_test(a_version_1_snapshot_opens_whole_and_steps_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
