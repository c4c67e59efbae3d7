#include "games/pool/search.h"

#include <carom/carom.h>

enum {
    TRIES_A_TICK = 3,
    LINE_TRIES = 30, /* along the easiest lines; later ones go anywhere */
    MOST_TRIES = 72,
    TRY_STEPS = 40,
    SET_UP_DISTANCE = 220,
    /* What an outcome is worth. Each outweighs all below it. */
    GAME_WORTH = 1000,
    FOUL_WORTH = -100,
    POT_WORTH = 10
};

/* The engine is exact at any length of step, so a trial takes long ones. */
#define TRY_SECONDS 0.4

static double dot(carom_vec a, carom_vec b) {
    return a.x * b.x + a.y * b.y;
}

/* Whether a ball could roll from `from` to `to` past all of `balls`. */
static bool is_clear(const carom_vec places[], crm_ball_set balls, carom_vec from, carom_vec to) {
    const carom_vec way = crm_direction(crm_minus(to, from));
    const double length = crm_distance(from, to);
    for (int32_t i = 1; i < CRM_POOL_BALLS; i++) {
        if ((balls >> i & 1) != 0) {
            const double along = crm_within(dot(crm_minus(places[i], from), way), 0, length);
            if (crm_distance(crm_plus(from, way, along), places[i]) < 2 * CRM_BALL_R) {
                return false;
            }
        }
    }
    return true;
}

/* Where the cue ball must be at the hit. */
static carom_vec ghost_of(carom_vec ball, carom_vec way) {
    return crm_plus(ball, way, -2 * CRM_BALL_R);
}

static crm_potting_line line_of(const carom_vec places[], crm_ball_set on_table, carom_vec cue,
                                int32_t number, const crm_pocket *pocket) {
    crm_potting_line line = {places[number],
                             crm_direction(crm_minus(pocket->mouth, places[number])), 0};
    const carom_vec ghost = ghost_of(line.ball, line.way);
    const double fullness = dot(crm_direction(crm_minus(ghost, cue)), line.way);
    const double opening = dot(crm_direction(crm_minus(pocket->at, pocket->mouth)), line.way);
    const crm_ball_set others = on_table & ~(1U << number);
    if (fullness > 0.2 && opening > 0.6 && is_clear(places, others, cue, ghost) &&
        is_clear(places, others, line.ball, pocket->mouth)) {
        line.ease = fullness * opening / (1 + crm_distance(cue, ghost) / 1500) /
                    (1 + crm_distance(line.ball, pocket->mouth) / 700);
    }
    return line;
}

static void find_lines(crm_potting_line lines[CRM_SEARCHED_LINES], const carom_vec places[],
                       const crm_pool_state *state) {
    const crm_ball_set on = crm_balls_on(state);
    for (int32_t number = 1; number < CRM_POOL_BALLS; number++) {
        for (int32_t i = 0; i < CRM_POCKETS && (on >> number & 1) != 0; i++) {
            crm_potting_line line =
                line_of(places, state->on_table, places[0], number, &crm_pockets[i]);
            for (int32_t k = 0; k < CRM_SEARCHED_LINES; k++) {
                if (line.ease > lines[k].ease) {
                    const crm_potting_line harder = lines[k];
                    lines[k] = line;
                    line = harder;
                }
            }
        }
    }
}

static void read_places(carom_vec places[CRM_POOL_BALLS], const crm_pool_table *table) {
    for (int32_t i = 0; i < CRM_POOL_BALLS; i++) {
        places[i] = crm_circle_of(table->world, table->ids[i]).at;
    }
}

carom_vec crm_choose_place(const crm_pool_table *table, const crm_pool_state *state,
                           uint64_t *chance) {
    if (state->breaking) {
        return (carom_vec){CRM_HEAD_STRING - 20, CRM_CLOTH_WIDTH * crm_chance(chance, 0.3, 0.7)};
    }
    carom_vec places[CRM_POOL_BALLS];
    read_places(places, table);
    carom_vec best = places[0];
    double easiest = 0;
    for (int32_t number = 1; number < CRM_POOL_BALLS; number++) {
        for (int32_t i = 0; i < CRM_POCKETS && (crm_balls_on(state) >> number & 1) != 0; i++) {
            /* A slight angle keeps the cue ball from following it in. */
            const carom_vec way = crm_direction(crm_minus(crm_pockets[i].mouth, places[number]));
            const carom_vec at = crm_plus(places[number], crm_veer(way, 0.15), -SET_UP_DISTANCE);
            const double ease = line_of(places, state->on_table, at, number, &crm_pockets[i]).ease;
            if (ease > easiest && crm_has_room(table, at)) {
                best = at;
                easiest = ease;
            }
        }
    }
    return best;
}

void crm_shot_search_release(crm_shot_search *search) {
    carom_batch_destroy(search->batch);
    search->batch = NULL;
}

carom_status crm_shot_search_begin(crm_shot_search *search, const crm_pool_table *table,
                                   const crm_pool_state *state) {
    crm_shot_search_release(search);
    *search = (crm_shot_search){.state = *state, .best_worth = -INFINITY};
    read_places(search->places, table);
    if (state->breaking) {
        const carom_vec aim = crm_direction(crm_minus(search->places[1], search->places[0]));
        search->best = (crm_stroke){aim, 1, {0, 0}};
        search->done = true;
        return CAROM_OK;
    }
    find_lines(search->lines, search->places, state);
    carom_world *copy = NULL;
    CRM_GAME_TRY(carom_world_clone(table->world, &copy));
    carom_settings settings = crm_settings_of(copy);
    settings.dt = TRY_SECONDS;
    carom_status status = carom_world_set_settings(copy, &settings);
    status = status != CAROM_OK ? status : carom_batch_create(&search->batch, copy, 0);
    carom_world_destroy(copy);
    return status;
}

/* Friction throws a cut ball forwards, by up to three degrees, so the cut must be thinner. */
static carom_vec aim_along(const crm_potting_line *line, carom_vec cue, uint64_t *chance) {
    const carom_vec straight = crm_direction(crm_minus(ghost_of(line->ball, line->way), cue));
    const double cut = straight.x * line->way.y - straight.y * line->way.x;
    const double thinner = crm_within(3 * cut, -1, 1) * crm_chance(chance, 0, 3) * CRM_DEGREE;
    return crm_direction(crm_minus(ghost_of(line->ball, crm_veer(line->way, thinner)), cue));
}

/* At some part of a ball that is on or, if that one is hidden, anywhere, for a bank. */
static carom_vec aim_freely(const crm_shot_search *search, uint64_t *chance) {
    const crm_ball_set on = crm_balls_on(&search->state);
    int32_t number = (int32_t)crm_chance(chance, 0, CRM_POOL_BALLS);
    while ((on >> number & 1) == 0) {
        number = (number + 1) % CRM_POOL_BALLS;
    }
    const double x = crm_chance(chance, -1, 1);
    const double y = crm_chance(chance, -1, 1);
    const carom_vec cue = search->places[0];
    const carom_vec target = crm_plus(search->places[number], (carom_vec){x, y}, 1.4 * CRM_BALL_R);
    const bool seen = is_clear(search->places, search->state.on_table & ~on, cue, target);
    return crm_direction(seen ? crm_minus(target, cue) : (carom_vec){x, y});
}

static crm_stroke propose(const crm_shot_search *search, int32_t number, uint64_t *chance) {
    const crm_potting_line *line = &search->lines[number % CRM_SEARCHED_LINES];
    line = line->ease > 0.5 * search->lines[0].ease ? line : &search->lines[0];
    const bool lined = number < LINE_TRIES && line->ease > 0;
    crm_stroke stroke = {
        lined ? aim_along(line, search->places[0], chance) : aim_freely(search, chance), 0, {0, 0}};
    stroke.power = crm_chance(chance, lined ? 0.2 : 0.3, 0.55);
    stroke.tip.y = 0.4 * floor(crm_chance(chance, -2, 3));
    return stroke;
}

/* A shot that keeps the table should leave an easy one, and one that does not, a hard one. */
static double worth_of(const crm_shot_search *search, const crm_shot_record *shot,
                       const carom_vec places[]) {
    const crm_ruling ruling = crm_judge_shot(&search->state, shot);
    if (ruling.over) {
        return ruling.won ? GAME_WORTH : -GAME_WORTH;
    }
    if (ruling.foul != CRM_FOUL_NONE) {
        return FOUL_WORTH;
    }
    crm_potting_line lines[CRM_SEARCHED_LINES] = {0};
    find_lines(lines, places, &ruling.next);
    return ruling.next.player == search->state.player ? POT_WORTH + lines[0].ease : -lines[0].ease;
}

static carom_status try_strokes(crm_shot_search *search, const crm_pool_table *table,
                                const crm_stroke strokes[TRIES_A_TICK],
                                carom_vec ends[TRIES_A_TICK][CRM_POOL_BALLS]) {
    carom_vec v[TRIES_A_TICK], roll[TRIES_A_TICK];
    for (int32_t i = 0; i < TRIES_A_TICK; i++) {
        v[i] = crm_launch_of(strokes[i]).v;
        roll[i] = crm_launch_of(strokes[i]).roll;
    }
    CAROM_DECLARE(carom_columns, given);
    given.v = &v->x;
    given.roll = &roll->x;
    CAROM_DECLARE(carom_actions, actions);
    actions.circles = table->ids;
    actions.circle_count = 1;
    actions.columns = &given;
    CAROM_DECLARE(carom_columns, read);
    read.at = &ends[0]->x;
    CAROM_DECLARE(carom_observations, observations);
    observations.circles = table->ids;
    observations.circle_count = CRM_POOL_BALLS;
    observations.columns = &read;
    return carom_batch_try(search->batch, TRIES_A_TICK, &actions, TRY_STEPS, &observations);
}

carom_status crm_shot_search_advance(crm_shot_search *search, const crm_pool_table *table,
                                     uint64_t *chance) {
    crm_stroke strokes[TRIES_A_TICK];
    carom_vec ends[TRIES_A_TICK][CRM_POOL_BALLS];
    for (int32_t i = 0; i < TRIES_A_TICK; i++) {
        strokes[i] = propose(search, search->tried++, chance);
    }
    CRM_GAME_TRY(try_strokes(search, table, strokes, ends));
    const int64_t *starts = NULL;
    const carom_event *events = carom_batch_events(search->batch, NULL, &starts);
    for (int32_t i = 0; i < TRIES_A_TICK; i++) {
        crm_shot_record shot = {0};
        for (int64_t k = starts[i]; k < starts[i + 1]; k++) {
            crm_note_event(&shot, table, &events[k]);
        }
        const double worth = worth_of(search, &shot, ends[i]);
        if (worth > search->best_worth) {
            search->best = strokes[i];
            search->best_worth = worth;
        }
    }
    search->done = search->tried >= (search->best_worth >= POT_WORTH ? LINE_TRIES : MOST_TRIES);
    return CAROM_OK;
}
