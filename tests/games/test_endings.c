/* games_endings [[FIRST_SEED] LAST_SEED]: the autopilot plays seeded games of fruit and of
 * pool. Each must end by its rules, with nothing lost or stuck on the way. */
#include "games/fruit/fruit.h"
#include "games/player.h"
#include "games/pool/pool.h"

#include <carom/query.h>
#include <stdlib.h>

enum {
    LONGEST_GAME_TICKS = 30 * 60 * CRM_TICKS_A_SECOND,
    LONGEST_SHOT_TICKS = 20 * CRM_TICKS_A_SECOND,
    WILD_STROKES = 12,
    LOOK_EVERY = 30, /* ticks */
    /* A merge makes overlaps, which may last for this many looks in a row. */
    LONGEST_OVERLAP = 6
};

static uint64_t seed;

static void require(bool holds, int64_t tick, const char *fault) {
    if (!holds) {
        fail_msg("seed %llu, tick %lld: %s", (unsigned long long)seed, (long long)tick, fault);
    }
}

/* Whether it lies in a wall, or in another circle, by more than this share of its radius. */
static bool is_sunk(carom_world *world, carom_id id, double share) {
    const carom_circle circle = crm_circle_of(world, id);
    CAROM_DECLARE(carom_filter, filter);
    filter.ignore = id;
    const carom_found *found = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_overlap(world, circle.at.x, circle.at.y, (1 - share) * circle.r,
                                        &filter, &found, &count));
    return count > 0;
}

/* In cherries, of which each variety is worth twice the last. */
static int64_t harvest_of(const crm_jar *jar) {
    int64_t cherries = 0;
    for (const crm_fruit *fruit = jar->fruit; fruit < jar->fruit + jar->fruit_count; fruit++) {
        require(fruit->at.x > CRM_JAR_LEFT && fruit->at.x < CRM_JAR_RIGHT &&
                    fruit->at.y < CRM_JAR_FLOOR && fruit->at.y > -CRM_ORCHARD_HEIGHT,
                jar->tick, "a fruit has left the jar");
        cherries += 1 << fruit->variety;
    }
    return cherries;
}

static void look_for_wedged_fruit(const crm_jar *jar, uint8_t sunk_for[], size_t ids) {
    for (const crm_fruit *fruit = jar->fruit; fruit < jar->fruit + jar->fruit_count; fruit++) {
        uint8_t *looks = &sunk_for[(size_t)fruit->id % ids];
        *looks = is_sunk(jar->game.world, fruit->id, 0.1) ? *looks + 1 : 0;
        require(*looks <= LONGEST_OVERLAP, jar->tick,
                "a fruit is stuck in another, or in the glass");
    }
}

TEST(games_of_fruit_end_at_the_line_with_all_that_was_dropped_in_the_jar) {
    int64_t ticks = 0, points = 0, watermelons = 0;
    for (seed = first_seed; seed <= last_seed; seed++) {
        player p = open_game("fruit", seed);
        const crm_jar *jar = (const crm_jar *)p.game;
        uint8_t sunk_for[4096] = {0};
        for (int64_t dropped = 0; !p.game->over;) {
            const int32_t in_hand = jar->in_hand, drops = jar->drops;
            fly_autopilot(&p);
            dropped += (jar->drops - drops) << in_hand;
            require((dropped - harvest_of(jar)) % (2 << CRM_WATERMELON) == 0, jar->tick,
                    "fruit has been lost");
            require(jar->tick < LONGEST_GAME_TICKS, jar->tick, "the game does not end");
            if (jar->tick % LOOK_EVERY == 0) {
                look_for_wedged_fruit(jar, sunk_for, sizeof sunk_for);
            }
        }
        assert_int_equal(jar->overflow_ticks, CRM_OVERFLOW_TICKS);
        ticks += jar->tick;
        points += p.game->score;
        watermelons += jar->largest == CRM_WATERMELON;
        close_game(&p);
    }
    print_message("fruit: %lld games, %lld with a watermelon; a mean of %lld s and %lld points\n",
                  (long long)seed_count(), (long long)watermelons,
                  (long long)(ticks / CRM_TICKS_A_SECOND / seed_count()),
                  (long long)(points / seed_count()));
}

static void check_table_at_rest(const crm_pool *pool) {
    for (int32_t number = 0; number < CRM_POOL_BALLS; number++) {
        const carom_id id = pool->table.ids[number];
        const carom_circle ball = crm_circle_of(pool->table.world, id);
        require((ball.r > 0) == (pool->state.on_table >> number & 1), pool->tick,
                "the table and the rules disagree about a ball");
        require(
            fabs(ball.at.x - 0.5 * CRM_CLOTH_LENGTH) < 0.5 * CRM_CLOTH_LENGTH + CRM_CUSHION_DEPTH &&
                fabs(ball.at.y - 0.5 * CRM_CLOTH_WIDTH) < 0.5 * CRM_CLOTH_WIDTH + CRM_CUSHION_DEPTH,
            pool->tick, "a ball has left the table");
        require(ball.r == 0 || !is_sunk(pool->table.world, id, 0.01), pool->tick,
                "a ball is stuck in another, or in a cushion");
    }
}

static void play_pool(player *p) {
    const crm_pool *pool = (const crm_pool *)p->game;
    while (!p->game->over) {
        fly_autopilot(p);
        const int64_t since = pool->rolling ? pool->struck_tick : pool->ruled_tick;
        require(pool->shots == 0 || pool->tick - since < LONGEST_SHOT_TICKS, pool->tick,
                pool->rolling ? "a ball does not stop" : "nobody shoots");
        require(pool->tick < LONGEST_GAME_TICKS, pool->tick, "the game does not end");
        if (pool->ruled_tick == pool->tick) {
            check_table_at_rest(pool);
        }
    }
    const crm_pool_state *end = &pool->state;
    assert_false(end->on_table & CRM_EIGHT);
    assert_true(!pool->ruling.won || (end->on_table & end->groups[end->player]) == 0);
}

TEST(games_of_pool_end_on_the_8_with_every_ball_on_the_cloth_or_in_a_pocket) {
    int64_t ticks = 0, shots = 0, clean = 0, games[CRM_RIVALS] = {0}, wins[CRM_RIVALS] = {0};
    for (seed = first_seed; seed <= last_seed; seed++) {
        player p = open_game("pool", seed);
        const crm_pool *pool = (const crm_pool *)p.game;
        while (pool->rival != seed % CRM_RIVALS) {
            hold_for(&p, CRM_BUTTON_SWITCH, 1);
            hold_for(&p, 0, 1);
        }
        play_pool(&p);
        ticks += pool->tick;
        shots += pool->shots;
        clean += pool->ruling.won;
        games[pool->rival]++;
        wins[pool->rival] += pool->state.player == 0;
        close_game(&p);
    }
    print_message(
        "pool: %lld games, %lld won by potting the 8; a mean of %lld s and %lld shots. The "
        "autopilot beat the amateur in %lld of %lld, and the expert in %lld of %lld\n",
        (long long)seed_count(), (long long)clean,
        (long long)(ticks / CRM_TICKS_A_SECOND / seed_count()), (long long)(shots / seed_count()),
        (long long)wins[CRM_RIVAL_AMATEUR], (long long)games[CRM_RIVAL_AMATEUR],
        (long long)wins[CRM_RIVAL_EXPERT], (long long)games[CRM_RIVAL_EXPERT]);
    assert_below((double)seed_count(), 2 * (double)clean);
}

/* The autopilot never uses side spin or, but for the break, full power. */
TEST(wild_strokes_at_pool_lose_no_ball_either) {
    for (seed = first_seed; seed <= last_seed; seed++) {
        player p = open_game("pool", seed);
        crm_pool *pool = (crm_pool *)p.game;
        pool->rival = CRM_RIVAL_FRIEND;
        for (uint64_t chance = seed; !p.game->over && pool->shots < WILD_STROKES;) {
            const double aim = random_between(&chance, 0, CRM_TURN);
            const double tip = random_between(&chance, 0, CRM_TURN);
            pool->cue.stroke.aim = (carom_vec){cos(aim), sin(aim)};
            pool->cue.stroke.tip = (carom_vec){cos(tip), sin(tip)};
            hold_for(&p, CRM_BUTTON_ACTION, (int32_t)random_between(&chance, 20, 150));
            do {
                hold_for(&p, 0, 1);
                require(pool->tick - pool->struck_tick < LONGEST_SHOT_TICKS, pool->tick,
                        "a ball does not stop");
            } while (pool->rolling);
            check_table_at_rest(pool);
        }
        close_game(&p);
    }
}

int main(int argc, char **argv) {
    take_seeds(argc, argv, 4);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_of_fruit_end_at_the_line_with_all_that_was_dropped_in_the_jar),
        cmocka_unit_test(games_of_pool_end_on_the_8_with_every_ball_on_the_cloth_or_in_a_pocket),
        cmocka_unit_test(wild_strokes_at_pool_lose_no_ball_either)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
