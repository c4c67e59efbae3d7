#include "draw/easel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

TEST(a_disc_of_any_size_covers_its_area_wherever_it_lies) {
    easel e = easel_open(1, 1);
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        double r = exp(random_between(&seed, log(0.4), log(30)));
        double x = random_between(&seed, 31, 33), y = random_between(&seed, 31, 33);
        assert_ok(carom_drawing_begin(e.drawing, 64, 64, 0));
        carom_draw_round(e.drawing, CAROM_LOOK_DISC, x, y, r, 0x00ff00);
        easel_render(&e);
        assert_near(sqrt(green_area(&e) / M_PI), r, 0.05);
    }
    easel_close(&e);
}

TEST(discs_agree_with_cairos_circles) {
    easel ours = easel_open(90, 90), theirs = easel_open(90, 90);
    uint64_t seed = 2;
    for (int i = 0; i < 60; i++) {
        double r = random_between(&seed, 1, 12);
        double x = random_between(&seed, -5, 95), y = random_between(&seed, -5, 95);
        carom_color color = (carom_color)random_bits(&seed) & 0x7fffffff;
        carom_draw_round(ours.drawing, CAROM_LOOK_DISC, x, y, r, color);
        carom_draw_circle(theirs.drawing, x, y, r);
        carom_draw_fill(theirs.drawing, color);
    }
    easel_render(&ours);
    easel_render(&theirs);
    assert_below(greatest_difference(&ours, &theirs), 50);
    assert_near(green_area(&ours) / green_area(&theirs), 1, 0.01);
    easel_close(&ours);
    easel_close(&theirs);
}

/* Each run of rounds is ended by a stroke that shows nothing. */
static void draw_crowd(easel *e, int32_t look, int run) {
    uint64_t seed = 3;
    carom_draw_box(e->drawing, 5, 7, 140, 130, 0);
    carom_draw_clip(e->drawing);
    for (int i = 1; i <= 6000; i++) {
        double x = random_between(&seed, -5, 155), y = random_between(&seed, -5, 155);
        double r = 0.5 * floor(random_between(&seed, 1, 11));
        carom_draw_round(e->drawing, look, x, y, r, (carom_color)random_bits(&seed) & 0xbfffffff);
        if (i % run == 0) {
            carom_draw_move(e->drawing, -9, -9);
            carom_draw_stroke(e->drawing, 1, 0);
        }
    }
    easel_render(e);
}

TEST(a_crowd_dealt_into_bands_gives_the_same_pixels) {
    for (int32_t look = CAROM_LOOK_DISC; look <= CAROM_LOOK_BUBBLE; look += CAROM_LOOK_BUBBLE) {
        easel whole = easel_open(150, 150), pieces = easel_open(150, 150);
        draw_crowd(&whole, look, 6000);
        draw_crowd(&pieces, look, 100);
        assert_int_equal(greatest_difference(&whole, &pieces), 0);
        for (int32_t along = 0; along < 150; along++) {
            assert_int_equal(pixel_at(&whole, 4, along) | pixel_at(&whole, 145, along), 0);
            assert_int_equal(pixel_at(&whole, along, 6) | pixel_at(&whole, along, 137), 0);
        }
        easel_close(&whole);
        easel_close(&pieces);
    }
}

TEST(every_look_keeps_within_a_round_clip) {
    easel e = easel_open(1, 1);
    for (int32_t look = CAROM_LOOK_DISC; look <= CAROM_LOOK_SHADOW; look++) {
        assert_ok(carom_drawing_begin(e.drawing, 60, 60, 0));
        carom_draw_circle(e.drawing, 30, 30, 10);
        carom_draw_clip(e.drawing);
        carom_draw_round(e.drawing, look, 30, 30, 40, 0xffffff);
        easel_render(&e);
        assert_int_not_equal(pixel_at(&e, 30, 30), 0);
        assert_int_equal(pixel_at(&e, 38, 38), 0);
    }
    easel_close(&e);
}

TEST(balls_are_lit_bubbles_are_clear_and_glows_add_up) {
    easel e = easel_open(300, 100);
    carom_draw_round(e.drawing, CAROM_LOOK_BALL, 50, 50, 40, 0x008000);
    carom_draw_round(e.drawing, CAROM_LOOK_BUBBLE, 150, 50, 40, 0x00ff00);
    for (int i = 0; i < 3; i++) {
        carom_draw_round(e.drawing, CAROM_LOOK_GLOW, 250.5, 50.5, 40, 0x0080c0);
    }
    easel_render(&e);
    assert_true((pixel_at(&e, 35, 32) & 255) > 150);
    assert_true((pixel_at(&e, 65, 68) & 0xff00) < 0x6000);
    assert_true((pixel_at(&e, 150, 50) & 0xff00) < 0x4000);
    assert_true((pixel_at(&e, 111, 50) & 0xff00) > 0x7000);
    assert_int_equal(pixel_at(&e, 250, 50), 0x00ffff);
    easel_close(&e);
}

TEST(a_sprite_is_the_look_that_is_rendered) {
    uint8_t sprite[64][64][4];
    assert_ok(carom_round_sprite(CAROM_LOOK_BALL, 0x40c0ff, 64, &sprite[0][0][0]));
    easel e = easel_open(64, 64);
    carom_draw_round(e.drawing, CAROM_LOOK_BALL, 32, 32, 32, 0x40c0ff);
    easel_render(&e);
    for (int32_t i = 12; i < 52; i++) {
        assert_near(pixel_at(&e, i, i) >> 8 & 255, sprite[i][i][1] * sprite[i][i][3] / 255.0, 8);
    }
    easel_close(&e);
}

static void draw_layered(easel *e, double x) {
    assert_ok(carom_drawing_begin(e->drawing, 80, 80, 0x202040));
    carom_draw_begin_layer(e->drawing);
    carom_draw_linear(e->drawing, 0, 0, 80, 0);
    carom_draw_stop(e->drawing, 0, 0xff0000);
    carom_draw_stop(e->drawing, 1, carom_color_fade(0x0000ff, 0.3));
    carom_draw_capsule(e->drawing, x, 30, 12, 60, 50, 5);
    carom_draw_fill(e->drawing, 0);
    carom_draw_round(e->drawing, CAROM_LOOK_GLOW, 40, 60, 15, 0x00ff00);
    carom_draw_text(e->drawing, "Ag", 30, 20, 16, CAROM_TEXT_BOLD, 0xffffff);
    carom_draw_end_layer(e->drawing);
    easel_render(e);
}

TEST(a_kept_layer_looks_as_a_fresh_one_and_follows_changes) {
    easel kept = easel_open(1, 1);
    for (int frame = 0; frame < 60; frame++) {
        int place = frame / 3;
        easel fresh = easel_open(1, 1);
        draw_layered(&kept, 15 + place);
        draw_layered(&fresh, 15 + place);
        assert_below(greatest_difference(&kept, &fresh), 3);
        easel_close(&fresh);
    }
    easel_close(&kept);
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (size_t length = strlen(part); *text; text++) {
        count += *text == *part && strncmp(text, part, length) == 0;
    }
    return count;
}

TEST(an_svg_holds_every_circle_of_a_great_crowd_in_few_elements) {
    easel e = easel_open(500, 500);
    uint64_t seed = 4;
    for (int i = 0; i < 120000; i++) {
        double x = random_between(&seed, 0, 500);
        carom_draw_round(e.drawing, CAROM_LOOK_BALL, x, i / 240.0, i % 1000 ? 0.3 : 4, 0x64b4ff);
    }
    sink out = {.room = 3000000};
    assert_ok(carom_drawing_write(e.drawing, CAROM_PICTURE_SVG, write_to_sink, &out));
    assert_int_equal(occurrences(out.bytes, "<circle"), 120);
    assert_int_equal(occurrences(out.bytes, "h0"), 120000 - 120);
    assert_below(occurrences(out.bytes, "<"), 300);
    free(out.bytes);
    easel_close(&e);
}

TEST(a_writers_failure_is_passed_on) {
    easel e = easel_open(1, 1);
    draw_layered(&e, 20);
    sink out = {.room = 100};
    assert_int_equal(carom_drawing_write(e.drawing, CAROM_PICTURE_PNG, write_to_sink, &out),
                     CAROM_ERROR_IO);
    assert_int_equal(carom_drawing_write(e.drawing, CAROM_PICTURE_SVG, write_to_sink, &out),
                     CAROM_ERROR_IO);
    carom_movie *movie = NULL;
    assert_ok(carom_movie_create(&movie, write_to_sink, &out));
    for (int frame = 0; frame < 4; frame++) {
        draw_layered(&e, 20 + frame);
        carom_movie_add(movie, e.drawing, 0.05);
    }
    assert_int_equal(carom_movie_close(movie), CAROM_ERROR_IO);
    free(out.bytes);
    easel_close(&e);
}

TEST(a_movie_refuses_a_frame_of_another_size_and_goes_on) {
    easel e = easel_open(20, 20), other = easel_open(30, 20);
    sink out = {.room = 10000};
    carom_movie *movie = NULL;
    assert_ok(carom_movie_create(&movie, write_to_sink, &out));
    assert_ok(carom_movie_add(movie, e.drawing, 0.05));
    assert_int_equal(carom_movie_add(movie, other.drawing, 0.05), CAROM_ERROR_ARGUMENT);
    assert_ok(carom_movie_add(movie, e.drawing, 0.05));
    assert_ok(carom_movie_close(movie));
    assert_memory_equal(out.bytes, "GIF89a", 6);
    assert_int_equal(out.bytes[out.size - 1], ';');
    free(out.bytes);
    easel_close(&e);
    easel_close(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_of_any_size_covers_its_area_wherever_it_lies),
        cmocka_unit_test(discs_agree_with_cairos_circles),
        cmocka_unit_test(a_crowd_dealt_into_bands_gives_the_same_pixels),
        cmocka_unit_test(every_look_keeps_within_a_round_clip),
        cmocka_unit_test(balls_are_lit_bubbles_are_clear_and_glows_add_up),
        cmocka_unit_test(a_sprite_is_the_look_that_is_rendered),
        cmocka_unit_test(a_kept_layer_looks_as_a_fresh_one_and_follows_changes),
        cmocka_unit_test(an_svg_holds_every_circle_of_a_great_crowd_in_few_elements),
        cmocka_unit_test(a_writers_failure_is_passed_on),
        cmocka_unit_test(a_movie_refuses_a_frame_of_another_size_and_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
