/* games_soak [[FIRST_SEED] LAST_SEED]: the autopilot plays seeded games of pinball to their end. No
 * ball may pass through a wall or stick, and between them the games reach all that the rules
 * mention. */
#include "games/player.h"
#include "games/table/table.h"

#include <stdlib.h>

enum {
    /* A ball that stays within two radii of one place for this long is stuck. */
    STUCK_TICKS = 10 * CRM_TICKS_A_SECOND,
    LONGEST_GAME_TICKS = 30 * 60 * CRM_TICKS_A_SECOND,
    FULL_SOAK = 500 /* games, that are enough for even the rarest rule */
};

typedef struct watched {
    carom_id id;
    carom_vec at;     /* in the last tick */
    carom_vec anchor; /* that it has stayed near */
    int64_t since;
} watched;

typedef struct watch {
    crm_table *table;
    uint64_t seed;
    watched balls[CRM_TABLE_MAX_CIRCLES];
    int32_t count;
} watch;

static void complain(const watch *w, const char *fault, carom_vec at) {
    fail_msg("seed %llu, tick %lld: a ball %s at (%.4f, %.4f)", (unsigned long long)w->seed,
             (long long)w->table->tick, fault, at.x, at.y);
}

/* Gates let balls through, and what has just moved or is switched may not have been there at the
 * time. */
static bool is_wall(const watch *w, carom_id id) {
    const carom_fixture_state now = crm_state_of(w->table->game.world, id);
    for (int32_t i = 0; i < w->table->mover_count; i++) {
        const crm_table_mover *mover = &w->table->movers[i];
        if (mover->id == id && (mover->before.angle != now.angle ||
                                crm_distance(mover->before.offset, now.offset) > 0)) {
            return false;
        }
    }
    return crm_length(crm_fixture_of(w->table->game.world, id).one_way) == 0 &&
           !w->table->parts[id].switched;
}

static void check_way(const watch *w, carom_vec from, carom_vec to) {
    carom_filter filter;
    carom_filter_init(&filter, sizeof filter);
    filter.find = CAROM_FIND_FIXTURES;
    const carom_found *found = NULL;
    assert_ok(carom_world_cast_ray(w->table->game.world, from.x, from.y, to.x - from.x,
                                   to.y - from.y, &filter, &found));
    if (found != NULL && is_wall(w, found->fixture)) {
        complain(w, "went through a wall", found->at);
    }
}

static void check_depth(const watch *w, carom_vec at, double r) {
    carom_filter filter;
    carom_filter_init(&filter, sizeof filter);
    filter.find = CAROM_FIND_FIXTURES;
    const carom_found *found = NULL;
    int64_t count = 0;
    assert_ok(carom_world_query_overlap(w->table->game.world, at.x, at.y, 0.75 * r, &filter, &found,
                                        &count));
    for (int64_t i = 0; i < count; i++) {
        if (crm_length(crm_fixture_of(w->table->game.world, found[i].fixture).one_way) == 0) {
            complain(w, "sank into a fixture", at);
        }
    }
}

/* Follows the centre from bounce to bounce. */
static void check_ball(const watch *w, watched *was, const crm_table_ball *ball) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(w->table->game.world, &count);
    for (int64_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        if (event->type == CAROM_EVENT_HIT &&
            (event->circle == ball->id || event->other == ball->id)) {
            const carom_vec centre =
                crm_plus(event->at, event->normal, event->circle == ball->id ? ball->r : -ball->r);
            check_way(w, was->at, centre);
            was->at = centre;
        }
    }
    check_way(w, was->at, ball->trail.points[0]);
    was->at = ball->trail.points[0];
    check_depth(w, was->at, ball->r);
    if (crm_distance(was->at, was->anchor) > 2 * ball->r) {
        was->anchor = was->at;
        was->since = w->table->tick;
    } else if (w->table->tick - was->since > STUCK_TICKS) {
        complain(w, "is stuck", was->at);
    }
}

static void check_tick(watch *w) {
    int32_t old = 0;
    for (int32_t i = 0; i < w->table->ball_count; i++) {
        const crm_table_ball *ball = &w->table->balls[i];
        while (old < w->count && w->balls[old].id < ball->id) {
            old++;
        }
        const carom_vec at = ball->trail.points[0];
        watched was = {ball->id, at, at, w->table->tick};
        if (old < w->count) {
            was = w->balls[old++];
            check_ball(w, &was, ball);
        }
        w->balls[i] = was;
    }
    w->count = w->table->ball_count;
}

typedef struct tally {
    int64_t ticks, multiballs, points;
    bool touched[CRM_TABLE_MAX_FIXTURES]; /* by group */
    bool raised[CRM_TABLE_MAX_ITEMS];     /* by variable */
} tally;

static void play_game(const char *name, uint64_t seed, tally *sum) {
    player p = open_game(name, seed);
    watch w = {.table = (crm_table *)p.game, .seed = seed};
    bool multiball = false;
    while (!p.game->over) {
        fly_autopilot(&p);
        check_tick(&w);
        multiball |= w.table->ball_count >= 3;
        for (int32_t i = 0; i < w.table->book.variable_count; i++) {
            sum->raised[i] |= w.table->values[i] > 0;
        }
        if (w.table->tick > LONGEST_GAME_TICKS) {
            complain(&w, "never drains", w.balls[0].at);
        }
    }
    for (int32_t id = 0; id < w.table->part_count; id++) {
        sum->touched[id] |= w.table->parts[id].struck > 0;
    }
    sum->ticks += w.table->tick;
    sum->points += p.game->score;
    sum->multiballs += multiball;
    close_game(&p);
}

static void check_reach(const crm_table *table, const tally *sum) {
    for (int32_t i = 0; i < table->book.rule_count; i++) {
        const crm_rule *rule = &table->book.rules[i];
        for (int32_t k = 0; rule->trigger != CRM_ON_TIMEOUT && k < rule->sources.count; k++) {
            if (!sum->touched[rule->sources.items[k]]) {
                fail_msg("no ball reached %s",
                         carom_scene_name(table->game.scene, CAROM_NAMED_FIXTURE,
                                          rule->sources.items[k]));
            }
        }
    }
    for (int32_t i = CRM_BUILT_IN_VARIABLES; i < table->book.variable_count; i++) {
        if (!sum->raised[i]) {
            fail_msg("%s never came about", table->book.variables[i].name);
        }
    }
}

static void soak(const char *name, int64_t games) {
    tally sum = {0};
    for (int64_t i = 0; i < games; i++) {
        play_game(name, first_seed + (uint64_t)i, &sum);
    }
    print_message(
        "%s: %lld games, %lld with three balls at once; a mean of %.0f s and %.0f points\n", name,
        (long long)games, (long long)sum.multiballs,
        (double)sum.ticks / CRM_TICKS_A_SECOND / (double)games, (double)sum.points / (double)games);
    assert_true(sum.multiballs > 0);
    /* A few games need not reach the rarest goals. */
    if (seed_count() >= FULL_SOAK) {
        player p = open_game(name, 0);
        check_reach((const crm_table *)p.game, &sum);
        close_game(&p);
    }
}

TEST(pinball_games_end_with_no_ball_through_a_wall_or_stuck) {
    soak("pinball", seed_count());
}

TEST(so_do_games_of_pachinko) {
    soak("pachinko", 8 + seed_count() / 10);
}

int main(int argc, char **argv) {
    take_seeds(argc, argv, 12);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pinball_games_end_with_no_ball_through_a_wall_or_stuck),
        cmocka_unit_test(so_do_games_of_pachinko)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
