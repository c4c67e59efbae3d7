/* Text in any script. It needs fonts for Chinese and Arabic: see scripts/packages.txt. */
#include "draw/easel.h"

enum {
    WIDTH = 400,
    HEIGHT = 80,
    SIZE = 40
};

static easel written(const char *text, int32_t style) {
    easel e = easel_open(WIDTH, HEIGHT);
    carom_draw_text(e.drawing, text, WIDTH / 2.0, 55, SIZE, style, 0x00ff00);
    easel_render(&e);
    return e;
}

static int difference(const char *first, const char *second) {
    easel a = written(first, CAROM_TEXT_CENTER), b = written(second, CAROM_TEXT_CENTER);
    assert_true(green_area(&a) > 50);
    int greatest = greatest_difference(&a, &b);
    easel_close(&a);
    easel_close(&b);
    return greatest;
}

/* The first and last columns that have ink. */
static void measure(const char *text, int32_t style, int *left, int *right) {
    easel e = written(text, style);
    *left = *right = 0;
    for (int x = 0; x < WIDTH; x++) {
        for (int y = 0; y < HEIGHT; y++) {
            *left = !*left && pixel_at(&e, x, y) ? x : *left;
            *right = pixel_at(&e, x, y) ? x : *right;
        }
    }
    easel_close(&e);
}

/* A box for a missing letter is blank, or has its code in small figures. */
TEST(chinese_is_drawn_as_its_strokes) {
    easel one = written("一", 0), three = written("三", 0);
    assert_near(green_area(&three) / green_area(&one), 2.7, 0.5);
    easel_close(&one);
    easel_close(&three);
}

TEST(arabic_letters_join_and_run_from_the_right) {
    /* Beh and teh, against their initial and final forms, and then in the other order. */
    assert_true(difference("\u0628\u062a", "\ufe91\ufe96") < 16);
    assert_true(difference("\u0628\u062a", "\u062a\u0628") > 200);
}

TEST(wide_text_is_aligned_and_measured) {
    int left = 0, right = 0;
    measure("圆的碰撞", CAROM_TEXT_CENTER, &left, &right);
    assert_near((left + right) / 2.0, WIDTH / 2.0, 3);
    assert_near(right - left, carom_text_width("圆的碰撞", SIZE, 0), 8);
    measure("圆的碰撞", CAROM_TEXT_RIGHT, &left, &right);
    assert_near(right, WIDTH / 2.0, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chinese_is_drawn_as_its_strokes),
        cmocka_unit_test(arabic_letters_join_and_run_from_the_right),
        cmocka_unit_test(wide_text_is_aligned_and_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
