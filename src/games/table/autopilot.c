/* Plays a table by asking the engine what each moment of flipping would lead to. */
#include "games/table/table.h"

enum {
    WATCH_TICKS = 36,  /* how far ahead it looks for the ball's time on a flipper */
    FLIGHT_TICKS = 50, /* how far it follows a shot */
    HOLD_TICKS = 8,
    FALL_TICKS = 6, /* for the flipper to come down again */
    TRIES = 5
};

/* It tires: after this long on one ball, it mistimes every other flip. So its games end. */
#define TIRED_SECONDS 30.0

static const uint32_t BUTTONS[CRM_CONTROLS] = {CRM_BUTTON_LEFT, CRM_BUTTON_RIGHT,
                                               CRM_BUTTON_ACTION};

static bool holds_at(const crm_hold *hold, int64_t tick) {
    return tick >= hold->from && tick < hold->until;
}

/* Whether a ball there is within `margin` of the ground that a flipper sweeps. */
static bool in_reach(const carom_fixture *flipper, const crm_table_ball *ball, carom_vec at,
                     double margin) {
    const carom_vec pivot = flipper->motion->pivot;
    const bool points_to = crm_distance(flipper->to, pivot) > crm_distance(flipper->from, pivot);
    const carom_vec blade = crm_minus(points_to ? flipper->to : flipper->from, pivot);
    const double length = crm_length(blade);
    const carom_vec from_pivot = crm_minus(at, pivot);
    const double along = (from_pivot.x * blade.x + from_pivot.y * blade.y) / length;
    const double above = (blade.x * from_pivot.y - blade.y * from_pivot.x) / length *
                         (flipper->motion->swing > 0 ? 1 : -1);
    return along > 0.3 * length - margin && along < length + 0.5 * ball->r + margin &&
           above > -margin && above < flipper->r + 2 * ball->r + margin;
}

/* How good it is for a ball to be here: 0 at the foot of the table, 1 at its head. */
static double height_of(const crm_table *table, carom_vec at) {
    return 1 - (table->game.origin.y + (table->game.y_up ? -at.y : at.y)) / table->field.y;
}

static double judge_events(const crm_table *table, carom_world *future, const crm_hint *hint) {
    double worth = 0;
    int64_t count = 0;
    const carom_event *events = carom_world_events(future, &count);
    for (int64_t i = 0; i < count; i++) {
        if (events[i].type == CAROM_EVENT_LOST) {
            worth -= 10;
        } else if (events[i].fixture != CAROM_NONE && hint != NULL &&
                   crm_numbers_hold(&hint->aim, table->parts[events[i].fixture].group)) {
            worth += 2;
        }
    }
    return worth;
}

/* Plays out a plan in a copy of the world. */
static double try_plan(crm_table *table, const crm_hold *holds, int64_t until, carom_id ball) {
    carom_world *future = NULL;
    if (carom_world_clone(table->game.world, &future) != CAROM_OK) {
        return -INFINITY;
    }
    const crm_hint *hint = crm_table_hint(table);
    bool down[CRM_FLIPPER_SIDES] = {table->down[0], table->down[1]};
    double worth = 0;
    double highest = 0;
    for (int64_t tick = table->tick + 1; tick < until && worth == 0; tick++) {
        for (int32_t side = 0; side < CRM_FLIPPER_SIDES; side++) {
            if (table->controls[side] != CAROM_NONE && down[side] != holds_at(&holds[side], tick)) {
                down[side] = !down[side];
                (void)carom_world_press(future, table->controls[side], down[side], 0);
            }
        }
        if (carom_world_step(future) != CAROM_OK) {
            break;
        }
        worth = judge_events(table, future, hint);
        const carom_circle circle = crm_circle_of(future, ball);
        highest = circle.r > 0 ? fmax(highest, height_of(table, circle.at)) : highest;
    }
    carom_world_destroy(future);
    return worth + highest;
}

/* The first stretch of coming ticks in which the ball, left alone, is over the flipper. */
static crm_hold find_window(crm_table *table, const carom_fixture *flipper,
                            const crm_table_ball *ball) {
    crm_hold window = {0, 0};
    carom_path path;
    carom_path_init(&path, sizeof path);
    if (carom_world_predict(table->game.world, ball->id, WATCH_TICKS, CAROM_NONE, &path) !=
        CAROM_OK) {
        return window;
    }
    for (int64_t i = 1; i < path.point_count; i++) {
        if (in_reach(flipper, ball, path.points[i].at, 0)) {
            window.from = window.from == 0 ? table->tick + i : window.from;
            window.until = table->tick + i + 1;
        } else if (window.from != 0) {
            break;
        }
    }
    return window;
}

static void plan_flip(crm_table *table, int32_t side, crm_hold window, carom_id ball) {
    crm_table_pilot *pilot = &table->pilot;
    crm_hold holds[CRM_FLIPPER_SIDES] = {pilot->holds[0], pilot->holds[1]};
    const int64_t first = window.from - (window.from > table->tick + 1);
    const double stride = fmax(1, (double)(window.until - first) / TRIES);
    const double phase = crm_chance(&pilot->chance, 0, 1);
    double best = -INFINITY;
    for (int32_t i = 0; i < TRIES; i++) {
        const int64_t from = first + (int64_t)((i + phase) * stride);
        if (from > window.until) {
            break;
        }
        holds[side] = (crm_hold){from, from + HOLD_TICKS};
        const double worth = try_plan(table, holds, from + FLIGHT_TICKS, ball);
        if (worth > best) {
            best = worth;
            pilot->holds[side] = holds[side];
        }
        if (worth > 2) {
            break;
        }
    }
    const double seconds = (double)(table->tick - table->ball_began) / CRM_TICKS_A_SECOND;
    if (crm_chance(&pilot->chance, 0, seconds + TIRED_SECONDS) < seconds) {
        const int64_t late =
            (int64_t)crm_chance(&pilot->chance, 1, 2 + 4 * seconds / TIRED_SECONDS);
        pilot->holds[side].from += late;
        pilot->holds[side].until += late;
    }
    pilot->next_look[side] = pilot->holds[side].until + FALL_TICKS;
}

static void watch_flipper(crm_table *table, const crm_table_mover *mover) {
    const int32_t side = mover->control;
    const carom_fixture flipper = crm_fixture_of(table->game.world, mover->id);
    for (int32_t i = 0; i < table->ball_count && table->tick >= table->pilot.next_look[side]; i++) {
        const crm_table_ball *ball = &table->balls[i];
        const double soon = 3 * crm_length(ball->v) / CRM_TICKS_A_SECOND;
        if (flipper.shape != CAROM_SHAPE_SEGMENT ||
            !in_reach(&flipper, ball, ball->trail.points[0], soon)) {
            continue;
        }
        const crm_hold window = find_window(table, &flipper, ball);
        if (window.from != 0) {
            plan_flip(table, side, window, ball->id);
        } else if (table->ball_count == 1) {
            table->pilot.next_look[side] = table->tick + WATCH_TICKS / 2;
        }
    }
}

static void watch_plunger(crm_table *table, const crm_table_mover *mover) {
    crm_hold *hold = &table->pilot.holds[CRM_CONTROL_LAUNCH];
    if (table->tick < hold->until + FALL_TICKS || !crm_table_can_launch(table)) {
        return;
    }
    const carom_motion *motion = crm_fixture_of(table->game.world, mover->id).motion;
    const double whole_pull = fmin(motion->travel_max / crm_length(motion->velocity), 3);
    const double seconds = whole_pull * crm_chance(&table->pilot.chance, 0.3, 1.05);
    hold->from = table->tick + CRM_TICKS_A_SECOND / 4;
    hold->until = hold->from + 1 + (int64_t)(seconds * CRM_TICKS_A_SECOND);
}

void crm_table_autopilot(crm_game *game, crm_input *input) {
    crm_table *table = (crm_table *)game;
    for (int32_t i = 0; i < table->mover_count; i++) {
        const crm_table_mover *mover = &table->movers[i];
        if (mover->control == CRM_CONTROL_LAUNCH) {
            watch_plunger(table, mover);
        } else if (mover->control != CAROM_NONE && mover->type == CAROM_MOTION_FLIPPER) {
            watch_flipper(table, mover);
        }
    }
    input->held = 0;
    for (int32_t control = 0; control < CRM_CONTROLS; control++) {
        if (holds_at(&table->pilot.holds[control], table->tick + 1)) {
            input->held |= BUTTONS[control];
        }
    }
}
