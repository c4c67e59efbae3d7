#include "games/table/play.h"

#include <stdio.h>

enum {
    TICKS_BETWEEN_BALLS = 2 * CRM_TICKS_A_SECOND
};

static void serve(crm_table *table) {
    table->values[CRM_VARIABLE_BALL]++;
    table->values[CRM_VARIABLE_TILTED] = 0;
    table->sway = 0;
    table->ball_began = table->tick;
    crm_table_release(table, table->book.serve);
    crm_table_announce(table, CRM_ON_NEW_BALL, CAROM_NONE, NULL);
}

/* Brings the list of balls, and the count of those in play, up to date with the world. */
static carom_status find_balls(crm_table *table) {
    carom_id ids[CRM_TABLE_MAX_CIRCLES];
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.id = ids;
    int64_t count = 0;
    CRM_GAME_TRY(
        carom_world_read_circles(table->game.world, 0, &columns, CRM_TABLE_MAX_CIRCLES, &count));
    /* Both lists are in order of id, and a new circle's id is higher than any before. */
    int32_t old = 0;
    int32_t in_play = 0;
    for (int32_t i = 0; i < count; i++) {
        while (old < table->ball_count && table->balls[old].id < ids[i]) {
            old++;
        }
        const carom_circle circle = crm_circle_of(table->game.world, ids[i]);
        crm_table_ball ball = {ids[i], circle.kind, circle.color, circle.r, circle.v, {.count = 0}};
        if (old < table->ball_count) {
            ball.trail = table->balls[old++].trail;
        }
        crm_trail_extend(&ball.trail, circle.at);
        table->balls[i] = ball;
        in_play += ball.kind == table->book.ball_kind;
    }
    table->ball_count = (int32_t)count;
    for (int32_t i = 0; i < table->book.outlet_count; i++) {
        in_play += table->queues[i].waiting;
    }
    table->values[CRM_VARIABLE_IN_PLAY] = in_play;
    return CAROM_OK;
}

/* Sets `touching` if a circle there would touch this fixture or, with CAROM_NONE, any circle. */
static carom_status feel(crm_table *table, carom_vec at, double r, carom_id fixture,
                         bool *touching) {
    const carom_found *found = NULL;
    int64_t count = 0;
    CRM_GAME_TRY(carom_world_query_overlap(table->game.world, at.x, at.y, r, NULL, &found, &count));
    for (int64_t i = 0; i < count; i++) {
        *touching |= found[i].fixture == fixture && found[i].side == CAROM_NONE;
    }
    return CAROM_OK;
}

static carom_status open_outlet(crm_table *table, const crm_outlet *outlet,
                                crm_table_queue *queue) {
    carom_world *world = table->game.world;
    bool blocked = carom_world_circle_count(world) >= CRM_TABLE_MAX_CIRCLES;
    CRM_GAME_TRY(feel(table, outlet->at, table->book.ball_r, CAROM_NONE, &blocked));
    if (blocked) {
        return CAROM_OK;
    }
    carom_circle ball;
    carom_circle_init(&ball, sizeof ball);
    ball.kind = table->book.ball_kind;
    ball.at = outlet->at;
    ball.v.x = outlet->v.x + crm_chance(&table->chance, -outlet->spread, outlet->spread);
    ball.v.y = outlet->v.y + crm_chance(&table->chance, -outlet->spread, outlet->spread);
    queue->waiting--;
    queue->due = table->tick + llround(outlet->delay * CRM_TICKS_A_SECOND);
    crm_sound_at(&table->game, CRM_SOUND_LAUNCH, crm_length(outlet->v) / table->brisk + 0.1, 1.2,
                 ball.at.x);
    return carom_world_add_circle(world, &ball, NULL);
}

/* A target that came up under a ball could trap it. */
static carom_status raise_part(crm_table *table, int32_t id) {
    CRM_GAME_TRY(carom_world_enable_fixture(table->game.world, id, 1));
    bool blocked = false;
    for (int32_t i = 0; i < table->ball_count; i++) {
        CRM_GAME_TRY(feel(table, table->balls[i].trail.points[0], table->balls[i].r, id, &blocked));
    }
    table->parts[id].rising = blocked;
    table->rising_count -= !blocked;
    return blocked ? carom_world_enable_fixture(table->game.world, id, 0) : CAROM_OK;
}

static carom_status work_mechanisms(crm_table *table) {
    for (int32_t id = 0; table->rising_count > 0 && id < table->part_count; id++) {
        if (table->parts[id].rising) {
            CRM_GAME_TRY(raise_part(table, id));
        }
    }
    for (int32_t i = 0; i < table->book.outlet_count; i++) {
        if (table->queues[i].waiting > 0 && table->tick >= table->queues[i].due) {
            CRM_GAME_TRY(open_outlet(table, &table->book.outlets[i], &table->queues[i]));
        }
    }
    for (int32_t i = 0; i < table->mover_count; i++) {
        table->movers[i].before = crm_state_of(table->game.world, table->movers[i].id);
    }
    return CAROM_OK;
}

static void sound_hit(crm_table *table, const carom_event *event) {
    const double volume = event->speed / table->brisk;
    if (volume < 0.04) {
        return;
    }
    const bool rings =
        event->other != CAROM_NONE ||
        (event->fixture != CAROM_NONE &&
         crm_fixture_of(table->game.world, event->fixture).shape == CAROM_SHAPE_DISC);
    crm_sound_at(&table->game, rings ? CRM_SOUND_PING : CRM_SOUND_TICK, 0.7 * fmin(volume, 1),
                 0.9 + 0.06 * (double)((event->fixture + 1) % 7), event->at.x);
}

/* A ball that an outlet has just put inside a sensor has not entered it. */
static bool is_birth(const crm_table *table, const carom_event *event, double step_began) {
    const bool is_new =
        table->ball_count == 0 || event->circle > table->balls[table->ball_count - 1].id;
    return event->type == CAROM_EVENT_ENTER && is_new && event->time <= step_began;
}

static void follow_event(crm_table *table, const carom_event *event) {
    if (event->type == CAROM_EVENT_HIT) {
        sound_hit(table, event);
    }
    if (event->kind != table->book.ball_kind ||
        (event->type & (CAROM_EVENT_CONTACT | CAROM_EVENT_RELEASE)) != 0) {
        return;
    }
    if (event->type == CAROM_EVENT_LOST) {
        table->values[CRM_VARIABLE_IN_PLAY]--;
        crm_table_announce(table, CRM_ON_DRAIN, CAROM_NONE, NULL);
    } else if (event->fixture != CAROM_NONE && table->parts[event->fixture].group != CAROM_NONE) {
        const crm_trigger crossing = event->type == CAROM_EVENT_ENTER ? CRM_ON_ENTER : CRM_ON_EXIT;
        crm_table_announce(table, event->type == CAROM_EVENT_HIT ? CRM_ON_HIT : crossing,
                           table->parts[event->fixture].group, event);
    }
}

static void run_timers(crm_table *table) {
    for (int32_t i = 0; i < table->book.variable_count; i++) {
        if (table->ends[i] == 0) {
            continue;
        }
        const int64_t left = table->ends[i] - table->tick;
        table->values[i] = fmax(0, ceil((double)left / CRM_TICKS_A_SECOND));
        if (left <= 0) {
            table->ends[i] = 0;
            crm_table_announce(table, CRM_ON_TIMEOUT, i, NULL);
        }
    }
}

static void change_balls(crm_table *table) {
    if (table->next_ball == 0 && table->values[CRM_VARIABLE_IN_PLAY] == 0) {
        table->next_ball = table->tick + TICKS_BETWEEN_BALLS;
        crm_game_sound(&table->game, (crm_sound){CRM_SOUND_DRAIN, 0.8, 1, 0});
        crm_table_announce(table, CRM_ON_END_OF_BALL, CAROM_NONE, NULL);
    } else if (table->tick == table->next_ball) {
        table->next_ball = 0;
        table->game.over = table->values[CRM_VARIABLE_BALL] >= table->values[CRM_VARIABLE_BALLS];
        if (!table->game.over) {
            serve(table);
        }
    }
}

/* The last message while it is fresh, and otherwise what to shoot for. */
static void write_caption(crm_table *table) {
    crm_game *game = &table->game;
    if (table->tick - table->said_at < CRM_MESSAGE_TICKS) {
        (void)snprintf(game->caption, sizeof game->caption, "%s", table->said);
        return;
    }
    const crm_hint *hint = game->over || table->next_ball != 0 ? NULL : crm_table_hint(table);
    crm_phrase_write(hint == NULL ? NULL : hint->phrase, table->values, game->caption,
                     sizeof game->caption);
}

static void show_state(crm_table *table) {
    crm_game *game = &table->game;
    const double *values = table->values;
    game->score = (int64_t)values[CRM_VARIABLE_SCORE];
    for (int32_t i = 0; i < game->gauge_count; i++) {
        const crm_readout *readout = &table->book.gauges[i];
        crm_gauge *gauge = &game->gauges[i];
        crm_phrase_write(readout->label, values, gauge->label, sizeof gauge->label);
        crm_phrase_write(readout->value, values, gauge->value, sizeof gauge->value);
        gauge->has_bar = readout->done != NULL;
        gauge->share = crm_within(crm_formula_value(readout->done, values, 0) /
                                      fmax(1, crm_formula_value(readout->needed, values, 1)),
                                  0, 1);
    }
    for (int32_t i = 0; i < game->goal_count; i++) {
        const crm_readout *readout = &table->book.goals[i];
        crm_goal *goal = &game->goals[i];
        crm_phrase_write(readout->label, values, goal->text, sizeof goal->text);
        goal->needed =
            (int32_t)crm_within(crm_formula_value(readout->needed, values, 1), 1, INT32_MAX);
        goal->done =
            (int32_t)crm_within(crm_formula_value(readout->done, values, 0), 0, goal->needed);
    }
    game->followed = CAROM_NONE;
    for (int32_t i = table->ball_count - 1; i >= 0; i--) {
        if (table->balls[i].kind == table->book.ball_kind) {
            game->followed = table->balls[i].id;
        }
    }
    write_caption(table);
    const bool tilted = values[CRM_VARIABLE_TILTED] != 0 && !game->over;
    (void)snprintf(game->banner, sizeof game->banner, "%s", tilted ? "TILT" : "");
}

carom_status crm_table_begin(crm_table *table) {
    CRM_GAME_TRY(find_balls(table));
    crm_table_announce(table, CRM_ON_NEW_GAME, CAROM_NONE, NULL);
    serve(table);
    CRM_GAME_TRY(work_mechanisms(table));
    CRM_GAME_TRY(find_balls(table));
    show_state(table);
    return table->status;
}

carom_status crm_table_tick(crm_game *game, const crm_input *input) {
    crm_table *table = (crm_table *)game;
    table->tick++;
    CRM_GAME_TRY(crm_table_steer(table, input));
    CRM_GAME_TRY(work_mechanisms(table));
    const double step_began = carom_world_time(game->world);
    CRM_GAME_TRY(carom_scene_step(game->scene));
    if (!game->over) {
        int64_t count = 0;
        const carom_event *events = carom_world_events(game->world, &count);
        for (int64_t i = 0; i < count; i++) {
            if (!is_birth(table, &events[i], step_began)) {
                follow_event(table, &events[i]);
            }
        }
        run_timers(table);
        crm_table_announce(table, CRM_ON_CHANGE, CAROM_NONE, NULL);
    }
    CRM_GAME_TRY(find_balls(table));
    if (!game->over) {
        change_balls(table);
    }
    show_state(table);
    return table->status;
}
