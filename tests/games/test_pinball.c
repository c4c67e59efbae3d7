/* The bundled table, played by hand. */
#include "games/player.h"
#include "games/table/table.h"

#include <string.h>

static crm_table *table_of(const player *p) {
    return (crm_table *)p->game;
}

static double *variable(const player *p, const char *name) {
    const crm_table *table = table_of(p);
    int32_t i = 0;
    while (strcmp(table->book.variables[i].name, name) != 0) {
        assert_true(++i < table->book.variable_count);
    }
    return &table->values[i];
}

static carom_id fixture(const player *p, const char *name) {
    return carom_scene_find(p->game->scene, CAROM_NAMED_FIXTURE, name, 0);
}

static carom_circle ball_of(const player *p) {
    return crm_circle_of(p->game->world, p->game->followed);
}

static void shoot(player *p, carom_vec at, carom_vec v, int32_t ticks) {
    throw_circle(p, p->game->followed, at, v);
    hold_for(p, 0, ticks);
}

static void drain(player *p) {
    shoot(p, (carom_vec){0.238, 1.15}, (carom_vec){0, 2}, 2);
}

static double plunge(player *p, uint32_t button, int32_t ticks) {
    hold_for(p, 0, 30);
    hold_for(p, button, ticks);
    hold_for(p, 0, 4);
    return -ball_of(p).v.y;
}

TEST(a_longer_pull_of_the_plunger_sends_the_ball_faster) {
    player soft = open_game("pinball", 1);
    player hard = open_game("pinball", 1);
    const double slow = plunge(&soft, CRM_BUTTON_ACTION, 12);
    assert_below(1, slow);
    assert_below(1.5 * slow, plunge(&hard, CRM_BUTTON_POINTER, 70));
    close_game(&soft);
    close_game(&hard);
}

TEST(a_flipper_is_up_in_two_frames_by_key_or_by_touch) {
    player p = open_game("pinball", 1);
    plunge(&p, CRM_BUTTON_ACTION, 40);
    point_at(&p, (carom_vec){0.4, 1}, CRM_BUTTON_LEFT | CRM_BUTTON_POINTER);
    hold_for(&p, p.input.held, 1);
    assert_near(crm_state_of(p.game->world, fixture(&p, "left_flipper")).angle, -51 * CRM_DEGREE,
                1e-9);
    assert_near(crm_state_of(p.game->world, fixture(&p, "right_flipper")).angle, 51 * CRM_DEGREE,
                1e-9);
    close_game(&p);
}

TEST(a_held_flipper_cradles_a_ball_from_the_inlane_and_then_shoots_it) {
    player p = open_game("pinball", 1);
    throw_circle(&p, p.game->followed, (carom_vec){0.065, 0.92}, (carom_vec){0, 0});
    hold_for(&p, CRM_BUTTON_LEFT, 300);
    assert_below(crm_length(ball_of(&p).v), 0.01);
    assert_near(ball_of(&p).at.x, 0.155, 0.015);
    while (ball_of(&p).at.x < 0.195) {
        hold_for(&p, 0, 1);
    }
    hold_for(&p, CRM_BUTTON_LEFT, 3);
    assert_below(ball_of(&p).v.y, -1.5);
    close_game(&p);
}

TEST(a_ball_that_drains_at_once_is_saved) {
    player p = open_game("pinball", 1);
    plunge(&p, CRM_BUTTON_ACTION, 60);
    hold_for(&p, 0, 30);
    drain(&p);
    hold_for(&p, 0, 180);
    assert_near(*variable(&p, "ball"), 1, 0);
    assert_int_equal(carom_world_circle_count(p.game->world), 1);
    close_game(&p);
}

TEST(nudging_moves_the_ball_and_too_much_of_it_tilts) {
    player p = open_game("pinball", 1);
    shoot(&p, (carom_vec){0.238, 0.6}, (carom_vec){0, 0}, 1);
    hold_for(&p, CRM_BUTTON_NUDGE_RIGHT, 1);
    assert_near(ball_of(&p).v.x, 0.07, 0.001);
    for (int32_t i = 0; i < 3; i++) {
        assert_string_equal(p.game->banner, "");
        hold_for(&p, 0, 1);
        hold_for(&p, CRM_BUTTON_UP, 1);
    }
    assert_string_equal(p.game->banner, "TILT");
    *variable(&p, "bonus") = 10;
    hold_for(&p, CRM_BUTTON_LEFT, 5);
    assert_near(crm_state_of(p.game->world, fixture(&p, "left_flipper")).angle, 0, 0);
    drain(&p);
    hold_for(&p, 0, 180);
    assert_int_equal(p.game->score, 0);
    assert_string_equal(p.game->banner, "");
    close_game(&p);
}

TEST(the_bonus_is_paid_when_the_ball_ends) {
    player p = open_game("pinball", 1);
    *variable(&p, "bonus") = 10;
    *variable(&p, "times") = 3;
    drain(&p);
    assert_int_equal(p.game->score, 15000);
    close_game(&p);
}

TEST(the_drop_targets_and_two_locks_start_multiball) {
    player p = open_game("pinball", 1);
    const char *const targets[] = {"drop_m", "drop_o1", "drop_o2", "drop_n"};
    for (int32_t i = 0; i < 4; i++) {
        const carom_fixture target = crm_fixture_of(p.game->world, fixture(&p, targets[i]));
        const carom_vec out = {0.39, 0.92};
        shoot(&p, crm_plus(crm_between(target.from, target.to, 0.5), out, 0.025),
              (carom_vec){-out.x, -out.y}, 2);
        assert_false(crm_state_of(p.game->world, fixture(&p, targets[i])).enabled);
    }
    for (int32_t lock = 0; lock < 2; lock++) {
        assert_near(*variable(&p, "multiball"), 0, 0);
        shoot(&p, (carom_vec){0.238, 0.48}, (carom_vec){0, -1}, 120);
    }
    assert_near(*variable(&p, "multiball"), 1, 0);
    assert_int_equal(carom_world_circle_count(p.game->world), 3);
    assert_true(crm_state_of(p.game->world, fixture(&p, "drop_m")).enabled);
    close_game(&p);
}

TEST(an_orbit_counts_once_on_the_way_up) {
    player p = open_game("pinball", 1);
    shoot(&p, (carom_vec){0.016, 0.47}, (carom_vec){0, -2.5}, 34);
    assert_below(0.3, ball_of(&p).at.x);
    assert_below(0.45, ball_of(&p).at.y);
    assert_near(*variable(&p, "phase"), 1, 0);
    close_game(&p);
}

static void drop_into(player *p, const char *name) {
    const carom_fixture sensor = crm_fixture_of(p->game->world, fixture(p, name));
    carom_vec at =
        sensor.shape == CAROM_SHAPE_DISC ? sensor.at : crm_between(sensor.from, sensor.to, 0.5);
    shoot(p, at, (carom_vec){0, 0}, 1);
}

TEST(a_tap_of_the_plunger_says_to_hold_it) {
    for (int32_t ticks = 1; ticks <= 41; ticks += 40) {
        player p = open_game("pinball", 1);
        plunge(&p, CRM_BUTTON_POINTER, ticks);
        assert_string_equal(p.game->caption, ticks == 1 ? "HOLD, THEN LET GO" : "BALL 1");
        close_game(&p);
    }
}

TEST(a_skill_shot_comes_only_straight_from_the_plunger) {
    const char *const before[] = {"shooter", "left_outlane", "inlane", "left_mouth"};
    for (int32_t i = 0; i < 4; i++) {
        player p = open_game("pinball", 1);
        *variable(&p, "skill") = 2;
        drop_into(&p, before[i]);
        hold_for(&p, 0, 2);
        drop_into(&p, "lane_u");
        assert_true(*variable(&p, "u") != 0);
        assert_int_equal(p.game->score >= 25000, i == 0);
        assert_int_equal(strcmp(p.game->caption, "SKILL SHOT") == 0, i == 0);
        close_game(&p);
    }
}

TEST(a_tilted_table_neither_gives_nor_shows_an_award) {
    player p = open_game("pinball", 1);
    *variable(&p, "skill") = 2;
    *variable(&p, "extra_lit") = *variable(&p, "super") = 1;
    for (int32_t i = 0; i < 8; i++) {
        hold_for(&p, i % 2 ? 0 : CRM_BUTTON_UP, 1);
    }
    drop_into(&p, "lane_u");
    drop_into(&p, "saucer");
    assert_string_equal(p.game->caption, "TILT");
    assert_int_equal(p.game->score, 0);
    assert_near(*variable(&p, "u"), 0, 0);
    assert_near(*variable(&p, "balls"), 3, 0);
    assert_int_equal(carom_world_circle_count(p.game->world), 0);
    assert_near(*variable(&p, "in_play"), 1, 0);
    close_game(&p);
}

TEST(the_gold_cup_lights_no_lantern_during_the_festival) {
    const char *const said[] = {"A LANTERN IS LIT", "A LANTERN IS LIT", "FESTIVAL", "+1 BALL"};
    player p = open_game("pachinko", 1);
    for (int32_t i = 0; i < 4; i++) {
        *variable(&p, "loaded") = 0;
        hold_for(&p, 0, 2);
        drop_into(&p, "lantern");
        assert_string_equal(p.game->caption, said[i]);
    }
    close_game(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_longer_pull_of_the_plunger_sends_the_ball_faster),
        cmocka_unit_test(a_flipper_is_up_in_two_frames_by_key_or_by_touch),
        cmocka_unit_test(a_held_flipper_cradles_a_ball_from_the_inlane_and_then_shoots_it),
        cmocka_unit_test(a_ball_that_drains_at_once_is_saved),
        cmocka_unit_test(nudging_moves_the_ball_and_too_much_of_it_tilts),
        cmocka_unit_test(the_bonus_is_paid_when_the_ball_ends),
        cmocka_unit_test(the_drop_targets_and_two_locks_start_multiball),
        cmocka_unit_test(an_orbit_counts_once_on_the_way_up),
        cmocka_unit_test(a_tap_of_the_plunger_says_to_hold_it),
        cmocka_unit_test(a_skill_shot_comes_only_straight_from_the_plunger),
        cmocka_unit_test(a_tilted_table_neither_gives_nor_shows_an_award),
        cmocka_unit_test(the_gold_cup_lights_no_lantern_during_the_festival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
