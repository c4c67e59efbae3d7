/* The importer when memory runs out. The linker sends the library's allocations through here. */
#include "support/check.h"

#include <carom/scene.h>
#include <stdbool.h>
#include <stdlib.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);

/* The allocation that fails is the one that brings this to 0. */
static long countdown;

static bool fails(void) {
    return --countdown == 0;
}

void *__wrap_malloc(size_t size) {
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return fails() ? NULL : __real_realloc(block, size);
}

static void fail_each_allocation(const char *path) {
    char *whole = NULL;
    countdown = 0;
    assert_int_equal(carom_scene_import(&whole, path, NULL), CAROM_OK);
    long allocations = -countdown;
    assert_true(allocations > 50);
    for (long failing = 1; failing <= allocations; failing++) {
        char *json = NULL;
        carom_message message = {""};
        countdown = failing;
        carom_status status = carom_scene_import(&json, path, &message);
        countdown = 0;
        if (status == CAROM_OK) {
            assert_string_equal(json, whole);
        } else {
            assert_int_equal(status, CAROM_ERROR_MEMORY);
            assert_null(json);
        }
        free(json);
    }
    free(whole);
}

static void an_import_is_whole_or_says_that_memory_ran_out(void **state) {
    (void)state;
    fail_each_allocation(CAROM_SOURCE_DIR "/tests/svg/data/inkscape.svg");
    fail_each_allocation(CAROM_SOURCE_DIR "/tests/svg/data/figma.svg");
    fail_each_allocation(CAROM_SOURCE_DIR "/tests/svg/data/illustrator.svg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_import_is_whole_or_says_that_memory_ran_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
