/* The language of tables, on a small one: a ball falls through a sensor on to a wall, or past it.
 */
#include "games/player.h"
#include "games/table/table.h"

#include <stdio.h>
#include <string.h>

/* It ends inside its rules, so that a test can add to them. */
static const char TABLE[] =
    "{'gravity': [0, -10], 'bounds': {'min': [0, 0], 'max': [4, 8], 'sides': {'ymin': 'open'}},"
    " 'kinds': {'ball': {'r': 0.1}}, 'materials': {'dead': {'restitution': 0}},"
    " 'fixtures': [{'name': 'lane', 'shape': 'disc', 'at': [2, 6], 'r': 0.2, 'sensor': true},"
    "  {'name': 'wall', 'shape': 'segment', 'from': [1, 4], 'to': [3, 4], 'material': 'dead'},"
    "  {'name': 'wall', 'shape': 'segment', 'from': [1, 3], 'to': [3, 3]}],"
    " 'rules': {'ball': 'ball', 'serve': 'top', 'counters': {'n': 7, 'k': 0}, 'timers': {'t': 0.5},"
    "  'outlets': {'top': {'at': [2, 7]}, 'hole': {'at': [2, 6], 'v': [5, 0], 'delay': 1}},"
    "  'lamps': [{'name': 'a', 'at': [1, 1]}, {'name': 'b', 'at': [2, 1]}]";

/* Single quotes stand for double ones. */
static carom_status make_table(player *p, char *text, carom_message *message) {
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    carom_scene *scene = NULL;
    assert_ok(carom_scene_load(&scene, text, strlen(text), NULL, message));
    *p = (player){0};
    return crm_table_create(&p->game, "test", scene, 1, message);
}

static player open_with(const char *events) {
    char text[4096];
    (void)snprintf(text, sizeof text, "%s, 'events': [%s]}}", TABLE, events);
    player p;
    carom_message message;
    if (make_table(&p, text, &message) != CAROM_OK) {
        fail_msg("%s", message.text);
    }
    return p;
}

static int64_t score_after(const char *events, double seconds) {
    player p = open_with(events);
    hold_for(&p, 0, (int32_t)(seconds * CRM_TICKS_A_SECOND));
    const int64_t score = p.game->score;
    close_game(&p);
    return score;
}

TEST(formulas_follow_the_usual_precedence) {
    const struct {
        const char *formula;
        int64_t value;
    } cases[] = {{"1 + 2 * n", 15},
                 {"(1 + 2) * n", 21},
                 {"20 - n - 3", 10},
                 {"n / 2", 3},
                 {"n % 4", 3},
                 {"n / 0 + n % 0", 0},
                 {"10 + -n", 3},
                 {"not n == 3", 1},
                 {"n > 6 and not k", 1},
                 {"n or k and k", 1},
                 {"n <= 7 and n != 7", 0},
                 {"ball + balls + in_play", 5},
                 {"n >= 7", 1},
                 {"n < 7", 0},
                 {"-n", 0},
                 {"1000000000000000 * 1000000000000000", 1000000000000000}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char rule[200];
        (void)snprintf(rule, sizeof rule, "{'on': 'new_ball', 'score': '%s'}", cases[i].formula);
        assert_int_equal(score_after(rule, 0), cases[i].value);
    }
}

TEST(rules_answer_to_sensors_and_to_hits_that_are_hard_enough) {
    assert_int_equal(score_after("{'enter': 'lane', 'score': 1}, {'exit': 'lane', 'score': 10},"
                                 "{'hit': 'wall', 'above': 7, 'score': 100},"
                                 "{'hit': 'wall', 'above': 8, 'score': 1000}",
                                 2),
                     111);
}

TEST(conditions_are_read_before_any_rule_acts_and_actions_go_in_order) {
    assert_int_equal(score_after("{'enter': 'lane', 'if': 'not k', 'set': {'k': 2}, 'score': 'k',"
                                 " 'add': {'k': 1}}, {'enter': 'lane', 'if': 'k', 'score': 50}",
                                 2),
                     2);
}

TEST(when_fires_once_each_time_that_it_turns_true) {
    assert_int_equal(score_after("{'on': 'new_game', 'start': 't'}, {'when': 't', 'score': 1},"
                                 "{'hit': 'wall', 'start': 't'}, {'timeout': 't', 'score': 10}",
                                 3),
                     22);
}

TEST(rules_that_set_each_other_off_for_ever_do_not_hang) {
    assert_in_range(score_after("{'when': 'k', 'set': {'k': 0}, 'score': 1},"
                                "{'when': 'not k', 'set': {'k': 1}}",
                                1),
                    60, 2000);
}

TEST(lamps_light_and_rotate) {
    player p = open_with("{'on': 'new_game', 'light': ['a', 'b'], 'unlight': 'b'},"
                         "{'on': 'right', 'rotate': ['a', 'b'], 'score': '10 * a + b'}");
    hold_for(&p, CRM_BUTTON_RIGHT, 5);
    assert_int_equal(p.game->score, 1);
    close_game(&p);
}

TEST(pick_gives_every_number_from_one_up) {
    player p = open_with("{'on': 'left', 'pick': {'k': 3}, 'score': 'k'}");
    uint32_t seen = 0;
    for (int32_t i = 0; i < 40; i++) {
        const int64_t before = p.game->score;
        hold_for(&p, CRM_BUTTON_LEFT, 1);
        hold_for(&p, 0, 1);
        seen |= 1U << (p.game->score - before);
    }
    assert_int_equal(seen, 2 + 4 + 8);
    close_game(&p);
}

TEST(a_game_ends_after_its_balls_and_a_rule_can_add_one) {
    player p = open_with("{'on': 'new_game', 'disable': 'wall', 'add': {'balls': 1}},"
                         "{'on': 'drain', 'score': 1}, {'on': 'end_of_ball', 'score': 10}");
    hold_for(&p, 0, 20 * CRM_TICKS_A_SECOND);
    assert_true(p.game->over);
    assert_int_equal(p.game->score, 44);
    close_game(&p);
}

TEST(a_captured_ball_comes_out_after_the_delay_and_does_not_enter_again) {
    player p = open_with("{'enter': 'lane', 'capture': true, 'release': 'hole', 'score': 1}");
    hold_for(&p, 0, 60);
    assert_int_equal(carom_world_circle_count(p.game->world), 0);
    hold_for(&p, 0, 40);
    assert_int_equal(carom_world_circle_count(p.game->world), 1);
    assert_int_equal(p.game->score, 1);
    close_game(&p);
}

TEST(balls_leave_an_outlet_only_when_it_is_clear) {
    player p = open_with("{'on': 'new_ball', 'release': 'top'}");
    hold_for(&p, 0, 10);
    assert_int_equal(carom_world_circle_count(p.game->world), 1);
    hold_for(&p, 0, 10);
    assert_int_equal(carom_world_circle_count(p.game->world), 2);
    close_game(&p);
}

TEST(a_fixture_comes_back_only_once_no_ball_is_in_its_way) {
    player p = open_with("{'on': 'new_game', 'disable': 'wall'}, {'on': 'left', 'enable': 'wall'}");
    throw_circle(&p, p.game->followed, (carom_vec){2, 4}, (carom_vec){0, 0});
    hold_for(&p, 0, 1);
    hold_for(&p, CRM_BUTTON_LEFT, 2);
    assert_false(crm_state_of(p.game->world, 1).enabled);
    assert_true(crm_state_of(p.game->world, 2).enabled);
    hold_for(&p, 0, 12);
    assert_true(crm_state_of(p.game->world, 1).enabled);
    close_game(&p);
}

TEST(texts_show_formulas) {
    player p;
    carom_message message;
    char text[4096];
    (void)snprintf(text, sizeof text, "%s, %s}}", TABLE,
                   "'events': [{'on': 'new_ball', 'say': '{n * 1000001} %s', 'sound': 'pop'}],"
                   "'gauges': [{'label': 'N', 'value': '{n} of { 10 }', 'done': 'n', 'of': 10}],"
                   "'goals': [{'label': 'Get {n}', 'done': 9, 'of': 'n'}],"
                   "'hints': [{'if': 'k', 'say': 'no'}, {'say': 'yes'}]");
    assert_ok(make_table(&p, text, &message));
    const crm_table *table = (const crm_table *)p.game;
    assert_string_equal(table->said, "7,000,007 %s");
    assert_int_equal(p.game->sounds[0].type, CRM_SOUND_POP);
    assert_string_equal(p.game->gauges[0].value, "7 of 10");
    assert_near(p.game->gauges[0].share, 0.7, 0);
    assert_string_equal(p.game->goals[0].text, "Get 7");
    assert_int_equal(p.game->goals[0].done, 7);
    assert_ptr_equal(crm_table_hint(table), &table->book.hints[1]);
    close_game(&p);
}

static void assert_text_refused(char *text, const char *want) {
    player p;
    carom_message message;
    assert_int_equal(make_table(&p, text, &message), CAROM_ERROR_FORMAT);
    if (strstr(message.text, want) == NULL) {
        fail_msg("expected <%s> in <%s>", want, message.text);
    }
}

static void assert_refused(const char *rules, const char *rest, const char *want) {
    char text[4096];
    (void)snprintf(text, sizeof text, "%s, %s}%s}", TABLE, rules, rest);
    assert_text_refused(text, want);
}

TEST(a_mistake_in_a_rule_is_named_by_its_key_path) {
    const char *const cases[][2] = {
        {"{'hit': 'wall', 'scor': 1}", "score"},
        {"{'hit': 'wal', 'score': 1}", "rules.events[0].hit: "},
        {"{'hit': ['wall', 'lane'], 'score': 1}", "hit[1]: \"lane\" is a sensor"},
        {"{'enter': 'wall', 'score': 1}", "enter: \"wall\" is not a sensor"},
        {"{'hit': [], 'score': 1}", "hit: must be a name or a list"},
        {"{'score': 1}", "rules.events[0]: needs exactly one"},
        {"{'hit': 'wall', 'on': 'tilt', 'score': 1}", "needs exactly one"},
        {"{'hit': 'wall'}", "rules.events[0]: does nothing"},
        {"{'on': 'start', 'score': 1}", "rules.events[0].on: "},
        {"{'on': 'tilt', 'capture': true}", "capture: only a rule on hit"},
        {"{'on': 'tilt', 'above': 1, 'score': 1}", "above: is the least speed"},
        {"{'on': 'tilt', 'if': 'm > 1', 'score': 1}",
         "if: no counter, timer or lamp is named \"m\""},
        {"{'on': 'tilt', 'if': 'n = 1', 'score': 1}", "at \"= 1\""},
        {"{'on': 'tilt', 'if': '1 < n < 3', 'score': 1}", "join two comparisons"},
        {"{'on': 'tilt', 'score': '(n + '}", "score: expected a number or a name at the end"},
        {"{'on': 'tilt', 'score': 'n * 1.5'}", "score: numbers in formulas are whole"},
        {"{'on': 'tilt', 'score': [1]}", "score: must be a number, or a formula"},
        {"{'on': 'tilt', 'set': {'t': 1}}", "set.t: \"t\" is a timer, not a counter"},
        {"{'on': 'tilt', 'add': {'score': 1}}", "add.score: "},
        {"{'on': 'tilt', 'light': 'n'}", "light: \"n\" is a counter, not a lamp"},
        {"{'on': 'tilt', 'release': 'side'}", "release: no outlet is named \"side\""},
        {"{'on': 'tilt', 'say': 'a {n'}", "say: expected an operator or \"}\""},
        {"{'on': 'tilt', 'sound': 'moo'}", "rules.events[0].sound: "},
        {"3", "rules.events[0]: "}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char rules[200];
        (void)snprintf(rules, sizeof rules, "'events': [%s]", cases[i][0]);
        assert_refused(rules, "", cases[i][1]);
    }
}

TEST(so_is_a_mistake_elsewhere) {
    assert_refused("'balls': 0", "", "rules.balls: ");
    assert_refused("'evnts': []", "", "events");
    assert_refused("'gauges': [1, 2, 3, 4, 5]", "", "rules.gauges: has more than 4");
    assert_refused("'hints': [{'say': 'a', 'aim': 'b'}]", "", "rules.hints[0].aim: ");
    assert_refused("'balls': 1", ", 'art': {'shapes': [{'shape': 'disc', 'at': [0, 0]}]}",
                   "art.shapes[0]");
    assert_refused("'balls': 1", ", 'art': {'background': ['#000000']}",
                   "art.background: must be a color, or a list of two");
    assert_refused("'balls': 1", ", 'scatter': [{'count': 200, 'r': [0.01, 0.01]}]",
                   "fewer than 128 circles");
}

TEST(a_table_must_fit_together) {
    const char *const cases[][3] = {
        {"'at': [2, 7]", "'at': [2, 9]", "rules.outlets.top.at: lies outside the bounds"},
        {"'k': 0", "'t': 0", "rules.timers.t: the name \"t\" is taken"},
        {"'k': 0", "'2': 0", "a name is letters"},
        {"{'r': 0.1}", "{}", "rules.ball: must be a kind that has a radius"},
        {"'material': 'dead'", "'motion': {'control': 'Left', 'velocity': [1, 0]}",
         "no key works the control \"Left\""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[4096];
        const char *at = strstr(TABLE, cases[i][0]);
        (void)snprintf(text, sizeof text, "%.*s%s%s}}", (int)(at - TABLE), TABLE, cases[i][1],
                       at + strlen(cases[i][0]));
        assert_text_refused(text, cases[i][2]);
    }
}

/* The page's first JSON block is a whole table. */
TEST(the_table_in_the_manual_can_be_played_to_its_end) {
    static char page[32768];
    FILE *file = fopen(CAROM_SOURCE_DIR "/docs/pinball-tables.md", "rb");
    assert_non_null(file);
    assert_true(fread(page, 1, sizeof page - 1, file) > 0);
    assert_int_equal(fclose(file), 0);
    char *text = strstr(page, "```json") + strlen("```json");
    text[strcspn(text, "`")] = '\0';
    player p;
    carom_message message;
    assert_ok(make_table(&p, text, &message));
    for (int32_t tick = 0; !p.game->over; tick++) {
        assert_true(tick < 1000 * CRM_TICKS_A_SECOND);
        fly_autopilot(&p);
    }
    assert_true(p.game->score > 1000);
    close_game(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_the_usual_precedence),
        cmocka_unit_test(rules_answer_to_sensors_and_to_hits_that_are_hard_enough),
        cmocka_unit_test(conditions_are_read_before_any_rule_acts_and_actions_go_in_order),
        cmocka_unit_test(when_fires_once_each_time_that_it_turns_true),
        cmocka_unit_test(rules_that_set_each_other_off_for_ever_do_not_hang),
        cmocka_unit_test(lamps_light_and_rotate),
        cmocka_unit_test(pick_gives_every_number_from_one_up),
        cmocka_unit_test(a_game_ends_after_its_balls_and_a_rule_can_add_one),
        cmocka_unit_test(a_captured_ball_comes_out_after_the_delay_and_does_not_enter_again),
        cmocka_unit_test(balls_leave_an_outlet_only_when_it_is_clear),
        cmocka_unit_test(a_fixture_comes_back_only_once_no_ball_is_in_its_way),
        cmocka_unit_test(texts_show_formulas),
        cmocka_unit_test(a_mistake_in_a_rule_is_named_by_its_key_path),
        cmocka_unit_test(so_is_a_mistake_elsewhere),
        cmocka_unit_test(a_table_must_fit_together),
        cmocka_unit_test(the_table_in_the_manual_can_be_played_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
