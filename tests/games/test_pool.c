/* The rules of eight-ball, the table, the cue and the preview. */
#include "games/player.h"
#include "games/pool/pool.h"

#define BALL(number) (1U << (number))

enum {
    ALL = BALL(CRM_POOL_BALLS) - 1,
    ON_THE_8 = ALL & ~CRM_SOLIDS
};

static const crm_pool_state BREAK = {.on_table = ALL, .breaking = true}, OPEN = {.on_table = ALL},
                            SOLIDS = {.on_table = ALL, .groups = {CRM_SOLIDS, CRM_STRIPES}},
                            LAST = {.on_table = ON_THE_8, .groups = {CRM_SOLIDS, CRM_STRIPES}};

static crm_ruling judge(const crm_pool_state *state, crm_ball_set hit, crm_ball_set potted,
                        bool cushioned) {
    const crm_ball_set objects = potted & (CRM_SOLIDS | CRM_STRIPES);
    return crm_judge_shot(state, &(crm_shot_record){hit, potted, objects & -objects, cushioned});
}

TEST(each_foul_gives_the_rival_ball_in_hand) {
    const struct {
        crm_ruling ruling;
        crm_foul foul;
    } cases[] = {{judge(&SOLIDS, BALL(1), BALL(1) | CRM_CUE_BALL, true), CRM_FOUL_SCRATCH},
                 {judge(&SOLIDS, 0, 0, false), CRM_FOUL_NO_HIT},
                 {judge(&SOLIDS, BALL(9), BALL(1), true), CRM_FOUL_WRONG_BALL},
                 {judge(&OPEN, CRM_EIGHT, BALL(1), true), CRM_FOUL_WRONG_BALL},
                 {judge(&LAST, BALL(9), 0, true), CRM_FOUL_WRONG_BALL},
                 {judge(&SOLIDS, BALL(1), 0, false), CRM_FOUL_NO_CUSHION}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const crm_ruling *ruling = &cases[i].ruling;
        assert_int_equal(ruling->foul, cases[i].foul);
        assert_true(ruling->next.player == 1 && ruling->next.in_hand && ruling->earned == 0);
        assert_true(ruling->next.on_table & CRM_CUE_BALL);
    }
}

TEST(a_player_stays_only_by_potting_their_own_and_groups_wait_for_the_break_to_pass) {
    const crm_ruling broken = judge(&BREAK, BALL(1), BALL(12), true);
    assert_true(broken.next.player == 0 && broken.next.groups[0] == 0 && !broken.next.breaking);
    const crm_ruling chosen = judge(&OPEN, BALL(1), BALL(12), false);
    assert_true(chosen.next.groups[0] == CRM_STRIPES && chosen.next.groups[1] == CRM_SOLIDS);
    assert_int_equal(judge(&OPEN, BALL(1), BALL(1) | CRM_CUE_BALL, true).next.groups[0], 0);
    assert_int_equal(judge(&SOLIDS, BALL(1), BALL(2) | BALL(9), false).earned, BALL(2));
    const crm_ruling gift = judge(&SOLIDS, BALL(1), BALL(9), false);
    assert_true(gift.next.player == 1 && !gift.next.in_hand && !(gift.next.on_table & BALL(9)));
}

TEST(the_8_wins_only_last_and_fairly_and_comes_back_after_the_break) {
    assert_true(judge(&LAST, CRM_EIGHT, CRM_EIGHT, false).won);
    crm_pool_state one_left = LAST;
    one_left.on_table |= BALL(3);
    const crm_ruling lost[] = {judge(&LAST, CRM_EIGHT, CRM_EIGHT | CRM_CUE_BALL, false),
                               judge(&LAST, BALL(9), CRM_EIGHT, false),
                               judge(&one_left, BALL(3), BALL(3) | CRM_EIGHT, false),
                               judge(&OPEN, BALL(3), CRM_EIGHT, false)};
    for (size_t i = 0; i < sizeof lost / sizeof *lost; i++) {
        assert_true(lost[i].over && !lost[i].won);
    }
    const crm_ruling broken = judge(&BREAK, BALL(1), CRM_EIGHT, true);
    assert_true(!broken.over && broken.next.on_table == ALL && broken.next.player == 0);
}

static crm_pool *pool_of(const player *p) {
    return (crm_pool *)p->game;
}

static void press_at(player *p, carom_vec on_table) {
    point_at(p, crm_plus(on_table, p->game->origin, 1), CRM_BUTTON_POINTER);
}

static void pull(player *p, double power) {
    hold_for(p, 0, 1);
    press_at(p, (carom_vec){CRM_SLIDER_START, CRM_TRAY_Y});
    press_at(
        p, (carom_vec){CRM_SLIDER_START - power * (CRM_SLIDER_START - CRM_SLIDER_END), CRM_TRAY_Y});
}

static void let_roll(player *p) {
    hold_for(p, 0, 1);
    assert_true(pool_of(p)->rolling);
    for (int32_t tick = 0; pool_of(p)->rolling; tick++) {
        hold_for(p, 0, 1);
        assert_below(tick, 30 * CRM_TICKS_A_SECOND);
    }
}

/* Two players, after the break, with the cue ball aimed at the 1 from straight behind it. */
static player line_up(carom_vec cue, carom_vec object) {
    player p = open_game("pool", 1);
    crm_pool *pool = pool_of(&p);
    pool->rival = CRM_RIVAL_FRIEND;
    pool->state = OPEN;
    throw_circle(&p, pool->table.ids[0], cue, (carom_vec){0, 0});
    throw_circle(&p, pool->table.ids[1], object, (carom_vec){0, 0});
    press_at(&p, object);
    hold_for(&p, 0, 1);
    return p;
}

static void set_tip(player *p, double right, double up) {
    press_at(p, crm_plus((carom_vec){CRM_TIP_DIAL_X, CRM_TRAY_Y}, (carom_vec){right, -up},
                         CRM_TIP_REACH));
}

TEST(every_pocket_takes_a_ball_that_is_sent_at_it) {
    for (const crm_pocket *pocket = crm_pockets; pocket < crm_pockets + CRM_POCKETS; pocket++) {
        const carom_vec out = crm_direction(crm_minus(pocket->mouth, pocket->at));
        player p = line_up(crm_plus(pocket->mouth, out, 450), crm_plus(pocket->mouth, out, 250));
        set_tip(&p, 0, -0.4);
        pull(&p, 0.35);
        let_roll(&p);
        assert_int_equal(pool_of(&p)->shot.potted, BALL(1));
        assert_true(p.game->score == 100 && p.game->score_may_fall);
        assert_string_equal(p.game->gauges[2].value, "6 solids");
        close_game(&p);
    }
}

TEST(topspin_follows_and_backspin_draws) {
    for (int32_t up = -1; up <= 1; up += 2) {
        player p = line_up((carom_vec){700, 200}, (carom_vec){900, 200});
        set_tip(&p, 0, up);
        pull(&p, 0.4);
        hold_for(&p, 0, 45);
        assert_below(100, up * (pool_of(&p)->balls[0].at.x - (900 - 2 * CRM_BALL_R)));
        close_game(&p);
    }
}

TEST(side_spin_comes_off_a_cushion_to_that_side) {
    for (int32_t right = -1; right <= 1; right += 2) {
        player p = line_up((carom_vec){700, 400}, (carom_vec){200, 1000});
        press_at(&p, (carom_vec){700, 0});
        hold_for(&p, 0, 1);
        set_tip(&p, right, 0);
        pull(&p, 0.4);
        hold_for(&p, 0, 50);
        assert_below(50, right * (pool_of(&p)->balls[0].at.x - 700));
        close_game(&p);
    }
}

static bool passes_through(const crm_preview_path *path, carom_vec at) {
    for (int32_t i = 0; i < path->count; i++) {
        if (path->points[i].x == at.x && path->points[i].y == at.y) {
            return true;
        }
    }
    return false;
}

TEST(the_preview_is_the_shot_to_the_last_bit) {
    player p = line_up((carom_vec){500, 300}, (carom_vec){1000, 420});
    crm_pool *pool = pool_of(&p);
    press_at(&p, (carom_vec){1000, 450});
    hold_for(&p, 0, 1);
    set_tip(&p, 0.6, -0.6);
    pull(&p, 0.45);
    const crm_preview *preview = &pool->preview;
    assert_ok(crm_preview_update(&pool->preview, &pool->table, pool->cue.stroke));
    assert_int_equal(preview->struck, 1);
    int32_t after = 0;
    while (after < 10) {
        hold_for(&p, 0, 1);
        after += pool->shot.first_hit != 0;
        assert_true(passes_through(after ? &preview->cue : &preview->approach, pool->balls[0].at));
        assert_true(after == 0 || passes_through(&preview->object, pool->balls[1].at));
    }
    close_game(&p);
}

TEST(a_ball_in_hand_keeps_behind_the_line_at_the_break_and_off_other_balls_after_a_scratch) {
    player p = open_game("pool", 1);
    crm_pool *pool = pool_of(&p);
    const crm_pool_ball *cue = &pool->balls[0];
    pool->rival = CRM_RIVAL_FRIEND;
    press_at(&p, cue->at);
    press_at(&p, (carom_vec){1500, 400});
    assert_true(cue->at.x == CRM_HEAD_STRING && cue->at.y == 400);
    hold_for(&p, 0, 1);
    press_at(&p, crm_pockets[0].mouth);
    pull(&p, 0.4);
    let_roll(&p);
    assert_string_equal(p.game->banner, "Foul: the cue ball is down");
    assert_string_equal(p.game->gauges[0].value, "Player 2");
    hold_for(&p, CRM_BUTTON_DOWN, 10);
    assert_below(0.5 * CRM_CLOTH_WIDTH + 20, cue->at.y);
    press_at(&p, cue->at);
    press_at(&p, (carom_vec){1500, 400});
    press_at(&p, pool->balls[1].at);
    assert_near(crm_distance(cue->at, (carom_vec){1500, 400}), 0, 1e-9);
    close_game(&p);
}

TEST(a_tap_says_what_to_do_and_a_pull_can_be_called_off) {
    player p = line_up((carom_vec){700, 200}, (carom_vec){900, 200});
    pull(&p, 0);
    hold_for(&p, 0, 1);
    assert_string_equal(p.game->banner, "Pull the slider, then let go");
    hold_for(&p, CRM_BUTTON_ACTION, 3);
    hold_for(&p, 0, 1);
    assert_string_equal(p.game->banner, "Hold, then let go");
    pull(&p, 0.8);
    press_at(&p, (carom_vec){900, 300});
    hold_for(&p, 0, 1);
    assert_int_equal(pool_of(&p)->shots, 0);
    hold_for(&p, CRM_BUTTON_ACTION, 60);
    let_roll(&p);
    close_game(&p);
}

TEST(the_computer_pots_an_easy_ball_and_the_player_cannot_jog_its_arm) {
    player p = line_up((carom_vec){600, 500}, (carom_vec){250, 250});
    crm_pool *pool = pool_of(&p);
    pool->rival = CRM_RIVAL_EXPERT;
    pool->state.player = 1;
    for (int32_t tick = 0; !pool->rolling; tick++) {
        hold_for(&p, CRM_BUTTON_LEFT | (tick % 20 == 0 ? 0 : CRM_BUTTON_ACTION), 1);
        assert_below(tick, 4 * CRM_TICKS_A_SECOND);
    }
    let_roll(&p);
    assert_true(pool->ruling.earned != 0 && p.game->score == 0);
    close_game(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_foul_gives_the_rival_ball_in_hand),
        cmocka_unit_test(
            a_player_stays_only_by_potting_their_own_and_groups_wait_for_the_break_to_pass),
        cmocka_unit_test(the_8_wins_only_last_and_fairly_and_comes_back_after_the_break),
        cmocka_unit_test(every_pocket_takes_a_ball_that_is_sent_at_it),
        cmocka_unit_test(topspin_follows_and_backspin_draws),
        cmocka_unit_test(side_spin_comes_off_a_cushion_to_that_side),
        cmocka_unit_test(the_preview_is_the_shot_to_the_last_bit),
        cmocka_unit_test(
            a_ball_in_hand_keeps_behind_the_line_at_the_break_and_off_other_balls_after_a_scratch),
        cmocka_unit_test(a_tap_says_what_to_do_and_a_pull_can_be_called_off),
        cmocka_unit_test(the_computer_pots_an_easy_ball_and_the_player_cannot_jog_its_arm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
