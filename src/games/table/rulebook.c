/* Reads the `rules` section: first all that has a name, then all that may refer to one. */
#include "games/table/reader.h"

#include <string.h>

enum {
    MOST_BALLS = 1000,
    MOST_SCORING_LINES = 24,
    LONGEST_WAIT = 3600 /* seconds */
};

static const crm_variable BUILT_IN[CRM_BUILT_IN_VARIABLES] = {
    [CRM_VARIABLE_SCORE] = {.name = "score", .sort = CRM_SORT_BUILT_IN},
    [CRM_VARIABLE_BALL] = {.name = "ball", .sort = CRM_SORT_BUILT_IN},
    [CRM_VARIABLE_BALLS] = {.name = "balls", .sort = CRM_SORT_COUNTER},
    [CRM_VARIABLE_IN_PLAY] = {.name = "in_play", .sort = CRM_SORT_BUILT_IN},
    [CRM_VARIABLE_TILTED] = {.name = "tilted", .sort = CRM_SORT_BUILT_IN}};

static int32_t declare(crm_book_reader *reader, const carom_node *node, crm_variable variable) {
    crm_rulebook *book = reader->book;
    const size_t length = strlen(variable.name);
    if (length == 0 || crm_formula_name_length(variable.name) != length) {
        crm_book_refuse(reader, node,
                        "a name is letters, digits and _, starts with no digit, and is none of "
                        "and, or, not");
    } else if (crm_book_find_variable(book, variable.name, length) != CAROM_NONE) {
        crm_book_refuse(reader, node, "the name \"%s\" is taken", variable.name);
    }
    book->variables[book->variable_count] = variable;
    return book->variable_count++;
}

static double read_whole(crm_book_reader *reader, const carom_node *node, double low, double high,
                         int64_t otherwise) {
    crm_book_check(
        reader, carom_node_integer(node, (int64_t)low, (int64_t)high, &otherwise, &reader->latest));
    return (double)otherwise;
}

static void declare_each(crm_book_reader *reader, const carom_node *object, int32_t sort) {
    for (int64_t i = 0; i < carom_node_count(object); i++) {
        const carom_node *member = carom_node_at(object, i);

        crm_variable variable = {.name = carom_node_key(member), .sort = sort};
        if (sort == CRM_SORT_TIMER) {
            variable.seconds = crm_book_number(reader, member, 0.01, LONGEST_WAIT, 0);
        } else {
            variable.start =
                read_whole(reader, member, -CRM_TABLE_MAX_VALUE, CRM_TABLE_MAX_VALUE, 0);
        }
        declare(reader, member, variable);
    }
}

static void declare_lamp(crm_book_reader *reader, const carom_node *node, crm_lamp *lamp) {
    crm_book_object(reader, node, "name at r shape length degrees color label on blink", "at");
    const carom_node *name = carom_node_get(node, "name");
    const crm_variable variable = {.name = crm_book_text(reader, name), .sort = CRM_SORT_LAMP};
    lamp->variable = variable.name == NULL ? CAROM_NONE : declare(reader, name, variable);
}

static void read_variables(crm_book_reader *reader, const carom_node *rules) {
    crm_rulebook *book = reader->book;
    const carom_node *counters = carom_node_get(rules, "counters");
    const carom_node *timers = carom_node_get(rules, "timers");
    const carom_node *lamps = carom_node_get(rules, "lamps");
    book->lamp_count = crm_book_length(reader, lamps, CAROM_NODE_ARRAY, CRM_TABLE_MAX_ITEMS);
    int32_t most = CRM_BUILT_IN_VARIABLES + book->lamp_count;
    most += crm_book_length(reader, counters, CAROM_NODE_OBJECT, CRM_TABLE_MAX_ITEMS);
    most += crm_book_length(reader, timers, CAROM_NODE_OBJECT, CRM_TABLE_MAX_ITEMS);
    book->variables = crm_book_allocate(reader, most, sizeof *book->variables);
    book->lamps = crm_book_allocate(reader, book->lamp_count, sizeof *book->lamps);
    if (reader->status != CAROM_OK) {
        return;
    }
    memcpy(book->variables, BUILT_IN, sizeof BUILT_IN);
    book->variable_count = CRM_BUILT_IN_VARIABLES;
    book->variables[CRM_VARIABLE_BALLS].start =
        read_whole(reader, carom_node_get(rules, "balls"), 1, MOST_BALLS, 3);
    declare_each(reader, counters, CRM_SORT_COUNTER);
    declare_each(reader, timers, CRM_SORT_TIMER);
    for (int32_t i = 0; i < book->lamp_count; i++) {
        declare_lamp(reader, carom_node_at(lamps, i), &book->lamps[i]);
    }
}

static void read_ball(crm_book_reader *reader, const carom_node *node) {
    int64_t number = 0;
    if (!crm_book_check(reader, carom_scene_read_name(reader->scene, CAROM_NAMED_KIND, node,
                                                      &number, &reader->latest))) {
        return;
    }
    carom_kind kind;
    carom_kind_init(&kind, sizeof kind);
    (void)carom_world_get_kind(carom_scene_world(reader->scene), (int32_t)number, &kind);
    if (kind.r <= 0) {
        crm_book_refuse(reader, node, "must be a kind that has a radius, `r`");
    }
    reader->book->ball_kind = (int32_t)number;
    reader->book->ball_r = kind.r;
}

static carom_vec read_place(crm_book_reader *reader, const carom_node *node) {
    const carom_vec at = crm_book_vec(reader, node);
    const carom_settings bounds = crm_settings_of(carom_scene_world(reader->scene));
    if (bounds.max.x > bounds.min.x && (at.x < bounds.min.x || at.x > bounds.max.x ||
                                        at.y < bounds.min.y || at.y > bounds.max.y)) {
        crm_book_refuse(reader, node, "lies outside the bounds");
    }
    return at;
}

static void read_outlets(crm_book_reader *reader, const carom_node *object) {
    crm_rulebook *book = reader->book;
    const int32_t count = crm_book_length(reader, object, CAROM_NODE_OBJECT, CRM_TABLE_MAX_ITEMS);
    book->outlets = crm_book_allocate(reader, count, sizeof *book->outlets);
    for (int32_t i = 0; i < count && book->outlets != NULL; i++) {
        const carom_node *node = carom_node_at(object, i);
        if (!crm_book_object(reader, node, "at v spread delay shown", "at")) {
            continue;
        }
        crm_outlet *outlet = &book->outlets[book->outlet_count++];
        outlet->name = carom_node_key(node);
        outlet->at = read_place(reader, carom_node_get(node, "at"));
        outlet->v = crm_book_vec(reader, carom_node_get(node, "v"));
        outlet->spread =
            crm_book_number(reader, carom_node_get(node, "spread"), 0, CAROM_MAX_MAGNITUDE, 0);
        outlet->delay = crm_book_number(reader, carom_node_get(node, "delay"), 0, LONGEST_WAIT, 0);
        outlet->shown = crm_book_flag(reader, carom_node_get(node, "shown"));
    }
}

static void read_nudge(crm_book_reader *reader, const carom_node *node) {
    crm_book_object(reader, node, "peak seconds tilt_after live", "peak");
    const double peak =
        crm_book_number(reader, carom_node_get(node, "peak"), 0, CAROM_MAX_MAGNITUDE, 0);
    const double seconds = crm_book_number(reader, carom_node_get(node, "seconds"), 0, 1, 0.025);
    /* The area under half a sine wave. */
    reader->book->nudge_speed = peak * seconds * 4 / CRM_TURN;
    reader->book->tilt_after = read_whole(reader, carom_node_get(node, "tilt_after"), 1, 1000, 3);
}

static void read_lamp(crm_book_reader *reader, const carom_node *node, crm_lamp *lamp) {
    const crm_rulebook *book = reader->book;
    lamp->at = crm_book_vec(reader, carom_node_get(node, "at"));
    lamp->shape = crm_book_choice(reader, carom_node_get(node, "shape"), "round arrow bar");
    lamp->r = crm_book_number(reader, carom_node_get(node, "r"), CAROM_MIN_MAGNITUDE,
                              CAROM_MAX_MAGNITUDE, 0.75 * book->ball_r);
    lamp->length = crm_book_number(reader, carom_node_get(node, "length"), 0, CAROM_MAX_MAGNITUDE,
                                   6 * lamp->r);
    lamp->angle =
        CRM_DEGREE * crm_book_number(reader, carom_node_get(node, "degrees"), -360, 360, 0);
    lamp->color = crm_book_color(reader, carom_node_get(node, "color"), book->art.accent);
    lamp->label = crm_book_text(reader, carom_node_get(node, "label"));
    lamp->on = crm_book_formula(reader, carom_node_get(node, "on"));
    lamp->blink = crm_book_formula(reader, carom_node_get(node, "blink"));
}

static void read_hints(crm_book_reader *reader, const carom_node *list) {
    crm_rulebook *book = reader->book;
    book->hint_count = crm_book_length(reader, list, CAROM_NODE_ARRAY, CRM_TABLE_MAX_ITEMS);
    book->hints = crm_book_allocate(reader, book->hint_count, sizeof *book->hints);
    for (int32_t i = 0; i < book->hint_count && book->hints != NULL; i++) {
        const carom_node *node = carom_node_at(list, i);
        crm_hint *hint = &book->hints[i];
        crm_book_object(reader, node, "if say aim", "say");
        hint->condition = crm_book_formula(reader, carom_node_get(node, "if"));
        hint->phrase = crm_book_phrase(reader, carom_node_get(node, "say"));
        hint->aim = crm_book_names(reader, carom_node_get(node, "aim"), CRM_NAMES_FIXTURES);
    }
}

static int32_t read_readouts(crm_book_reader *reader, const carom_node *list, const char *allowed,
                             const char *required, crm_readout *readouts, int32_t most) {
    const int32_t count = crm_book_length(reader, list, CAROM_NODE_ARRAY, most);
    for (int32_t i = 0; i < count; i++) {
        const carom_node *node = carom_node_at(list, i);
        crm_book_object(reader, node, allowed, required);
        readouts[i].label = crm_book_phrase(reader, carom_node_get(node, "label"));
        readouts[i].value = crm_book_phrase(reader, carom_node_get(node, "value"));
        readouts[i].done = crm_book_formula(reader, carom_node_get(node, "done"));
        readouts[i].needed = crm_book_formula(reader, carom_node_get(node, "of"));
    }
    return count;
}

static void read_scoring(crm_book_reader *reader, const carom_node *list) {
    const int32_t count = crm_book_length(reader, list, CAROM_NODE_ARRAY, MOST_SCORING_LINES);
    const char **lines = count > 0 ? crm_book_allocate(reader, count + 1, sizeof *lines) : NULL;
    for (int32_t i = 0; i < count && lines != NULL; i++) {
        lines[i] = crm_book_text(reader, carom_node_at(list, i));
    }
    reader->book->scoring = lines;
}

static void read_uses(crm_book_reader *reader, const carom_node *rules) {
    crm_rulebook *book = reader->book;
    book->serve = crm_book_name(reader, carom_node_get(rules, "serve"), CRM_NAMES_OUTLETS);
    for (int32_t i = 0; i < book->lamp_count; i++) {
        read_lamp(reader, carom_node_at(carom_node_get(rules, "lamps"), i), &book->lamps[i]);
    }
    const carom_node *events = carom_node_get(rules, "events");
    book->rule_count = crm_book_length(reader, events, CAROM_NODE_ARRAY, CRM_TABLE_MAX_ITEMS);
    book->rules = crm_book_allocate(reader, book->rule_count, sizeof *book->rules);
    for (int32_t i = 0; i < book->rule_count && book->rules != NULL; i++) {
        crm_book_rule(reader, carom_node_at(events, i), &book->rules[i]);
    }
    const carom_node *live = carom_node_get(carom_node_get(rules, "nudge"), "live");
    book->tilt_deadens = live != NULL;
    book->live = crm_book_names(reader, live, CRM_NAMES_FIXTURES);
    read_scoring(reader, carom_node_get(rules, "scoring"));
    read_hints(reader, carom_node_get(rules, "hints"));
    book->gauge_count =
        read_readouts(reader, carom_node_get(rules, "gauges"), "label value done of", "label value",
                      book->gauges, CRM_MAX_GAUGES);
    book->goal_count = read_readouts(reader, carom_node_get(rules, "goals"), "label done of",
                                     "label done", book->goals, CRM_MAX_GOALS);
}

carom_status crm_rulebook_read(crm_rulebook *book, carom_scene *scene, carom_message *message) {
    crm_book_reader reader = {.book = book, .scene = scene, .message = message};
    const carom_node *rules = carom_scene_section(scene, "rules");
    if (!crm_book_object(&reader, rules,
                         "about ball balls serve outlets nudge counters timers lamps events hints "
                         "gauges goals scoring",
                         "ball serve outlets")) {
        return reader.status;
    }
    book->about = crm_book_text(&reader, carom_node_get(rules, "about"));
    read_ball(&reader, carom_node_get(rules, "ball"));
    read_outlets(&reader, carom_node_get(rules, "outlets"));
    read_nudge(&reader, carom_node_get(rules, "nudge"));
    read_variables(&reader, rules);
    crm_book_art(&reader, carom_scene_section(scene, "art"));
    if (reader.status == CAROM_OK) {
        read_uses(&reader, rules);
    }
    return reader.status;
}
