/* The player's input: flippers, plunger, nudging and the tilt. */
#include "games/table/table.h"

/* The tilt forgets one nudge in this long. */
#define SWAY_SECONDS 3.0
/* A shorter pull, as a share of the whole, is taken for a tap. */
#define LEAST_PULL 0.25

static const uint32_t POINTERS[CRM_POINTERS] = {CRM_BUTTON_POINTER, CRM_BUTTON_POINTER_2};

/* How far back a plunger is drawn: 0 to 1. */
static double plunger_share(carom_world *world, carom_id plunger) {
    const carom_motion *motion = crm_fixture_of(world, plunger).motion;
    const double drawn = crm_length(crm_state_of(world, plunger).offset);
    return motion->travel_max > 0 ? crm_within(drawn / motion->travel_max, 0, 1) : 0;
}

bool crm_table_can_launch(crm_table *table) {
    carom_filter filter;
    carom_filter_init(&filter, sizeof filter);
    filter.find = CAROM_FIND_CIRCLES;
    for (int32_t i = 0; i < table->mover_count; i++) {
        if (table->movers[i].control != CRM_CONTROL_LAUNCH) {
            continue;
        }
        const carom_fixture plunger = crm_fixture_of(table->game.world, table->movers[i].id);
        const carom_vec rest = plunger.shape == CAROM_SHAPE_SEGMENT
                                   ? crm_between(plunger.from, plunger.to, 0.5)
                                   : (plunger.point_count > 0 ? plunger.points[0] : plunger.at);
        const carom_vec at = crm_plus(rest, table->movers[i].before.offset, 1);
        const carom_found *found = NULL;
        int64_t count = 0;
        if (carom_world_query_overlap(table->game.world, at.x, at.y,
                                      plunger.r + 0.5 * table->book.ball_r, &filter, &found,
                                      &count) == CAROM_OK &&
            count > 0) {
            return true;
        }
    }
    return false;
}

/* A spring: the further back the plunger is drawn, the faster it returns. */
static carom_status let_go_of_plungers(crm_table *table) {
    carom_world *world = table->game.world;
    for (int32_t i = 0; i < table->mover_count; i++) {
        const crm_table_mover *mover = &table->movers[i];
        if (mover->control != CRM_CONTROL_LAUNCH || mover->type != CAROM_MOTION_PADDLE) {
            continue;
        }
        carom_motion motion = *crm_fixture_of(world, mover->id).motion;
        const double share = isfinite(motion.travel_max) ? plunger_share(world, mover->id) : 1;
        if (share < LEAST_PULL && crm_table_can_launch(table)) {
            crm_table_say(table, "HOLD, THEN LET GO");
        }
        /* It is under some tension even at rest, and no two pulls are quite alike. */
        motion.return_speed =
            mover->return_speed * (0.4 + 0.6 * share) * crm_chance(&table->chance, 0.99, 1.01);
        CRM_GAME_TRY(carom_world_set_fixture_motion(world, mover->id, &motion));
        crm_sound_at(&table->game, CRM_SOUND_LAUNCH, 0.3 + 0.7 * share, 1,
                     crm_fixture_of(world, mover->id).from.x);
    }
    return CAROM_OK;
}

static carom_status set_control(crm_table *table, int32_t control, bool down) {
    if (down == table->down[control]) {
        return CAROM_OK;
    }
    table->down[control] = down;
    if (control != CRM_CONTROL_LAUNCH && down) {
        crm_table_announce(table, control == CRM_CONTROL_LEFT ? CRM_ON_LEFT : CRM_ON_RIGHT,
                           CAROM_NONE, NULL);
    }
    if (table->controls[control] == CAROM_NONE) {
        return CAROM_OK;
    }
    if (control != CRM_CONTROL_LAUNCH) {
        crm_game_sound(&table->game,
                       (crm_sound){CRM_SOUND_FLIPPER, down ? 0.7 : 0.2, down ? 1 : 1.3,
                                   control == CRM_CONTROL_LEFT ? -0.3 : 0.3});
    } else if (!down) {
        CRM_GAME_TRY(let_go_of_plungers(table));
    }
    carom_world *world = table->game.world;
    return carom_world_press(world, table->controls[control], down, carom_world_time(world));
}

static void sway(crm_table *table) {
    table->sway++;
    if (table->sway > table->book.tilt_after) {
        table->values[CRM_VARIABLE_TILTED] = 1;
        crm_game_sound(&table->game, (crm_sound){CRM_SOUND_BUZZ, 1, 0.7, 0});
        crm_table_say(table, "TILT");
        crm_table_announce(table, CRM_ON_TILT, CAROM_NONE, NULL);
    } else if (table->sway > table->book.tilt_after - 1) {
        crm_game_sound(&table->game, (crm_sound){CRM_SOUND_BUZZ, 0.4, 1.3, 0});
        crm_table_say(table, "DANGER");
    }
}

/* `way` is on the stage. */
static carom_status nudge(crm_table *table, carom_vec way) {
    table->nudge = crm_direction(way);
    table->nudged = table->tick;
    crm_game_sound(&table->game, (crm_sound){CRM_SOUND_NUDGE, 0.8, 1, 0.5 * way.x});
    for (int32_t i = 0; i < table->ball_count; i++) {
        const carom_id id = table->balls[i].id;
        const double impulse = table->book.nudge_speed * crm_circle_of(table->game.world, id).mass;
        CRM_GAME_TRY(carom_world_push(table->game.world, id, impulse * table->nudge.x,
                                      impulse * table->nudge.y * (table->game.y_up ? -1 : 1)));
    }
    sway(table);
    return CAROM_OK;
}

/* A finger works the plunger if it finds the only ball there, and else the flipper on its side. */
static int32_t control_under(crm_table *table, carom_vec pointer) {
    const bool has_flippers = table->controls[CRM_CONTROL_LEFT] != CAROM_NONE ||
                              table->controls[CRM_CONTROL_RIGHT] != CAROM_NONE;
    if (!has_flippers ||
        (table->values[CRM_VARIABLE_IN_PLAY] == 1 && crm_table_can_launch(table))) {
        return CRM_CONTROL_LAUNCH;
    }
    return pointer.x < 0.5 * table->field.x ? CRM_CONTROL_LEFT : CRM_CONTROL_RIGHT;
}

/* A pointer keeps the control that it takes until it is let go. A mouse's two buttons are in one
 * place, so the later of them takes the flipper that the other has not. */
static void take_hold(crm_table *table, const crm_input *input) {
    for (int32_t i = 0; i < CRM_POINTERS; i++) {
        if ((input->pressed & POINTERS[i]) == 0) {
            continue;
        }
        const bool other_holds =
            (input->held & POINTERS[1 - i]) != 0 && (i == 1 || (input->pressed & POINTERS[1]) == 0);
        if (input->has_pointer_2 || (i == 0 && !other_holds)) {
            table->touched[i] = control_under(table, i == 0 ? input->pointer : input->pointer_2);
        } else {
            const bool right_is_taken = other_holds && table->touched[1 - i] == CRM_CONTROL_RIGHT;
            table->touched[i] = right_is_taken ? CRM_CONTROL_LEFT : CRM_CONTROL_RIGHT;
        }
    }
}

carom_status crm_table_steer(crm_table *table, const crm_input *input) {
    const bool alive = table->values[CRM_VARIABLE_TILTED] == 0 && !table->game.over;
    const int32_t sideways = ((input->pressed & CRM_BUTTON_NUDGE_RIGHT) != 0) -
                             ((input->pressed & CRM_BUTTON_NUDGE_LEFT) != 0);
    table->sway = fmax(0, table->sway - 1 / (SWAY_SECONDS * CRM_TICKS_A_SECOND));
    if (alive && table->book.nudge_speed > 0 && table->next_ball == 0 &&
        (sideways != 0 || (input->pressed & CRM_BUTTON_UP) != 0)) {
        CRM_GAME_TRY(nudge(table, (carom_vec){sideways, -0.5}));
    }

    bool wanted[CRM_CONTROLS] = {(input->held & CRM_BUTTON_LEFT) != 0,
                                 (input->held & CRM_BUTTON_RIGHT) != 0,
                                 (input->held & (CRM_BUTTON_ACTION | CRM_BUTTON_DOWN)) != 0};
    take_hold(table, input);
    for (int32_t i = 0; i < CRM_POINTERS; i++) {
        wanted[table->touched[i]] |= (input->held & POINTERS[i]) != 0;
    }
    for (int32_t control = 0; control < CRM_CONTROLS; control++) {
        CRM_GAME_TRY(set_control(table, control,
                                 wanted[control] && (alive || control == CRM_CONTROL_LAUNCH)));
    }
    const bool pulling = wanted[CRM_CONTROL_LAUNCH] && crm_table_can_launch(table);
    table->game.charging = pulling ? CRM_BUTTON_ACTION | CRM_BUTTON_DOWN | POINTERS[0] : 0;
    if (pulling && table->touched[1] == CRM_CONTROL_LAUNCH) {
        table->game.charging |= POINTERS[1];
    }
    return CAROM_OK;
}
