/* Makes a table of a scene. */
#include "games/table/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Long enough ago for any flash to have faded. */
#define LONG_AGO (-1000)
/* The display's height, as a share of the playfield's longer side. */
#define DISPLAY_SHARE 0.055

static const char *const CONTROL_NAMES[CRM_CONTROLS] = {"left", "right", "launch"};

static void destroy(crm_game *game) {
    crm_table *table = (crm_table *)game;
    crm_rulebook_free(&table->book);
    carom_scene_destroy(table->game.scene);
    free(table);
}

static const crm_game_rules RULES = {crm_table_tick, crm_table_draw, crm_table_autopilot, destroy};

/* A tick is one step, whatever length the scene asks for. */
static carom_status set_stage(crm_table *table, carom_message *message) {
    crm_game *game = &table->game;
    carom_settings settings = crm_settings_of(game->world);
    settings.dt = 1.0 / CRM_TICKS_A_SECOND;
    CRM_GAME_TRY(carom_world_set_settings(game->world, &settings));
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    CRM_GAME_TRY(carom_scene_get_info(table->game.scene, &info));

    const carom_node *rules = carom_scene_section(table->game.scene, "rules");
    const carom_vec min = info.has_view ? info.view_min : settings.min;
    const carom_vec max = info.has_view ? info.view_max : settings.max;
    table->field = crm_minus(max, min);
    if (table->field.x <= 0 || table->field.y <= 0) {
        return carom_node_refuse(rules, "a table needs `bounds` or a `view`", message);
    }
    if (carom_world_circle_count(game->world) + info.pending_circles >= CRM_TABLE_MAX_CIRCLES ||
        carom_world_fixture_count(game->world) > CRM_TABLE_MAX_FIXTURES) {
        char cause[CRM_MESSAGE_SIZE];
        (void)snprintf(cause, sizeof cause,
                       "a table has fewer than %d circles and at most %d fixtures",
                       CRM_TABLE_MAX_CIRCLES, CRM_TABLE_MAX_FIXTURES);
        return carom_node_refuse(rules, cause, message);
    }
    game->y_up = !info.y_down;
    game->origin = (carom_vec){-min.x, game->y_up ? max.y : -min.y};
    game->scale = 1;
    game->stage = table->field;
    game->stage.y += DISPLAY_SHARE * fmax(table->field.x, table->field.y);
    table->brisk = fmax(sqrt(2 * crm_length(settings.gravity) * table->field.y), table->field.y);
    return CAROM_OK;
}

static carom_status find_controls(crm_table *table, carom_message *message) {
    const carom_scene *scene = table->game.scene;
    const crm_numbers found = {table->controls, CRM_CONTROLS};
    for (int32_t i = 0; i < CRM_CONTROLS; i++) {
        table->controls[i] =
            (int32_t)carom_scene_find(scene, CAROM_NAMED_CONTROL, CONTROL_NAMES[i], 0);
    }
    for (int32_t i = 0; i < carom_scene_defined(scene, CAROM_NAMED_CONTROL); i++) {
        if (!crm_numbers_hold(&found, i)) {
            char cause[CRM_MESSAGE_SIZE];
            (void)snprintf(cause, sizeof cause,
                           "no key works the control \"%s\"; a table's are left, right and launch",
                           carom_scene_name(scene, CAROM_NAMED_CONTROL, i));
            return carom_node_refuse(carom_scene_section(scene, "rules"), cause, message);
        }
    }
    return CAROM_OK;
}

static void list_mover(crm_table *table, carom_id id, const carom_motion *motion) {
    crm_table_mover *mover = &table->movers[table->mover_count++];
    *mover = (crm_table_mover){.id = id,
                               .type = motion->type,
                               .control = CAROM_NONE,
                               .return_speed = motion->return_speed};
    for (int32_t control = 0; control < CRM_CONTROLS; control++) {
        if (motion->type != CAROM_MOTION_STEADY && motion->control != CAROM_NONE &&
            motion->control == table->controls[control]) {
            mover->control = control;
        }
    }
    if (mover->type == CAROM_MOTION_FLIPPER) {
        const double downwards = table->game.y_up ? -1 : 1;
        if (!table->game.has_landing || (motion->pivot.y - table->game.landing_y) * downwards > 0) {
            table->game.landing_y = motion->pivot.y;
        }
        table->game.has_landing = true;
    }
}

static void mark_switched(crm_table *table, const crm_table_action *action) {
    for (; action != NULL; action = action->next) {
        const bool switches = action->verb == CRM_VERB_ENABLE || action->verb == CRM_VERB_DISABLE;
        for (int32_t i = 0; switches && i < action->targets.count; i++) {
            table->parts[action->targets.items[i]].switched = true;
        }
    }
}

static void list_parts(crm_table *table) {
    for (int32_t i = 0; i < table->book.rule_count; i++) {
        mark_switched(table, table->book.rules[i].actions);
    }
    for (int32_t id = 0; id < table->part_count; id++) {
        crm_table_part *part = &table->parts[id];
        const char *name = carom_scene_name(table->game.scene, CAROM_NAMED_FIXTURE, id);
        part->struck = LONG_AGO;
        part->group = CAROM_NONE;
        if (name != NULL) {
            part->group =
                (int32_t)carom_scene_find(table->game.scene, CAROM_NAMED_FIXTURE, name, 0);
            part->switched = table->parts[part->group].switched;
        }
        const carom_motion *motion = crm_fixture_of(table->game.world, id).motion;
        if (motion != NULL && motion->type != CAROM_MOTION_NONE) {
            list_mover(table, id, motion);
        }
    }
}

static carom_status write_help(crm_table *table) {
    const bool flippers = table->controls[CRM_CONTROL_LEFT] != CAROM_NONE ||
                          table->controls[CRM_CONTROL_RIGHT] != CAROM_NONE;
    const bool plunger = table->controls[CRM_CONTROL_LAUNCH] != CAROM_NONE;
    const bool nudges = table->book.nudge_speed > 0;
    const struct {
        bool applies;
        crm_help help;
    } lines[] = {
        {flippers, {"Left / Right", "Flippers", CRM_DEVICE_KEYS}},
        {plunger, {"Space", "Hold to pull, let go", CRM_DEVICE_KEYS}},
        {nudges, {"Z / X / Up", "Nudge; too often tilts", CRM_DEVICE_KEYS}},
        {flippers,
         {"Click", plunger ? "Flip there, or launch" : "Flip on that side", CRM_DEVICE_KEYS}},
        {plunger && !flippers, {"Click", "The same", CRM_DEVICE_KEYS}},
        {flippers, {"Touch", "Flip on that side", CRM_DEVICE_TOUCH}},
        {plunger, {"Launch", "Hold to pull, let go", CRM_DEVICE_TOUCH}},
        {nudges, {"Nudge", "Too often tilts", CRM_DEVICE_TOUCH}},
        {flippers, {"L / R", "Flippers", CRM_DEVICE_PAD}},
        {plunger, {"A", "Hold to pull, let go", CRM_DEVICE_PAD}},
        {nudges, {"X / B / Up", "Nudge; too often tilts", CRM_DEVICE_PAD}}};
    const struct {
        bool applies;
        crm_touch_button button;
    } buttons[] = {{flippers, {"Left", CRM_BUTTON_LEFT}},
                   {nudges, {"← Nudge", CRM_BUTTON_NUDGE_LEFT}},
                   {plunger, {"Launch", CRM_BUTTON_ACTION}},
                   {nudges, {"Nudge →", CRM_BUTTON_NUDGE_RIGHT}},
                   {flippers, {"Right", CRM_BUTTON_RIGHT}}};
    crm_touch_button *button = table->game.touch_buttons;
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++) {
        if (buttons[i].applies) {
            *button++ = buttons[i].button;
        }
    }
    const int32_t count = sizeof lines / sizeof *lines;
    crm_help *help = crm_rulebook_allocate(&table->book, count + 1, sizeof *help);
    table->game.help = help;
    for (int32_t i = 0; i < count && help != NULL; i++) {
        if (lines[i].applies) {
            *help++ = lines[i].help;
        }
    }
    return help == NULL ? CAROM_ERROR_MEMORY : CAROM_OK;
}

static carom_status set_up(crm_table *table, carom_message *message) {
    crm_rulebook *book = &table->book;
    CRM_GAME_TRY(set_stage(table, message));
    CRM_GAME_TRY(find_controls(table, message));
    CRM_GAME_TRY(crm_rulebook_read(book, table->game.scene, message));
    table->part_count = (int32_t)carom_scene_defined(table->game.scene, CAROM_NAMED_FIXTURE);
    table->values = crm_rulebook_allocate(book, book->variable_count, sizeof *table->values);
    table->ends = crm_rulebook_allocate(book, book->variable_count, sizeof *table->ends);
    table->was_true = crm_rulebook_allocate(book, book->rule_count, sizeof *table->was_true);
    table->chosen = crm_rulebook_allocate(book, book->rule_count, sizeof *table->chosen);
    table->queues = crm_rulebook_allocate(book, book->outlet_count, sizeof *table->queues);
    table->parts = crm_rulebook_allocate(book, table->part_count, sizeof *table->parts);
    table->movers = crm_rulebook_allocate(book, table->part_count, sizeof *table->movers);
    if (table->values == NULL || table->ends == NULL || table->was_true == NULL ||
        table->chosen == NULL || table->queues == NULL || table->parts == NULL ||
        table->movers == NULL) {
        return CAROM_ERROR_MEMORY;
    }
    for (int32_t i = 0; i < book->variable_count; i++) {
        table->values[i] = book->variables[i].start;
    }
    list_parts(table);
    table->game.about = book->about;
    table->game.scoring = book->scoring;
    table->game.accent = (carom_color)book->art.accent;
    table->game.gauge_count = book->gauge_count;
    table->game.goal_count = book->goal_count;
    CRM_GAME_TRY(write_help(table));
    return crm_table_begin(table);
}

carom_status crm_table_create(crm_game **game, const char *title, carom_scene *scene, uint64_t seed,
                              carom_message *message) {
    crm_table *table = calloc(1, sizeof *table);
    if (table == NULL) {
        carom_scene_destroy(scene);
        return CAROM_ERROR_MEMORY;
    }
    table->game.rules = &RULES;
    table->game.world = carom_scene_world(scene);
    const crm_phrase name = {.text = title, .length = (int32_t)strlen(title)};
    crm_phrase_write(&name, NULL, table->game.title, sizeof table->game.title);
    table->game.scene = scene;
    table->chance = seed;
    table->pilot.chance = ~seed;
    table->nudged = table->said_at = table->cheered = LONG_AGO;
    const carom_status status = set_up(table, message);
    if (status != CAROM_OK) {
        destroy(&table->game);
        return status;
    }
    *game = &table->game;
    return CAROM_OK;
}
