/* Carries out a table's rules. */
#include "games/table/table.h"

#include <stdio.h>

enum {
    /* Rules that keep setting each other off go on in the next tick. */
    MOST_ROUNDS_OF_CHANGES = 16,
    MOST_WAITING = 1000
};

void crm_table_say(crm_table *table, const char *text) {
    (void)snprintf(table->said, sizeof table->said, "%s", text);
    table->said_at = table->tick;
}

void crm_table_release(crm_table *table, int32_t outlet) {
    crm_table_queue *queue = &table->queues[outlet];
    if (queue->waiting == 0) {
        queue->due = table->tick + llround(table->book.outlets[outlet].delay * CRM_TICKS_A_SECOND);
    }
    if (queue->waiting < MOST_WAITING) {
        queue->waiting++;
        table->values[CRM_VARIABLE_IN_PLAY]++;
    }
}

const crm_hint *crm_table_hint(const crm_table *table) {
    for (int32_t i = 0; i < table->book.hint_count; i++) {
        if (crm_formula_value(table->book.hints[i].condition, table->values, 1) != 0) {
            return &table->book.hints[i];
        }
    }
    return NULL;
}

static void switch_group(crm_table *table, int32_t group, bool on) {
    for (int32_t id = group; id < table->part_count; id++) {
        crm_table_part *part = &table->parts[id];
        if (part->group != group) {
            continue;
        }
        const bool rising = on && !crm_state_of(table->game.world, id).enabled;
        table->rising_count += rising - part->rising;
        part->rising = rising;
        if (!on && table->status == CAROM_OK) {
            table->status = carom_world_enable_fixture(table->game.world, id, 0);
        }
    }
}

static void act_on_target(crm_table *table, crm_verb verb, int32_t target) {
    switch (verb) {
    case CRM_VERB_LIGHT:
    case CRM_VERB_UNLIGHT:
    case CRM_VERB_STOP:
        table->values[target] = verb == CRM_VERB_LIGHT;
        table->ends[target] = 0;
        break;
    case CRM_VERB_START:
        table->values[target] = ceil(table->book.variables[target].seconds);
        table->ends[target] =
            table->tick + llround(table->book.variables[target].seconds * CRM_TICKS_A_SECOND);
        break;
    case CRM_VERB_RELEASE:
        crm_table_release(table, target);
        break;
    default:
        switch_group(table, target, verb == CRM_VERB_ENABLE);
        break;
    }
}

/* Each lamp hands its state to the next, and the last to the first. */
static void rotate(double *values, const crm_numbers *lamps) {
    double carried = values[lamps->items[lamps->count - 1]];
    for (int32_t i = 0; i < lamps->count; i++) {
        const double own = values[lamps->items[i]];
        values[lamps->items[i]] = carried;
        carried = own;
    }
}

static void capture(crm_table *table, carom_id ball) {
    /* It may have gone later in the same step, or to another rule. */
    if (carom_world_remove_circle(table->game.world, ball) == CAROM_OK) {
        table->values[CRM_VARIABLE_IN_PLAY]--;
    }
}

static void set_value(crm_table *table, int32_t variable, double value) {
    const double least = variable == CRM_VARIABLE_SCORE ? 0 : -CRM_TABLE_MAX_VALUE;
    table->values[variable] = crm_within(value, least, CRM_TABLE_MAX_VALUE);
}

/* A tilted table pays nothing, so a rule that would pay must not cheer. */
static bool is_hollow(const crm_table *table, const crm_rule *rule) {
    bool scores = false;
    for (const crm_table_action *action = rule->actions; action != NULL; action = action->next) {
        scores |= action->verb == CRM_VERB_SCORE;
    }
    return scores && table->values[CRM_VARIABLE_TILTED] != 0;
}

static void act(crm_table *table, const crm_rule *rule, const crm_table_action *action,
                const carom_event *event) {
    double *values = table->values;
    const double amount = crm_formula_value(action->amount, values, 0);
    const double middle = 0.5 * table->field.x - table->game.origin.x;
    if ((action->verb == CRM_VERB_SAY || action->verb == CRM_VERB_SOUND) &&
        is_hollow(table, rule)) {
        return;
    }
    switch (action->verb) {
    case CRM_VERB_SCORE:
        if (values[CRM_VARIABLE_TILTED] == 0) {
            set_value(table, CRM_VARIABLE_SCORE, values[CRM_VARIABLE_SCORE] + amount);
        }
        break;
    case CRM_VERB_SET:
        set_value(table, action->subject, amount);
        break;
    case CRM_VERB_ADD:
        set_value(table, action->subject, values[action->subject] + amount);
        break;
    case CRM_VERB_PICK:
        set_value(table, action->subject,
                  1 + floor(crm_chance(&table->chance, 0, fmax(amount, 1))));
        break;
    case CRM_VERB_ROTATE:
        rotate(values, &action->targets);
        break;
    case CRM_VERB_CAPTURE:
        capture(table, event == NULL ? CAROM_NONE : event->circle);
        break;
    case CRM_VERB_SAY:
        crm_phrase_write(action->phrase, values, table->said, sizeof table->said);
        table->said_at = table->tick;
        break;
    case CRM_VERB_SOUND:
        if (action->subject == CRM_SOUND_FANFARE) {
            table->cheered = table->tick;
        }
        crm_sound_at(&table->game, (crm_sound_type)action->subject, 0.8, rule->pitch,
                     event == NULL ? middle : event->at.x);
        break;
    default:
        for (int32_t i = 0; i < action->targets.count; i++) {
            act_on_target(table, action->verb, action->targets.items[i]);
        }
        break;
    }
}

static bool answers(crm_table *table, int32_t number, crm_trigger trigger, int32_t source,
                    const carom_event *event) {
    const crm_rule *rule = &table->book.rules[number];
    if (rule->trigger != trigger) {
        return false;
    }
    if (trigger == CRM_ON_CHANGE) {
        const bool was_true = table->was_true[number];
        table->was_true[number] = crm_formula_value(rule->change, table->values, 0) != 0;
        if (was_true || !table->was_true[number]) {
            return false;
        }
    }
    return (source == CAROM_NONE || crm_numbers_hold(&rule->sources, source)) &&
           (event == NULL || trigger != CRM_ON_HIT || event->speed >= rule->above) &&
           crm_formula_value(rule->condition, table->values, 1) != 0;
}

/* Every condition is read before any rule acts, so that two rules can be each other's "else".
 * Returns whether any rule answered. */
static bool run_rules(crm_table *table, crm_trigger trigger, int32_t source,
                      const carom_event *event) {
    bool any = false;
    for (int32_t i = 0; i < table->book.rule_count; i++) {
        table->chosen[i] = answers(table, i, trigger, source, event);
        any |= table->chosen[i];
    }
    for (int32_t i = 0; any && i < table->book.rule_count; i++) {
        const crm_rule *rule = &table->book.rules[i];
        for (const crm_table_action *action = rule->actions; table->chosen[i] && action != NULL;
             action = action->next) {
            act(table, rule, action, event);
        }
    }
    return any;
}

void crm_table_announce(crm_table *table, crm_trigger trigger, int32_t source,
                        const carom_event *event) {
    if (event != NULL && table->values[CRM_VARIABLE_TILTED] != 0 && table->book.tilt_deadens &&
        !crm_numbers_hold(&table->book.live, source)) {
        return;
    }
    const double score = table->values[CRM_VARIABLE_SCORE];
    const bool answered = run_rules(table, trigger, source, event);
    bool changed = answered;
    for (int32_t round = 0; changed && round < MOST_ROUNDS_OF_CHANGES; round++) {
        changed = run_rules(table, CRM_ON_CHANGE, CAROM_NONE, NULL);
    }
    if (!answered || event == NULL) {
        return;
    }
    table->parts[source].struck = table->tick;
    const int32_t color = crm_fixture_of(table->game.world, event->fixture).color;
    const crm_burst burst = {.at = event->at,
                             .reach = trigger == CRM_ON_HIT ? 3 * table->book.ball_r : 0,
                             .color = color == CAROM_NONE ? table->game.accent : (carom_color)color,
                             .tick = table->tick,
                             .points = (int64_t)(table->values[CRM_VARIABLE_SCORE] - score)};
    if (burst.points != 0) {
        crm_bursts_add(&table->bursts, burst);
    }
}
