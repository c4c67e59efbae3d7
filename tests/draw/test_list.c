#include "draw/easel.h"

#include <math.h>

TEST(the_list_is_in_pixels) {
    easel e = easel_open(100, 100);
    carom_draw_translate(e.drawing, 50, 50);
    carom_draw_scale(e.drawing, 10);
    carom_draw_flip(e.drawing);
    carom_draw_rotate(e.drawing, M_PI / 2);
    carom_draw_opacity(e.drawing, 0.5);
    carom_draw_round(e.drawing, CAROM_LOOK_BALL, 2, 1, 0.5, 0x123456);
    carom_round round;
    assert_int_equal(count_rounds(e.drawing, CAROM_LOOK_BALL, &round), 1);
    assert_near(round.x, 40, 1e-4);
    assert_near(round.y, 30, 1e-4);
    assert_near(round.r, 5, 1e-4);
    assert_int_equal(round.color, 0x7f123456);
    assert_near(carom_draw_pixel(e.drawing), 0.1, 1e-12);
    carom_vec min, max;
    carom_draw_visible(e.drawing, &min, &max);
    assert_near(min.x, -5, 1e-9);
    assert_near(max.y, 5, 1e-9);
    easel_close(&e);
}

TEST(what_is_not_finite_or_not_in_sight_is_left_out) {
    easel e = easel_open(100, 100);
    carom_draw_round(e.drawing, CAROM_LOOK_DISC, NAN, 1, 1, 0xffffff);
    carom_draw_round(e.drawing, CAROM_LOOK_DISC, 1, 1, INFINITY, 0xffffff);
    carom_draw_round(e.drawing, CAROM_LOOK_DISC, 120, 1, 10, 0xffffff);
    carom_draw_box(e.drawing, 0, 0, 10, INFINITY, 0);
    carom_draw_linear(e.drawing, 0, 0, 1, 1);
    carom_draw_fill(e.drawing, 0xffffff);
    carom_draw_text(e.drawing, "lost", NAN, 0, 10, 0, 0xffffff);
    assert_int_equal(carom_drawing_command_count(e.drawing), 0);
    carom_draw_circle(e.drawing, 50, 50, 10);
    carom_draw_fill(e.drawing, 0xffffff);
    assert_int_equal(count_commands(e.drawing, CAROM_OP_FILL), 1);
    assert_int_equal(count_commands(e.drawing, CAROM_OP_LINEAR), 0);
    assert_ok(carom_drawing_status(e.drawing));
    easel_close(&e);
}

TEST(misuse_is_kept_as_a_status_until_the_drawing_begins_again) {
    easel e = easel_open(10, 10);
    uint32_t pixels[100];
    carom_draw_restore(e.drawing);
    assert_int_equal(carom_renderer_render(e.renderer, e.drawing, pixels, 40),
                     CAROM_ERROR_ARGUMENT);
    assert_ok(carom_drawing_begin(e.drawing, 10, 10, 0));
    for (int i = 0; i < 33; i++) {
        assert_ok(carom_drawing_status(e.drawing));
        carom_draw_save(e.drawing);
    }
    assert_int_equal(carom_drawing_status(e.drawing), CAROM_ERROR_LIMIT);
    assert_ok(carom_drawing_begin(e.drawing, 10, 10, 0));
    carom_draw_round(e.drawing, 99, 1, 1, 1, 0);
    assert_int_equal(carom_drawing_status(e.drawing), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_drawing_begin(e.drawing, 0, 10, 0), CAROM_ERROR_ARGUMENT);
    assert_int_equal(carom_drawing_begin(e.drawing, 10, 20000, 0), CAROM_ERROR_LIMIT);
    easel_close(&e);
}

TEST(bytes_that_are_not_printable_text_become_question_marks) {
    easel e = easel_open(100, 100);
    carom_draw_text(e.drawing, "é\n\xff\xc0\x80€\xed\xa0\x80\xe2\x82", 0, 50, 10, 0, 0xffffff);
    assert_true(shows_text(e.drawing, "é????€?????"));
    easel_render(&e);
    assert_true(green_area(&e) > 10);
    easel_close(&e);
}

static uint64_t hash_of_layer(carom_drawing *drawing, const char *before, const char *text,
                              double r) {
    assert_ok(carom_drawing_begin(drawing, 100, 100, 0));
    carom_draw_text(drawing, before, 0, 0, 10, 0, 0);
    carom_draw_round(drawing, CAROM_LOOK_DISC, 1, 1, 1, 0);
    int32_t position = carom_drawing_command_count(drawing);
    carom_draw_begin_layer(drawing);
    carom_draw_text(drawing, text, 0, 0, 10, 0, 0);
    carom_draw_round(drawing, CAROM_LOOK_DISC, 1, 1, r, 0);
    carom_draw_end_layer(drawing);
    carom_draw_round(drawing, CAROM_LOOK_DISC, 1, 1, 1, 0);
    const carom_command *layer = &carom_drawing_commands(drawing)[position];
    assert_int_equal(layer->count, 2);
    assert_int_equal(layer[2].count, 1);
    return (uint64_t)layer->style << 32 | layer->first;
}

TEST(a_layers_hash_is_of_its_contents_alone) {
    easel e = easel_open(1, 1);
    uint64_t hash = hash_of_layer(e.drawing, "a", "text", 2);
    assert_true(hash == hash_of_layer(e.drawing, "something longer", "text", 2));
    assert_true(hash != hash_of_layer(e.drawing, "a", "test", 2));
    assert_true(hash != hash_of_layer(e.drawing, "a", "text", 3));
    easel_close(&e);
}

TEST(colors_mix_and_fade) {
    assert_int_equal(carom_color_mix(0x0000ff, 0xff0000, 0.25), 0x4000bf);
    assert_int_equal(carom_color_fade(0xabcdef, 1), 0xabcdef);
    assert_int_equal(carom_color_fade(0xabcdef, -3), CAROM_CLEAR | 0xabcdef);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_is_in_pixels),
        cmocka_unit_test(what_is_not_finite_or_not_in_sight_is_left_out),
        cmocka_unit_test(misuse_is_kept_as_a_status_until_the_drawing_begins_again),
        cmocka_unit_test(bytes_that_are_not_printable_text_become_question_marks),
        cmocka_unit_test(a_layers_hash_is_of_its_contents_alone),
        cmocka_unit_test(colors_mix_and_fade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
