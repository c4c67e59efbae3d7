#include "games/bubbles/bubbles.h"
#include "games/player.h"

static crm_bubbles *play_of(const player *p) {
    return (crm_bubbles *)p->game;
}

/* The first level, with no wild bubbles and no burrs. */
static player open_empty_garden(void) {
    player p = open_game("bubbles", 1);
    crm_bubbles *play = play_of(&p);
    for (; play->bubble_count > 0; play->bubble_count--) {
        assert_ok(
            carom_world_remove_circle(p.game->world, play->bubbles[play->bubble_count - 1].id));
    }
    assert_ok(carom_world_remove_fixture(p.game->world, 1));
    assert_int_equal(carom_world_fixture_count(p.game->world), 1);
    return p;
}

static void add(player *p, double x, double y, double vx, double r, carom_color color) {
    assert_ok(crm_bubbles_add(play_of(p), (carom_vec){x, y}, (carom_vec){vx, 0}, r, color));
}

TEST(blowing_turns_soap_into_a_bubble_by_pointer_or_by_key) {
    const uint32_t buttons[] = {CRM_BUTTON_POINTER, CRM_BUTTON_ACTION};
    for (int32_t i = 0; i < 2; i++) {
        player p = open_empty_garden();
        const crm_bubbles *play = play_of(&p);
        const double soap = play->soap;
        point_at(&p, (carom_vec){900, 300}, CRM_BUTTON_DIGIT_1 << 2);
        hold_for(&p, buttons[i], 50);
        hold_for(&p, 0, 1);
        const crm_bubble *blown = &play->bubbles[0];
        assert_int_equal(play->bubble_count, 1);
        assert_near(soap - play->soap, blown->r * blown->r * blown->r, 1e-6);
        assert_int_equal(blown->color, crm_soap_colors[2]);
        assert_below(blown->v.y, -300);
        close_game(&p);
    }
}

TEST(a_bubble_that_is_blown_too_long_bursts) {
    player p = open_empty_garden();
    const double soap = play_of(&p)->soap;
    hold_for(&p, CRM_BUTTON_ACTION, 200);
    hold_for(&p, 0, 1);
    assert_int_equal(play_of(&p)->bubble_count, 0);
    assert_near(cbrt(soap - play_of(&p)->soap), CRM_BURSTING_R, 1);
    close_game(&p);
}

TEST(a_tap_puffs_near_bubbles_away_while_there_is_air) {
    player p = open_empty_garden();
    const crm_bubbles *play = play_of(&p);
    add(&p, 500, 400, 0, 30, 0);
    add(&p, 900, 400, 0, 30, 0);
    point_at(&p, (carom_vec){560, 400}, CRM_BUTTON_POINTER);
    hold_for(&p, 0, 1);
    assert_below(play->bubbles[0].v.x, -100);
    assert_near(play->bubbles[1].v.x, 0, 0);
    for (int32_t i = 0; i < 2; i++) {
        hold_for(&p, CRM_BUTTON_NUDGE_RIGHT, 1);
        hold_for(&p, 0, 1);
    }
    const double before = play->bubbles[0].v.x;
    hold_for(&p, CRM_BUTTON_NUDGE_RIGHT, 1);
    assert_below(before, play->bubbles[0].v.x);
    close_game(&p);
}

TEST(large_bubbles_rise_and_small_ones_sink) {
    player p = open_empty_garden();
    add(&p, 300, 400, 0, 60, 0);
    add(&p, 900, 400, 0, 18, 0);
    hold_for(&p, 0, 120);
    assert_below(play_of(&p)->bubbles[0].at.y, 390);
    assert_below(410, play_of(&p)->bubbles[1].at.y);
    close_game(&p);
}

TEST(hard_meetings_merge_and_mix_and_gentle_ones_bounce) {
    for (int32_t hard = 0; hard < 2; hard++) {
        player p = open_empty_garden();
        const crm_bubbles *play = play_of(&p);
        add(&p, 500, 400, hard ? 300 : 50, 30, 0xc80000);
        add(&p, 570, 400, 0, 30, 0x0000c8);
        hold_for(&p, 0, 60);
        assert_int_equal(play->bubble_count, hard ? 1 : 2);
        assert_near(play->bubbles[0].r, hard ? 30 * cbrt(2) : 30, 1e-9);
        assert_int_equal(play->bubbles[0].color, hard ? 0x640064 : 0xc80000);
        assert_int_equal(play->bubbles[0].v.y < 0, hard);
        close_game(&p);
    }
}

TEST(thorns_burst_small_bubbles_and_shrink_large_ones) {
    player p = open_empty_garden();
    add(&p, 300, CRM_BRAMBLE_Y + 42, 0, 40, 0);
    add(&p, 900, CRM_BRAMBLE_Y + 102, 0, 100, 0);
    hold_for(&p, 0, 120);
    assert_int_equal(play_of(&p)->bubble_count, 1);
    assert_near(play_of(&p)->bubbles[0].r, 90, 1e-9);
    close_game(&p);
}

TEST(the_score_is_the_largest_radius_and_the_color_earns_soap) {
    const struct {
        double r;
        bool matches;
        int64_t score;
        bool passes;
    } cases[] = {{100, false, 1000, true}, {100, true, 1000, true}, {70, false, 700, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        player p = open_empty_garden();
        crm_bubbles *play = play_of(&p);
        add(&p, 600, 600, 0, cases[i].r, cases[i].matches ? play->level.wanted : 0);
        const double supply = play->soap;
        play->soap = 0;
        hold_for(&p, 0, 1);
        assert_true(p.game->score_may_fall);
        hold_for(&p, 0, 7 * CRM_TICKS_A_SECOND);
        assert_false(p.game->score_may_fall);
        assert_int_equal(p.game->score, cases[i].score);
        hold_for(&p, 0, 3 * CRM_TICKS_A_SECOND);
        assert_int_equal(p.game->over, !cases[i].passes);
        assert_int_equal(play->level.number, 1 + cases[i].passes);
        assert_int_equal(p.game->score, cases[i].score);
        assert_near(play->soap / supply, cases[i].passes * (1 + 0.25 * cases[i].matches), 1e-9);
        close_game(&p);
    }
}

TEST(the_hint_gathers_the_cluster_that_ends_largest) {
    player p = open_empty_garden();
    crm_bubbles *play = play_of(&p);
    add(&p, 200, 400, 0, 30, 0);
    add(&p, 280, 400, 0, 30, 0);
    add(&p, 700, 400, 0, 40, 0);
    add(&p, 800, 400, 0, 40, 0);
    add(&p, 750, 490, 0, 40, 0);
    hold_for(&p, 0, 1);
    assert_ok(crm_bubbles_plan_hint(play));
    assert_int_equal(play->hint.count, 2);
    assert_near(play->hint.steps[1].r, 40 * cbrt(3), 1e-9);
    assert_true(crm_bubbles_find(play, play->hint.steps[0].other)->at.x > 600);
    close_game(&p);
}

TEST(the_autopilot_clears_levels_and_in_the_end_fails_one) {
    int32_t cleared = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        player p = open_game("bubbles", seed);
        while (!p.game->over) {
            fly_autopilot(&p);
        }
        cleared += play_of(&p)->level.number - 1;
        close_game(&p);
    }
    assert_in_range(cleared, 4, 40);
}

TEST(a_tap_anywhere_on_a_wand_chooses_it_and_spends_no_puff) {
    for (int32_t y = CRM_WAND_Y - 20; y < CRM_GARDEN_HEIGHT; y += 19) {
        player p = open_empty_garden();
        point_at(&p, (carom_vec){crm_wand_at(0).x + 20, y}, CRM_BUTTON_POINTER);
        hold_for(&p, 0, 1);
        assert_int_equal(play_of(&p)->wand, 0);
        assert_near(play_of(&p)->air, CRM_MOST_PUFFS, 0);
        close_game(&p);
    }
}

TEST(a_failed_level_shows_its_target) {
    player p = open_empty_garden();
    add(&p, 600, 400, 0, 30, 0);
    play_of(&p)->round_ends = 1;
    hold_for(&p, 0, 1);
    assert_string_equal(p.game->banner, "Radius 30.0 is short of 86");
    assert_string_equal(p.game->verdict, "Level 1 needed 86; you made 30.0");
    close_game(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blowing_turns_soap_into_a_bubble_by_pointer_or_by_key),
        cmocka_unit_test(a_bubble_that_is_blown_too_long_bursts),
        cmocka_unit_test(a_tap_puffs_near_bubbles_away_while_there_is_air),
        cmocka_unit_test(large_bubbles_rise_and_small_ones_sink),
        cmocka_unit_test(hard_meetings_merge_and_mix_and_gentle_ones_bounce),
        cmocka_unit_test(thorns_burst_small_bubbles_and_shrink_large_ones),
        cmocka_unit_test(the_score_is_the_largest_radius_and_the_color_earns_soap),
        cmocka_unit_test(the_hint_gathers_the_cluster_that_ends_largest),
        cmocka_unit_test(the_autopilot_clears_levels_and_in_the_end_fails_one),
        cmocka_unit_test(a_tap_anywhere_on_a_wand_chooses_it_and_spends_no_puff),
        cmocka_unit_test(a_failed_level_shows_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
