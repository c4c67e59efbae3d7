/* A table's `rules` and `art`, checked and with every name turned into a number.
 * docs/pinball-tables.md describes the format. Texts belong to the scene. */
#ifndef CRM_GAMES_TABLE_RULEBOOK_H
#define CRM_GAMES_TABLE_RULEBOOK_H

#include "games/kit/kit.h"

enum {
    CRM_TABLE_MAX_ITEMS = 500, /* in any one list of the rules or the art */
    CRM_TABLE_MAX_FIXTURES = 5000,
    CRM_TABLE_MAX_CIRCLES = 128,
    CRM_TABLE_MAX_TEXT = 400 /* bytes of a formula or a text */
};

/* Formulas and counters stay within this, where doubles hold every whole number. */
#define CRM_TABLE_MAX_VALUE 1e15

typedef struct crm_formula crm_formula;

/* `values` are the variables'. NULL gives `otherwise`. */
double crm_formula_value(const crm_formula *formula, const double *values, double otherwise);

/* A text with formulas in braces, as a chain of pieces. */
typedef struct crm_phrase {
    const char *text;
    int32_t length;
    const crm_formula *value; /* follows the text, or NULL */
    const struct crm_phrase *next;
} crm_phrase;

void crm_phrase_write(const crm_phrase *phrase, const double *values, char *text, size_t size);

typedef struct crm_numbers {
    int32_t *items;
    int32_t count;
} crm_numbers;

/* The variables that every table has, and their numbers. */
enum {
    CRM_VARIABLE_SCORE,
    CRM_VARIABLE_BALL,
    CRM_VARIABLE_BALLS,
    CRM_VARIABLE_IN_PLAY,
    CRM_VARIABLE_TILTED,
    CRM_BUILT_IN_VARIABLES
};

/* Each is one bit. */
enum {
    CRM_SORT_BUILT_IN = 1,
    CRM_SORT_COUNTER = 2,
    CRM_SORT_TIMER = 4,
    CRM_SORT_LAMP = 8,
    CRM_SORT_ANY = 15
};

typedef struct crm_variable {
    const char *name;
    int32_t sort;
    double start;   /* its value when a game begins */
    double seconds; /* for which a timer runs */
} crm_variable;

typedef enum crm_verb {
    CRM_VERB_SCORE,
    CRM_VERB_SET,
    CRM_VERB_ADD,
    CRM_VERB_PICK,
    CRM_VERB_LIGHT,
    CRM_VERB_UNLIGHT,
    CRM_VERB_ROTATE,
    CRM_VERB_START,
    CRM_VERB_STOP,
    CRM_VERB_ENABLE,
    CRM_VERB_DISABLE,
    CRM_VERB_CAPTURE,
    CRM_VERB_RELEASE,
    CRM_VERB_SAY,
    CRM_VERB_SOUND,
    CRM_VERBS
} crm_verb;

typedef struct crm_table_action {
    crm_verb verb;
    int32_t subject;     /* the counter or the sound */
    crm_numbers targets; /* variables, groups of fixtures, or outlets */
    const crm_formula *amount;
    const crm_phrase *phrase;
    const struct crm_table_action *next;
} crm_table_action;

typedef enum crm_trigger {
    CRM_ON_NEW_GAME,
    CRM_ON_NEW_BALL,
    CRM_ON_DRAIN,
    CRM_ON_END_OF_BALL,
    CRM_ON_TILT,
    CRM_ON_LEFT,
    CRM_ON_RIGHT,
    CRM_ON_HIT,
    CRM_ON_ENTER,
    CRM_ON_EXIT,
    CRM_ON_TIMEOUT,
    CRM_ON_CHANGE
} crm_trigger;

/* The fixtures that share a name are a group, which has the number of the first of them. */
typedef struct crm_rule {
    crm_trigger trigger;
    crm_numbers sources;       /* groups of fixtures, or timers */
    const crm_formula *change; /* CRM_ON_CHANGE: fires when this turns true */
    const crm_formula *condition;
    double above; /* the least speed of a hit */
    double pitch; /* of its sound */
    const crm_table_action *actions;
} crm_rule;

typedef struct crm_outlet {
    const char *name;
    carom_vec at, v;
    double spread; /* each component of v varies by up to this */
    double delay;
    int32_t shown; /* a ball that waits in it can be seen */
} crm_outlet;

enum {
    CRM_LAMP_ROUND,
    CRM_LAMP_ARROW,
    CRM_LAMP_BAR
};

typedef struct crm_lamp {
    int32_t variable; /* CAROM_NONE if it has no name */
    int32_t shape;
    carom_vec at;
    double r, length, angle;
    int32_t color;
    const char *label;
    const crm_formula *on, *blink;
} crm_lamp;

typedef struct crm_hint {
    const crm_formula *condition;
    const crm_phrase *phrase;
    crm_numbers aim; /* groups of fixtures, for the autopilot */
} crm_hint;

/* A gauge or a goal. */
typedef struct crm_readout {
    const crm_phrase *label, *value;
    const crm_formula *done, *needed;
} crm_readout;

/* A corner of an outline or, with a radius, an arc of it. */
typedef struct crm_bend {
    carom_vec at;
    double r, from, to;
} crm_bend;

enum {
    CRM_ART_DISC,
    CRM_ART_PATH,
    CRM_ART_TEXT,
    CRM_ART_GLOW,
    CRM_ART_RAYS,
    CRM_ART_STARS
};

typedef struct crm_ornament {
    int32_t shape;
    carom_vec at;
    double r, angle, size;
    int64_t count;
    const char *text;
    crm_bend *bends;
    int32_t bend_count;
    int32_t fill[2]; /* the two ends of a gradient; CAROM_NONE: no fill */
    int32_t stroke;
    double width, opacity;
} crm_ornament;

typedef struct crm_art {
    int32_t background[2];
    int32_t accent;
    crm_ornament *ornaments;
    int32_t ornament_count;
} crm_art;

typedef struct crm_block crm_block;

typedef struct crm_rulebook {
    crm_block *memory; /* all that it holds */
    const char *about;
    const char **scoring; /* ends with NULL; NULL if the table gives none */
    int32_t ball_kind;
    double ball_r;
    int32_t serve;      /* the outlet of each new ball */
    double nudge_speed; /* 0: the table cannot be nudged */
    double tilt_after;
    bool tilt_deadens; /* a tilt switches off the rules of all fixtures but the `live` ones */
    crm_numbers live;

    crm_variable *variables;
    crm_rule *rules;
    crm_outlet *outlets;
    crm_lamp *lamps;
    crm_hint *hints;
    int32_t variable_count, rule_count, outlet_count, lamp_count, hint_count;
    crm_readout gauges[CRM_MAX_GAUGES], goals[CRM_MAX_GOALS];
    int32_t gauge_count, goal_count;
    crm_art art;
} crm_rulebook;

/* Free the book, whether or not this fails. */
carom_status crm_rulebook_read(crm_rulebook *book, carom_scene *scene, carom_message *message);
/* Zeroed memory that lasts as long as the book, or NULL. */
void *crm_rulebook_allocate(crm_rulebook *book, int64_t count, size_t size);
void crm_rulebook_free(crm_rulebook *book);

static inline bool crm_numbers_hold(const crm_numbers *numbers, int32_t number) {
    for (int32_t i = 0; i < numbers->count; i++) {
        if (numbers->items[i] == number) {
            return true;
        }
    }
    return false;
}

#endif
