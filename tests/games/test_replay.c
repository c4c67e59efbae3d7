/* A game's course depends on its seed and its inputs, and on nothing else. */
#include "games/player.h"

enum {
    TICKS = 1500
};

static const char *const GAMES[] = {"classic", "pinball", "pachinko", "bubbles", "fruit", "pool"};

static uint64_t hash_of(const player *p) {
    uint64_t hash = 0;
    assert_ok(carom_world_hash(p->game->world, &hash));
    return hash;
}

static void draw(const player *p, carom_drawing *drawing) {
    assert_ok(carom_drawing_begin(drawing, 800, 600, 0));
    carom_draw_scale(drawing, 600 / p->game->stage.y);
    p->game->rules->draw(p->game, drawing, 0.5);
    assert_ok(carom_drawing_status(drawing));
    assert_true(carom_drawing_command_count(drawing) > 20);
}

TEST(the_autopilots_inputs_alone_give_the_same_game_whether_or_not_it_is_drawn) {
    carom_drawing *drawing = NULL;
    assert_ok(carom_drawing_create(&drawing));
    for (size_t i = 0; i < sizeof GAMES / sizeof *GAMES; i++) {
        player first = open_game(GAMES[i], 5);
        player second = open_game(GAMES[i], 5);
        for (int32_t tick = 0; tick < TICKS || (first.game->score == 0 && !first.game->over);
             tick++) {
            fly_autopilot(&first);
            point_at(&second, first.input.pointer, first.input.held);
            if (tick % 20 == 0) {
                draw(&first, drawing);
            }
        }
        assert_true(first.game->score > 0);
        assert_int_equal(first.game->score, second.game->score);
        assert_int_equal(hash_of(&first), hash_of(&second));
        close_game(&first);
        close_game(&second);
    }
    carom_drawing_destroy(drawing);
}

TEST(any_mashing_of_buttons_is_survived) {
    carom_drawing *drawing = NULL;
    assert_ok(carom_drawing_create(&drawing));
    uint64_t seed = 9;
    for (size_t i = 0; i < sizeof GAMES / sizeof *GAMES; i++) {
        player p = open_game(GAMES[i], 2);
        for (int32_t press = 0; press < 200; press++) {
            const double x = random_between(&seed, -1, 2) * p.game->stage.x;
            const double y = random_between(&seed, -1, 2) * p.game->stage.y;
            const uint32_t held = (uint32_t)random_bits(&seed);
            point_at(&p, (carom_vec){x, y}, held & (uint32_t)random_bits(&seed));
            hold_for(&p, p.input.held, (int32_t)random_between(&seed, 0, 40));
            draw(&p, drawing);
        }
        assert_true(p.game->score >= 0);
        close_game(&p);
    }
    carom_drawing_destroy(drawing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_autopilots_inputs_alone_give_the_same_game_whether_or_not_it_is_drawn),
        cmocka_unit_test(any_mashing_of_buttons_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
