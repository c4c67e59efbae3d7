/* The rules and controls of the fruit jar. */
#include "games/fruit/fruit.h"
#include "games/player.h"

static crm_jar *jar_of(const player *p) {
    return (crm_jar *)p->game;
}

static void put(const player *p, int32_t variety, double x, double height) {
    const double r = crm_varieties[variety].r;
    assert_ok(crm_jar_add(jar_of(p), variety, (carom_vec){x, CRM_JAR_FLOOR - r - height}));
}

TEST(two_of_a_kind_become_the_next_and_the_last_two_vanish) {
    for (int32_t variety = 0; variety < CRM_VARIETIES; variety++) {
        player p = open_game("fruit", 1);
        put(&p, variety, 300, 0);
        put(&p, variety, 300, 2 * crm_varieties[variety].r + 5);
        hold_for(&p, 0, 30);
        assert_int_equal(p.game->score, 5 * (variety + 1) * (variety + 2));
        assert_int_equal(jar_of(&p)->fruit_count, variety < CRM_WATERMELON);
        if (variety < CRM_WATERMELON) {
            const carom_circle made = crm_circle_of(p.game->world, jar_of(&p)->fruit[0].id);
            assert_near(made.r, crm_varieties[variety + 1].r, 0);
        }
        close_game(&p);
    }
}

TEST(a_fruit_turns_as_it_rolls) {
    player p = open_game("fruit", 1);
    put(&p, CRM_ORANGE, 150, 0);
    throw_circle(&p, 0, jar_of(&p)->fruit[0].at, (carom_vec){200, 0});
    hold_for(&p, 0, 10);
    const crm_fruit before = jar_of(&p)->fruit[0];
    hold_for(&p, 0, 30);
    const crm_fruit *after = &jar_of(&p)->fruit[0];
    assert_below(30, after->at.x - before.at.x);
    assert_near((after->angle - before.angle) * crm_varieties[CRM_ORANGE].r,
                after->at.x - before.at.x, 1);
    close_game(&p);
}

TEST(the_fruit_shown_as_next_comes_next_and_falls_where_the_finger_lifts) {
    player p = open_game("fruit", 3);
    const crm_jar *jar = jar_of(&p);
    const int32_t first = jar->in_hand, second = jar->next;
    point_at(&p, (carom_vec){400, 500}, CRM_BUTTON_POINTER);
    point_at(&p, (carom_vec){-900, 500}, CRM_BUTTON_POINTER);
    assert_int_equal(jar->drops, 0);
    assert_int_not_equal(p.game->charging, 0);
    hold_for(&p, 0, 1);
    assert_int_equal(jar->fruit[0].variety, first);
    assert_near(jar->fruit[0].at.x, CRM_JAR_LEFT + crm_varieties[first].r, 1.1);
    assert_int_equal(jar->in_hand, second);
    close_game(&p);
}

TEST(a_press_during_the_reload_is_kept_and_a_held_key_drops_once) {
    player p = open_game("fruit", 3);
    hold_for(&p, CRM_BUTTON_ACTION, 1);
    hold_for(&p, 0, 1);
    hold_for(&p, CRM_BUTTON_ACTION, CRM_RELOAD_TICKS - 2);
    assert_int_equal(jar_of(&p)->drops, 1);
    hold_for(&p, CRM_BUTTON_ACTION, 4 * CRM_RELOAD_TICKS);
    assert_int_equal(jar_of(&p)->drops, 2);
    close_game(&p);
}

/* The furthest that the first fruit gets from where it is, while this button is pressed once. */
static double stir(player *p, uint32_t button) {
    const carom_vec start = jar_of(p)->fruit[0].at;
    double furthest = 0;
    for (int32_t tick = 0; tick < 100; tick++) {
        hold_for(p, tick == 0 ? button : 0, 1);
        furthest = fmax(furthest, crm_distance(start, jar_of(p)->fruit[0].at));
    }
    return furthest;
}

TEST(a_shake_stirs_a_sleeping_heap_once_and_must_then_be_earned) {
    player p = open_game("fruit", 1);
    put(&p, CRM_APPLE, 300, 0);
    hold_for(&p, 0, 300);
    assert_below(15, stir(&p, CRM_BUTTON_UP));
    const carom_vec gravity = crm_settings_of(p.game->world).gravity;
    assert_true(gravity.x == 0 && gravity.y == 1600);
    assert_ok(carom_world_remove_circle(p.game->world, 0));
    put(&p, CRM_APPLE, 300, 0);
    hold_for(&p, 0, 1);
    assert_below(stir(&p, CRM_BUTTON_UP), 1);
    assert_string_equal(p.game->gauges[1].value, "0/30");
    close_game(&p);
}

TEST(fruit_that_stays_over_the_line_ends_the_game_and_fruit_that_passes_it_does_not) {
    player p = open_game("fruit", 1);
    for (int32_t drop = 0; drop < 12; drop++) {
        hold_for(&p, CRM_BUTTON_ACTION, 1);
        hold_for(&p, 0, CRM_RELOAD_TICKS);
        assert_int_equal(jar_of(&p)->overflow_ticks, 0);
    }
    int32_t above = 0;
    for (int32_t tick = 0; !p.game->over; tick++) {
        hold_for(&p, tick % 2 == 0 ? CRM_BUTTON_ACTION : 0, 1);
        above = jar_of(&p)->overflow_ticks > 0 ? above + 1 : 0;
        assert_below(tick, 60000);
    }
    assert_int_equal(above, 3 * CRM_TICKS_A_SECOND);
    close_game(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_of_a_kind_become_the_next_and_the_last_two_vanish),
        cmocka_unit_test(a_fruit_turns_as_it_rolls),
        cmocka_unit_test(the_fruit_shown_as_next_comes_next_and_falls_where_the_finger_lifts),
        cmocka_unit_test(a_press_during_the_reload_is_kept_and_a_held_key_drops_once),
        cmocka_unit_test(a_shake_stirs_a_sleeping_heap_once_and_must_then_be_earned),
        cmocka_unit_test(
            fruit_that_stays_over_the_line_ends_the_game_and_fruit_that_passes_it_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
