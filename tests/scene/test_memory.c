/* Fails each allocation of the scene library in turn, and of the engine under it. The linker sends
 * them through here. A call must say that memory ran out or give its usual result, and leak
 * nothing. */
#include "scenes.h"

#include <carom/table.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define TESTS CAROM_SOURCE_DIR "/tests/"

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

/* The allocation that fails is the one that brings `countdown` to 0. */
static long countdown, blocks;

static void *counted(void *block) {
    blocks += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size) {
    return --countdown == 0 ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return --countdown == 0 ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block) {
        return __wrap_malloc(size);
    }
    return --countdown == 0 ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
    blocks -= block != NULL;
    __real_free(block);
}

/* A hash of all that a job has given. */
static uint64_t digest;

static void absorb(const void *bytes, size_t size) {
    for (size_t i = 0; bytes && i < size; i++) {
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    }
}

static void absorb_text(const char *text) {
    absorb(text, text ? strlen(text) + 1 : 0);
}

static uint8_t snapshot[1 << 16];
static size_t snapshot_size;

/* No allocation fails in here. */
static void absorb_scene(carom_scene *scene) {
    long left = countdown;
    countdown = 0;
    assert_ok(carom_scene_save(scene, snapshot, sizeof snapshot, &snapshot_size));
    absorb(snapshot, snapshot_size);
    countdown = left;
}

typedef carom_status job(const char *input, carom_message *message);

static void fail_each_allocation(job *work, const char *input) {
    carom_message message = {""};
    /* The first run may set up what lasts for the whole process. */
    countdown = 0;
    if (work(input, &message)) {
        fail_msg("%s", message.text);
    }
    long held = blocks;
    digest = countdown = 0;
    assert_ok(work(input, &message));
    long allocations = -countdown;
    uint64_t whole = digest;
    assert_true(allocations > 3);
    for (long failing = 1; failing <= allocations; failing++) {
        digest = 0;
        message.text[0] = 0;
        countdown = failing;
        carom_status status = work(input, &message);
        countdown = 0;
        bool right = status == CAROM_OK
                         ? digest == whole
                         : status == CAROM_ERROR_MEMORY && strstr(message.text, "out of memory");
        if (!right || blocks != held) {
            fail_msg("%s, allocation %ld: status %d, %ld blocks leaked: %s", input, failing, status,
                     blocks - held, message.text);
        }
    }
}

static carom_status import(const char *path, carom_message *message) {
    char *json = NULL;
    carom_status status = carom_scene_import(&json, path, message);
    assert_true(!status || !json);
    absorb_text(json);
    free(json);
    return status;
}

TEST(importing_a_drawing) {
    fail_each_allocation(import, TESTS "svg/data/inkscape.svg");
    fail_each_allocation(import, TESTS "svg/data/figma.svg");
    fail_each_allocation(import, TESTS "svg/data/illustrator.svg");
}

static void absorb_frame(const carom_table *table) {
    CAROM_DECLARE(carom_columns, columns);
    assert_ok(carom_table_get_columns(table, &columns));
    for (int64_t row = 0; row < carom_table_rows(table); row++) {
        absorb((const int64_t[]){carom_table_line(table, row), carom_table_frame(table, row)},
               2 * sizeof(int64_t));
        absorb(&columns.at[2 * row], sizeof(carom_vec));
        absorb(&columns.r[row], sizeof(double));
        absorb_text(carom_table_text(table, CAROM_COLUMN_ID, row));
        absorb_text(carom_table_text(table, CAROM_COLUMN_KIND, row));
    }
    absorb(columns.v, (size_t)carom_table_rows(table) * sizeof(carom_vec));
    absorb_text(carom_table_warning(table));
}

static carom_status read_frames(const char *path, carom_message *message) {
    carom_table *table = NULL;
    carom_status status = carom_table_open(&table, path, NULL, message);
    for (; status == CAROM_OK; status = carom_table_next_frame(table, message)) {
        absorb_frame(table);
    }
    carom_table_destroy(table);
    return table && status == CAROM_ERROR_NOT_FOUND ? CAROM_OK : status;
}

TEST(reading_a_table_or_a_trajectory) {
    fail_each_allocation(read_frames, TESTS "fuzz/corpus/table/film.csv");
    fail_each_allocation(read_frames, TESTS "fuzz/corpus/table/moving.csv");
    fail_each_allocation(read_frames, TESTS "fuzz/corpus/table/frames.dump");
    fail_each_allocation(read_frames, TESTS "fuzz/corpus/table/frames.xyz");
}

/* Takes a path, or JSON with an override. */
static carom_status load(const char *input, carom_message *message) {
    carom_scene *scene = NULL;
    carom_status status = *input == '{' ? try_scene(&scene, input, "view.max=[9,9]", message)
                                        : carom_scene_open(&scene, input, NULL, message);
    assert_true(!status || !scene);
    if (scene) {
        absorb_scene(scene);
    }
    carom_scene_destroy(scene);
    return status;
}

static const char TIMED[] =
    "{'title': 'T', 'view': {'min': [0, 0], 'max': [5, 5]}, 'art': [1, 'a'], 'kinds': {'a': {}}, "
    "'materials': {'m': {}}, 'fixtures': [{'name': 'bat', 'shape': 'disc', 'at': [2, 2], 'r': 1, "
    "'motion': {'velocity': [1, 0], 'control': 'right', 'reverse_control': 'left'}}], 'circles': "
    "[{'at': [4, 2], 'r': 0.2}], 'scatter': [{'count': 40, 'r': 0.1, 'every': 0.001, 'color': "
    "['#ff0000'], 'region': {'min': [5, 0], 'max': [9, 4]}}]}";

TEST(loading_a_scene) {
    fail_each_allocation(load, TIMED);
    fail_each_allocation(load, TESTS "fuzz/corpus/scene/rules.txt");
    fail_each_allocation(load, TESTS "fuzz/corpus/scene/dense.txt");
    fail_each_allocation(load, TESTS "release/1.0.0/scene.json");
    fail_each_allocation(load, TESTS "release/1.0.0/scene.carom");
    fail_each_allocation(load, TESTS "release/1.1.0/rules.carom");
}

static uint64_t fingerprint(carom_scene *scene) {
    uint64_t so_far = digest;
    digest = 0;
    absorb_scene(scene);
    uint64_t own = digest;
    digest = so_far;
    return own;
}

/* A call that fails must leave the scene as it was, and then succeed. */
#define RETRY(scene, call)                                                                         \
    do {                                                                                           \
        uint64_t before = fingerprint(scene);                                                      \
        if ((call) != CAROM_OK) {                                                                  \
            assert_contains(carom_scene_error(scene), "out of memory");                            \
            assert_int_equal(fingerprint(scene), before);                                          \
            assert_ok(call);                                                                       \
        }                                                                                          \
        absorb_scene(scene);                                                                       \
    } while (0)

static void edit_and_copy(carom_scene *scene) {
    static const char gate[] = "{\"name\": \"gate\", \"shape\": \"disc\", \"at\": [0, 9], \"r\": 1,"
                               "\"motion\": {\"velocity\": [1, 0], \"control\": \"open\"}}";
    const carom_count *counts = NULL;
    int64_t names = 0;
    carom_scene *copy = NULL;
    carom_batch *batch = NULL;
    CAROM_DECLARE(carom_path, path);
    /* Enough that the list of names must grow. */
    for (int i = 0; i < 10; i++) {
        RETRY(scene, carom_scene_add_fixture(scene, gate, sizeof gate - 1, NULL));
    }
    RETRY(scene, carom_scene_set_presses(scene, &(carom_press){.time = 1, .value = 1}, 1));
    RETRY(scene, carom_scene_read_inputs(scene, TESTS "fuzz/corpus/inputs/presses.csv"));
    RETRY(scene, carom_scene_counts(scene, &counts, &names));
    RETRY(scene, carom_scene_predict(scene, 0, 2, CAROM_NONE, &path));
    RETRY(scene, carom_scene_save(scene, snapshot, sizeof snapshot, &snapshot_size));
    RETRY(scene, carom_scene_restore(scene, snapshot, snapshot_size));
    RETRY(scene, carom_scene_clone(scene, &copy));
    absorb_scene(copy);
    carom_scene_destroy(copy);
    RETRY(scene, carom_scene_batch(scene, 2, &batch));
    if (carom_scene_from_batch(&copy, batch, 1) == CAROM_ERROR_MEMORY) {
        assert_ok(carom_scene_from_batch(&copy, batch, 1));
    }
    absorb_scene(copy);
    carom_scene_destroy(copy);
    carom_batch_destroy(batch);
}

/* A step that fails either was not taken, or leaves some of its releases for the next. */
static void release_all(carom_scene *scene) {
    while (carom_world_steps(carom_scene_world(scene)) < 5) {
        if (carom_scene_step(scene) != CAROM_OK) {
            assert_contains(carom_scene_error(scene), "out of memory");
        }
    }
    assert_int_equal(circles_in(scene), 41);
}

static carom_status use(const char *json, carom_message *message) {
    carom_scene *scene = NULL;
    carom_status status = try_scene(&scene, json, NULL, message);
    if (scene) {
        edit_and_copy(scene);
        release_all(scene);
    }
    carom_scene_destroy(scene);
    return status;
}

TEST(every_call_on_a_scene) {
    fail_each_allocation(use, TIMED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(importing_a_drawing),
        cmocka_unit_test(reading_a_table_or_a_trajectory),
        cmocka_unit_test(loading_a_scene),
        cmocka_unit_test(every_call_on_a_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
