/* One entry of `rules.events`: what sets it off, and what it then does. */
#include "games/table/reader.h"

#include <string.h>

#define TRIGGER_KEYS "on hit enter exit timeout when"
#define VERB_KEYS                                                                                  \
    "score set add pick light unlight rotate start stop enable disable capture release say sound"

/* In the order of crm_trigger and of crm_sound_type. */
static const char MOMENTS[] = "new_game new_ball drain end_of_ball tilt left right";
static const char SOUNDS[] =
    "tick ping bumper sling flipper launch target chime fanfare nudge buzz "
    "drain blow merge pop over";

static const char *const VERBS[CRM_VERBS] = {
    [CRM_VERB_SCORE] = "score",     [CRM_VERB_SET] = "set",         [CRM_VERB_ADD] = "add",
    [CRM_VERB_PICK] = "pick",       [CRM_VERB_LIGHT] = "light",     [CRM_VERB_UNLIGHT] = "unlight",
    [CRM_VERB_ROTATE] = "rotate",   [CRM_VERB_START] = "start",     [CRM_VERB_STOP] = "stop",
    [CRM_VERB_ENABLE] = "enable",   [CRM_VERB_DISABLE] = "disable", [CRM_VERB_CAPTURE] = "capture",
    [CRM_VERB_RELEASE] = "release", [CRM_VERB_SAY] = "say",         [CRM_VERB_SOUND] = "sound"};

static const struct {
    const char *key;
    crm_trigger trigger;
    crm_naming naming;
} SOURCES[] = {{"hit", CRM_ON_HIT, CRM_NAMES_SOLIDS},
               {"enter", CRM_ON_ENTER, CRM_NAMES_SENSORS},
               {"exit", CRM_ON_EXIT, CRM_NAMES_SENSORS},
               {"timeout", CRM_ON_TIMEOUT, CRM_NAMES_TIMERS}};

static void read_trigger(crm_book_reader *reader, const carom_node *node, crm_rule *rule) {
    const carom_node *moment = carom_node_get(node, "on");
    rule->change = crm_book_formula(reader, carom_node_get(node, "when"));
    rule->trigger =
        moment != NULL ? (crm_trigger)crm_book_choice(reader, moment, MOMENTS) : CRM_ON_CHANGE;
    int32_t given = (moment != NULL) + (rule->change != NULL);
    for (size_t i = 0; i < sizeof SOURCES / sizeof *SOURCES; i++) {
        const carom_node *sources = carom_node_get(node, SOURCES[i].key);
        if (sources != NULL) {
            rule->trigger = SOURCES[i].trigger;
            rule->sources = crm_book_names(reader, sources, SOURCES[i].naming);
            given++;
        }
    }
    if (given != 1) {
        crm_book_refuse(reader, node, "needs exactly one of these keys: " TRIGGER_KEYS);
    }
}

/* Returns the link for the action after this one. */
static const crm_table_action **add_action(crm_book_reader *reader, const crm_table_action **link,
                                           crm_table_action action) {
    crm_table_action *kept = crm_book_allocate(reader, 1, sizeof *kept);
    if (kept == NULL) {
        return link;
    }
    *kept = action;
    *link = kept;
    return &kept->next;
}

/* An object of counters and amounts, which makes an action of each. */
static const crm_table_action **read_amounts(crm_book_reader *reader, const carom_node *node,
                                             crm_verb verb, const crm_table_action **link) {
    const int32_t count = crm_book_length(reader, node, CAROM_NODE_OBJECT, CRM_TABLE_MAX_ITEMS);
    for (int32_t i = 0; i < count; i++) {
        const carom_node *member = carom_node_at(node, i);

        const char *name = carom_node_key(member);
        crm_table_action action = {.verb = verb};
        action.subject = crm_book_variable(reader, member, name, strlen(name), CRM_SORT_COUNTER);
        action.amount = crm_book_formula(reader, member);
        link = add_action(reader, link, action);
    }
    return link;
}

static bool involves_ball(const crm_rule *rule) {
    return rule->trigger == CRM_ON_HIT || rule->trigger == CRM_ON_ENTER ||
           rule->trigger == CRM_ON_EXIT;
}

static const crm_table_action **read_action(crm_book_reader *reader, const carom_node *node,
                                            const crm_rule *rule, crm_verb verb,
                                            const crm_table_action **link) {
    crm_table_action action = {.verb = verb};
    switch (verb) {
    case CRM_VERB_SET:
    case CRM_VERB_ADD:
    case CRM_VERB_PICK:
        return read_amounts(reader, node, verb, link);
    case CRM_VERB_SCORE:
        action.amount = crm_book_formula(reader, node);
        break;
    case CRM_VERB_LIGHT:
    case CRM_VERB_UNLIGHT:
    case CRM_VERB_ROTATE:
        action.targets = crm_book_names(reader, node, CRM_NAMES_LAMPS);
        break;
    case CRM_VERB_START:
    case CRM_VERB_STOP:
        action.targets = crm_book_names(reader, node, CRM_NAMES_TIMERS);
        break;
    case CRM_VERB_ENABLE:
    case CRM_VERB_DISABLE:
        action.targets = crm_book_names(reader, node, CRM_NAMES_FIXTURES);
        break;
    case CRM_VERB_RELEASE:
        action.targets = crm_book_names(reader, node, CRM_NAMES_OUTLETS);
        break;
    case CRM_VERB_CAPTURE:
        if (!involves_ball(rule)) {
            crm_book_refuse(reader, node,
                            "only a rule on hit, enter or exit has a ball to capture");
        }
        if (!crm_book_flag(reader, node)) {
            return link;
        }
        break;
    case CRM_VERB_SAY:
        action.phrase = crm_book_phrase(reader, node);
        break;
    default:
        action.subject = crm_book_choice(reader, node, SOUNDS);
        break;
    }
    return add_action(reader, link, action);
}

void crm_book_rule(crm_book_reader *reader, const carom_node *node, crm_rule *rule) {
    if (!crm_book_object(reader, node, TRIGGER_KEYS " if above pitch " VERB_KEYS, "")) {
        return;
    }
    read_trigger(reader, node, rule);
    rule->condition = crm_book_formula(reader, carom_node_get(node, "if"));
    rule->pitch = crm_book_number(reader, carom_node_get(node, "pitch"), 0.25, 4, 1);
    const carom_node *above = carom_node_get(node, "above");
    rule->above = crm_book_number(reader, above, 0, CAROM_MAX_MAGNITUDE, 0);
    if (above != NULL && rule->trigger != CRM_ON_HIT) {
        crm_book_refuse(reader, above, "is the least speed of a hit, so it goes with \"hit\"");
    }

    const crm_table_action **link = &rule->actions;
    for (int64_t i = 0; i < carom_node_count(node); i++) {
        const carom_node *member = carom_node_at(node, i);
        for (int32_t verb = 0; verb < CRM_VERBS; verb++) {
            if (strcmp(carom_node_key(member), VERBS[verb]) == 0) {
                link = read_action(reader, member, rule, (crm_verb)verb, link);
            }
        }
    }
    if (rule->actions == NULL) {
        crm_book_refuse(reader, node, "does nothing; give it one of these keys: " VERB_KEYS);
    }
}
