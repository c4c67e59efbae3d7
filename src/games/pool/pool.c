/* The course of a game of pool: turns, shots, the score and what the players are told. */
#include "games/pool/pool.h"

#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BALL_POINTS = 100,
    WIN_POINTS = 1000,
    LEFT_BALL_POINTS = 200,
    BANNER_TICKS = 100,
    MOST_CLICKS_A_TICK = 3,
    LONG_AGO = -1000
};

#define PILOT_WOBBLE 0.25

static const struct rival {
    const char *name, *greeting;
    double wobble;
    int32_t worth;
} RIVALS[CRM_RIVALS] = {{"Amateur", "You play the amateur", 2, 1},
                        {"Expert", "You play the expert, for double", 0.25, 2},
                        {"Player 2", "Two players", 0, 1}};

static const crm_help HELP[] = {
    {"Drag / Left / Right", "Aim", CRM_DEVICE_KEYS},
    {"Space", "Hold, then let go to shoot", CRM_DEVICE_KEYS},
    {"Up / Down / Z / X", "Spin", CRM_DEVICE_KEYS},
    {"Tab", "Choose a rival; later, no spin", CRM_DEVICE_KEYS},
    {"Wheel", "Aim finely", CRM_DEVICE_KEYS},
    {"Drag", "Also the slider, the spin and a ball in hand", CRM_DEVICE_KEYS},
    {"Tap Space", "Pick up or put down a ball in hand", CRM_DEVICE_KEYS},
    {"Drag", "Aim, or move a ball in hand", CRM_DEVICE_TOUCH},
    {"Slider", "Pull, then lift to shoot", CRM_DEVICE_TOUCH},
    {"Big ball", "Touch it for spin", CRM_DEVICE_TOUCH},
    {"Aim", "A hair to either side", CRM_DEVICE_TOUCH},
    {"Rival", "Amateur, expert or a friend", CRM_DEVICE_TOUCH},
    {"Left / Right", "Aim", CRM_DEVICE_PAD},
    {"A", "Hold, then let go to shoot", CRM_DEVICE_PAD},
    {"Up / Down / X / B", "Spin", CRM_DEVICE_PAD},
    {"Y", "Choose a rival; later, no spin", CRM_DEVICE_PAD},
    {"Tap A", "Pick up or put down a ball in hand", CRM_DEVICE_PAD},
    {0}};

static const char *const SCORING[] = {
    "The first ball potted after the break decides your group. You shoot again after potting one "
    "of yours.",
    "It is a foul to pot the cue ball, to hit another's ball first or none, or to pot nothing and "
    "reach no cushion after the hit. Your rival then has ball in hand.",
    "Potting the 8 too soon, or with a foul, loses. On the break it is put back.",
    "A ball scores 100, the next in that visit 200, and so on. A win scores 1,000, and 200 for "
    "each "
    "of your rival's balls that is left.",
    "Against the expert all is doubled. Two players set no best score.",
    NULL};

static const char *name_of(const crm_pool *pool, int32_t player) {
    return player == 1                       ? RIVALS[pool->rival].name
           : pool->rival == CRM_RIVAL_FRIEND ? "Player 1"
                                             : "You";
}

static bool is_you(const crm_pool *pool, int32_t player) {
    return player == 0 && pool->rival != CRM_RIVAL_FRIEND;
}

static void announce(crm_pool *pool, const char *subject, const char *rest) {
    (void)snprintf(pool->game.banner, sizeof pool->game.banner, "%s%s", subject, rest);
    pool->banner_until = pool->tick + BANNER_TICKS;
}

static void play_sound(crm_pool *pool, crm_sound_type type, double volume, double x) {
    crm_sound_at(&pool->game, type, volume, 1, x);
}

static carom_status shoot(crm_pool *pool) {
    const crm_stroke stroke = pool->cue.stroke;
    pool->struck_at = pool->balls[0].at;
    pool->struck_with = stroke;
    pool->struck_tick = pool->tick;
    pool->rolling = true;
    pool->shots++;
    pool->shot = (crm_shot_record){0};
    pool->cue = (crm_cue){.stroke.aim = stroke.aim};
    pool->banner_until = 0;
    crm_bot_forget(&pool->opponent);
    crm_sound_at(&pool->game, CRM_SOUND_CLACK, 0.3 + 0.7 * stroke.power, 0.45, pool->struck_at.x);
    return crm_strike(&pool->table, pool->table.world, stroke);
}

static void choose_rival(crm_pool *pool) {
    pool->rival = (pool->rival + 1) % CRM_RIVALS;
    announce(pool, RIVALS[pool->rival].greeting, "");
    play_sound(pool, CRM_SOUND_TICK, 0.6, 0.5 * CRM_CLOTH_LENGTH);
}

/* The player's input or the opponent's, with its pointers in the table's places. */
static carom_status read_input(crm_pool *pool, const crm_input *given, crm_input *input) {
    *input = *given;
    input->pointer = crm_minus(given->pointer, pool->game.origin);
    input->pointer_2 = crm_minus(given->pointer_2, pool->game.origin);
    if (!crm_is_computers_turn(pool)) {
        return CAROM_OK;
    }
    const crm_input last = pool->opponent_input;
    *input = (crm_input){.pointer = last.pointer, .pointer_moved = true};
    pool->opponent.wobble = RIVALS[pool->rival].wobble;
    CRM_GAME_TRY(crm_bot_play(&pool->opponent, &pool->table, &pool->state, &pool->cue, input));
    input->pressed = input->held & ~last.held;
    pool->opponent_input = *input;
    return CAROM_OK;
}

static carom_status line_up(crm_pool *pool, const crm_input *given) {
    crm_input input;
    CRM_GAME_TRY(read_input(pool, given, &input));
    if ((input.pressed & CRM_BUTTON_SWITCH) != 0 && pool->state.breaking) {
        choose_rival(pool);
    } else if ((input.pressed & CRM_BUTTON_SWITCH) != 0) {
        pool->cue.stroke.tip = (carom_vec){0, 0};
    }
    crm_cue_action action = CRM_CUE_IDLE;
    CRM_GAME_TRY(crm_cue_steer(&pool->cue, &pool->table, &pool->state, &input, &action));
    pool->balls[0].at = crm_circle_of(pool->table.world, pool->table.ids[0]).at;
    if (action == CRM_CUE_TAPPED) {
        const bool by_pointer = (input.released & CRM_BUTTON_POINTER) != 0;
        announce(pool, by_pointer ? "Pull the slider" : "Hold", ", then let go");
    }
    return action == CRM_CUE_SHOOTS ? shoot(pool) : CAROM_OK;
}

static void award(crm_pool *pool, int64_t points, int32_t number) {
    points *= RIVALS[pool->rival].worth;
    pool->scores[pool->state.player] += points;
    if (!crm_is_computers_turn(pool)) {
        const carom_vec middle = {0.5 * CRM_CLOTH_LENGTH, 0.5 * CRM_CLOTH_WIDTH};
        const carom_vec at = crm_between(pool->balls[number].at, middle, 0.2);
        crm_bursts_add(&pool->bursts,
                       (crm_burst){at, 0, crm_ball_color(number), pool->tick, points});
    }
}

static void end_game(crm_pool *pool) {
    const int32_t shooter = pool->state.player, winner = pool->ruling.won ? shooter : 1 - shooter;
    const crm_ball_set left = pool->ruling.next.on_table & pool->ruling.next.groups[1 - winner];
    const bool early = (crm_balls_on(&pool->state) & CRM_EIGHT) == 0;
    pool->state.player = winner;
    award(pool, WIN_POINTS + LEFT_BALL_POINTS * crm_count_balls(left), 8);
    announce(pool, name_of(pool, winner), is_you(pool, winner) ? " win" : " wins");
    (void)snprintf(pool->game.verdict, sizeof pool->game.verdict, "%.24s%s", pool->game.banner,
                   pool->ruling.won ? ""
                   : early          ? ": the 8 went down too soon"
                                    : ": a foul on the 8");
    pool->ruling.next.player = winner;
    pool->game.over = true;
    play_sound(pool, crm_is_computers_turn(pool) ? CRM_SOUND_OVER : CRM_SOUND_FANFARE, 0.8,
               0.5 * CRM_CLOTH_LENGTH);
}

static void explain_ruling(crm_pool *pool) {
    static const char *const fouls[] = {[CRM_FOUL_SCRATCH] = "the cue ball is down",
                                        [CRM_FOUL_NO_HIT] = "no ball was hit",
                                        [CRM_FOUL_WRONG_BALL] = "the wrong ball first",
                                        [CRM_FOUL_NO_CUSHION] = "no cushion after the hit"};
    const crm_ruling *ruling = &pool->ruling;
    const int32_t shooter = pool->state.player;
    const crm_ball_set group = ruling->next.groups[shooter];
    if (ruling->foul != CRM_FOUL_NONE) {
        announce(pool, "Foul: ", fouls[ruling->foul]);
        play_sound(pool, CRM_SOUND_BUZZ, 0.3, 0.5 * CRM_CLOTH_LENGTH);
    } else if (group != pool->state.groups[shooter]) {
        char rest[16];
        (void)snprintf(rest, sizeof rest, " %s %s", is_you(pool, shooter) ? "have" : "has",
                       group == CRM_SOLIDS ? "solids" : "stripes");
        announce(pool, name_of(pool, shooter), rest);
    }
    if (ruling->earned != 0 && !crm_is_computers_turn(pool)) {
        play_sound(pool, CRM_SOUND_CHIME, 0.5, 0.5 * CRM_CLOTH_LENGTH);
    }
}

/* Puts back what is to be put back, and stills the balls that only spin. */
static carom_status tidy_table(crm_pool *pool) {
    for (int32_t number = 0; number < CRM_POOL_BALLS; number++) {
        carom_circle ball = crm_circle_of(pool->table.world, pool->table.ids[number]);
        if (ball.r == 0 && (pool->state.on_table >> number & 1) != 0) {
            CRM_GAME_TRY(crm_spot_ball(&pool->table, number));
            crm_ball_put(&pool->balls[number],
                         crm_circle_of(pool->table.world, pool->table.ids[number]).at);
        } else if (ball.spin != 0) {
            ball.spin = 0;
            CRM_GAME_TRY(carom_world_set_circle(pool->table.world, pool->table.ids[number], &ball));
        }
    }
    return CAROM_OK;
}

/* So that a player with keys has less far to turn. */
static void point_at_nearest(crm_pool *pool) {
    double nearest = INFINITY;
    for (int32_t number = 1; number < CRM_POOL_BALLS; number++) {
        const carom_vec way = crm_minus(pool->balls[number].at, pool->balls[0].at);
        if ((crm_balls_on(&pool->state) >> number & 1) != 0 && crm_length(way) < nearest) {
            nearest = crm_length(way);
            pool->cue.stroke.aim = crm_direction(way);
        }
    }
}

static carom_status end_shot(crm_pool *pool) {
    const crm_ruling *ruling = &pool->ruling;
    pool->ruling = crm_judge_shot(&pool->state, &pool->shot);
    for (int32_t number = 1; number < CRM_POOL_BALLS; number++) {
        if ((ruling->earned >> number & 1) != 0) {
            award(pool, BALL_POINTS * ++pool->run, number);
        }
    }
    (ruling->over ? end_game : explain_ruling)(pool);
    pool->run = ruling->next.player == pool->state.player ? pool->run : 0;
    pool->state = ruling->next;
    pool->rolling = false;
    pool->ruled_tick = pool->tick;
    pool->cue.placing = pool->state.in_hand;
    CRM_GAME_TRY(tidy_table(pool));
    point_at_nearest(pool);
    return CAROM_OK;
}

static void follow_events(crm_pool *pool) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(pool->table.world, &count);
    for (int64_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        crm_note_event(&pool->shot, &pool->table, event);
        if (event->type == CAROM_EVENT_LOST) {
            crm_pool_ball *ball = &pool->balls[crm_number_of(&pool->table, event->circle)];
            ball->potted = pool->tick;
            ball->pocket = event->fixture == CAROM_NONE ? ball->at : crm_pockets[event->fixture].at;
            play_sound(pool, CRM_SOUND_POCKET, 0.8, event->at.x);
        } else if (event->type == CAROM_EVENT_HIT && pool->game.sound_count < MOST_CLICKS_A_TICK) {
            const bool cushion = event->other == CAROM_NONE;
            crm_sound_at(&pool->game, cushion ? CRM_SOUND_NUDGE : CRM_SOUND_CLACK,
                         sqrt(event->speed / (cushion ? 9000 : 3000)), cushion ? 1.5 : 1,
                         event->at.x);
        }
    }
}

static carom_status roll(crm_pool *pool) {
    CRM_GAME_TRY(carom_world_step(pool->table.world));
    follow_events(pool);
    bool moving = false;
    for (int32_t number = 0; number < CRM_POOL_BALLS; number++) {
        const carom_circle ball = crm_circle_of(pool->table.world, pool->table.ids[number]);
        if (ball.r > 0) {
            crm_ball_follow(&pool->balls[number], &ball);
            moving |= crm_length(ball.v) + crm_length(ball.roll) > 0;
        }
    }
    return moving ? CAROM_OK : end_shot(pool);
}

static void write_player(crm_gauge *gauge, const crm_pool *pool, int32_t player) {
    const crm_ball_set group = pool->state.groups[player];
    const int left = crm_count_balls(group & pool->state.on_table);
    (void)snprintf(gauge->label, sizeof gauge->label, "%s", name_of(pool, player));
    (void)snprintf(gauge->value, sizeof gauge->value,
                   group == 0 ? "Open" : (left == 0 ? "On the 8" : "%d %s%s"), left,
                   group == CRM_SOLIDS ? "solid" : "stripe", left == 1 ? "" : "s");
}

static const char *advice_of(const crm_pool *pool) {
    const crm_pool_state *state = &pool->state;
    const crm_ball_set on = crm_balls_on(state);
    return pool->game.over               ? pool->game.verdict
           : crm_is_computers_turn(pool) ? "The computer is at the table"
           : state->breaking             ? "Aim, pull back and break"
           : state->in_hand              ? "Ball in hand: put it anywhere"
           : on == CRM_EIGHT             ? "Pot the 8 to win"
           : (on & CRM_STRIPES) == 0     ? "Pot a solid"
           : (on & CRM_SOLIDS) == 0      ? "Pot a stripe"
                                         : "Open table: pot any but the 8";
}

static void show_state(crm_pool *pool) {
    static const char *const spins[3][3] = {{"Back left", "Back", "Back right"},
                                            {"Left", "None", "Right"},
                                            {"Top left", "Top", "Top right"}};
    crm_game *game = &pool->game;
    const carom_vec tip = pool->cue.stroke.tip;
    const bool friendly = pool->rival == CRM_RIVAL_FRIEND;
    game->score = pool->scores[friendly ? pool->state.player : 0];
    game->score_may_fall = friendly;
    game->followed = pool->table.ids[0];
    game->charging = crm_is_computers_turn(pool) ? 0 : crm_cue_charging(&pool->cue);
    game->option_buttons = pool->shots == 0 ? CRM_BUTTON_SWITCH : 0;
    game->touch_buttons[1].label = pool->shots == 0 ? "Rival" : "No spin";
    (void)snprintf(game->gauges[0].value, CRM_LABEL_SIZE, "%s", name_of(pool, pool->state.player));
    (void)snprintf(game->gauges[1].value, CRM_LABEL_SIZE, "%s",
                   spins[1 + (tip.y > 0) - (tip.y < 0)][1 + (tip.x > 0) - (tip.x < 0)]);
    write_player(&game->gauges[2], pool, 0);
    write_player(&game->gauges[3], pool, 1);
    (void)snprintf(game->caption, sizeof game->caption, "%s", advice_of(pool));
    if (pool->tick >= pool->banner_until) {
        game->banner[0] = '\0';
    }
}

static carom_status tick(crm_game *game, const crm_input *input) {
    crm_pool *pool = (crm_pool *)game;
    pool->tick++;
    for (int32_t number = 0; number < CRM_POOL_BALLS; number++) {
        pool->balls[number].before = pool->balls[number].at;
    }
    if (!game->over) {
        CRM_GAME_TRY(pool->rolling ? roll(pool) : line_up(pool, input));
    }
    show_state(pool);
    return CAROM_OK;
}

/* If a trial fails for lack of memory, the next tick tries again. */
static void autopilot(crm_game *game, crm_input *input) {
    crm_pool *pool = (crm_pool *)game;
    crm_input chosen = {0};
    const bool idle = pool->rolling || game->over || crm_is_computers_turn(pool);
    if (idle || pool->pilot_shot != pool->shots) {
        crm_bot_forget(&pool->pilot);
        pool->pilot_shot = pool->shots;
    } else {
        (void)crm_bot_play(&pool->pilot, &pool->table, &pool->state, &pool->cue, &chosen);
    }
    input->held = chosen.held;
    input->pointer = chosen.held == 0 ? input->pointer : crm_plus(chosen.pointer, game->origin, 1);
}

static void destroy(crm_game *game) {
    crm_pool *pool = (crm_pool *)game;
    crm_bot_forget(&pool->opponent);
    crm_bot_forget(&pool->pilot);
    carom_world_destroy(pool->table.world);
    free(pool);
}

static const crm_game_rules RULES = {tick, crm_pool_draw, autopilot, destroy};

carom_status crm_pool_create(crm_game **game, uint64_t seed, const carom_runtime *runtime) {
    crm_pool *pool = calloc(1, sizeof *pool);
    if (pool == NULL) {
        return CAROM_ERROR_MEMORY;
    }
    const carom_status status = crm_pool_table_build(&pool->table, &seed, runtime);
    if (status != CAROM_OK) {
        destroy(&pool->game);
        return status;
    }
    const double margin = CRM_RAIL_WIDTH + 20;
    pool->game = (crm_game){
        .rules = &RULES,
        .title = "Pool",
        .about = "Eight-ball. Pot your group, solids or stripes, and then the 8. The lines show "
                 "exactly how the shot will begin, spin and all.",
        .help = HELP,
        .scoring = SCORING,
        .touch_buttons = {{"← Aim", CRM_BUTTON_LEFT},
                          {"", CRM_BUTTON_SWITCH},
                          {"Aim →", CRM_BUTTON_RIGHT}},
        .accent = 0x5fe0b0,
        .stage = {CRM_CLOTH_LENGTH + 2 * margin, margin + CRM_TRAY_TOP + CRM_TRAY_HEIGHT},
        .may_turn = true,
        .captioned = true,
        .world = pool->table.world,
        .origin = {margin, margin},
        .scale = 1,
        .gauges = {{.label = "TURN"}, {.label = "SPIN"}},
        .gauge_count = 4};
    pool->state =
        (crm_pool_state){.on_table = (1U << CRM_POOL_BALLS) - 1, .breaking = true, .in_hand = true};
    pool->cue.stroke.aim.x = 1;
    pool->opponent.chance = seed;
    pool->pilot = (crm_pool_bot){.chance = ~seed, .wobble = PILOT_WOBBLE};
    pool->struck_tick = pool->ruled_tick = LONG_AGO;
    for (int32_t number = 0; number < CRM_POOL_BALLS; number++) {
        crm_ball_put(&pool->balls[number],
                     crm_circle_of(pool->table.world, pool->table.ids[number]).at);
    }
    show_state(pool);
    *game = &pool->game;
    return CAROM_OK;
}
