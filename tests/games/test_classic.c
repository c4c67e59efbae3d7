#include "games/classic/classic.h"
#include "games/player.h"

static carom_circle ball_of(const player *p) {
    return crm_circle_of(p->game->world, p->game->followed);
}

static void throw_ball(player *p, carom_vec at, carom_vec v) {
    throw_circle(p, p->game->followed, at, v);
}

TEST(the_ball_falls_under_gravity_and_drag) {
    player p = open_game("classic", 1);
    assert_int_equal(crm_settings_of(p.game->world).stepping, CAROM_STEPPING_CONTINUOUS);
    hold_for(&p, CRM_BUTTON_SWITCH, 1);
    assert_near(ball_of(&p).at.x, 300 + 3.5 * 0.998, 1e-9);
    assert_near(ball_of(&p).v.y, 0.15 * 0.998, 1e-9);
    close_game(&p);
}

TEST(the_paddle_moves_8_a_frame_and_stays_on_the_table) {
    player p = open_game("classic", 1);
    const crm_classic *classic = (const crm_classic *)p.game;
    hold_for(&p, CRM_BUTTON_LEFT, 5);
    assert_near(classic->paddle_x, 260, 1e-9);
    hold_for(&p, CRM_BUTTON_RIGHT, 60);
    assert_near(classic->paddle_x, 550, 1e-9);
    point_at(&p, (carom_vec){547, 0}, CRM_BUTTON_POINTER);
    assert_near(classic->paddle_x, 547, 1e-9);
    close_game(&p);
}

TEST(the_paddle_steers_the_ball_by_where_it_lands) {
    for (uint32_t keys = 0; keys <= CRM_BUTTON_SWITCH; keys += CRM_BUTTON_SWITCH) {
        player p = open_game("classic", 1);
        throw_ball(&p, (carom_vec){325, 705}, (carom_vec){0, 10});
        hold_for(&p, keys, 1);
        assert_int_equal(p.game->score, 10);
        assert_near(ball_of(&p).v.x, 3, 1e-9);
        assert_near(ball_of(&p).v.y, -1.05 * 10.1, 0.15);
        close_game(&p);
    }
}

TEST(a_bumper_scores_damps_and_shines_for_ten_frames) {
    player p = open_game("classic", 1);
    const crm_classic *classic = (const crm_classic *)p.game;
    throw_ball(&p, (carom_vec){170, 400}, (carom_vec){10, -0.15});
    hold_for(&p, CRM_BUTTON_SWITCH, 1);
    assert_int_equal(p.game->score, 50);
    assert_near(ball_of(&p).v.x, -10 * 0.998 * 0.92, 1e-9);
    assert_int_equal(classic->lit_until[1], classic->tick + 10);
    close_game(&p);
}

TEST(a_lost_ball_costs_100_but_never_goes_under_0) {
    player p = open_game("classic", 1);
    p.game->score = 130;
    for (int64_t left = 30; left >= 0; left -= 30) {
        throw_ball(&p, (carom_vec){30, 805}, (carom_vec){0, 10});
        hold_for(&p, 0, 1);
        assert_int_equal(p.game->score, left);
        assert_near(crm_distance(ball_of(&p).at, (carom_vec){300, 100}), 0, 0);
        assert_near(ball_of(&p).v.y, 0, 0);
        assert_below(fabs(ball_of(&p).v.x), 3);
    }
    close_game(&p);
}

TEST(only_discrete_stepping_lets_a_fast_ball_through_the_paddle) {
    for (uint32_t keys = 0; keys <= CRM_BUTTON_SWITCH; keys += CRM_BUTTON_SWITCH) {
        player p = open_game("classic", 1);
        throw_ball(&p, (carom_vec){300, 700}, (carom_vec){0, 60});
        hold_for(&p, keys, 1);
        assert_int_equal(ball_of(&p).at.y > 735, keys == CRM_BUTTON_SWITCH);
        close_game(&p);
    }
}

TEST(the_autopilot_keeps_the_ball_for_ten_minutes) {
    for (int32_t start = 0; start < 4; start++) {
        player p = open_game("classic", 1);
        throw_ball(&p, (carom_vec){300, 100}, (carom_vec){3.5 - 2 * start, 0});
        hold_for(&p, start == 3 ? CRM_BUTTON_SWITCH : 0, 1);
        for (int32_t tick = 0; tick < 10 * 60 * CRM_TICKS_A_SECOND; tick++) {
            fly_autopilot(&p);
        }
        assert_int_equal(((const crm_classic *)p.game)->losses, 0);
        assert_true(p.game->score > 5000);
        assert_below((double)((const crm_classic *)p.game)->rally, 10 * 60); /* a bounce a second */
        close_game(&p);
    }
}

TEST(the_ball_never_comes_to_lie_on_the_paddle) {
    for (uint32_t keys = 0; keys <= CRM_BUTTON_SWITCH; keys += CRM_BUTTON_SWITCH) {
        player p = open_game("classic", 1);
        throw_ball(&p, (carom_vec){300, 709}, (carom_vec){0, 1});
        hold_for(&p, keys, 1);
        hold_for(&p, 0, 120 * CRM_TICKS_A_SECOND);
        assert_in_range(((const crm_classic *)p.game)->rally, 60, 125);
        close_game(&p);
    }
}

TEST(a_ball_that_lies_on_a_bumper_scores_nothing) {
    player p = open_game("classic", 1);
    throw_ball(&p, (carom_vec){200, 374}, (carom_vec){0, 0});
    hold_for(&p, CRM_BUTTON_SWITCH, 120);
    assert_near(ball_of(&p).at.y, 374, 1);
    assert_int_equal(p.game->score, 0);
    close_game(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ball_falls_under_gravity_and_drag),
        cmocka_unit_test(the_paddle_moves_8_a_frame_and_stays_on_the_table),
        cmocka_unit_test(the_paddle_steers_the_ball_by_where_it_lands),
        cmocka_unit_test(a_bumper_scores_damps_and_shines_for_ten_frames),
        cmocka_unit_test(a_lost_ball_costs_100_but_never_goes_under_0),
        cmocka_unit_test(only_discrete_stepping_lets_a_fast_ball_through_the_paddle),
        cmocka_unit_test(the_autopilot_keeps_the_ball_for_ten_minutes),
        cmocka_unit_test(the_ball_never_comes_to_lie_on_the_paddle),
        cmocka_unit_test(a_ball_that_lies_on_a_bumper_scores_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
