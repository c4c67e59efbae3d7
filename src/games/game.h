/* What a game is to the app above it: inputs in; a drawing, sounds and a score out.
 *
 * A game's course depends only on its name, its setup and the input of each tick, so that a
 * recording replays to the same score. Drawing changes nothing that a tick reads. */
#ifndef CRM_GAMES_GAME_H
#define CRM_GAMES_GAME_H

#include <carom/draw.h>
#include <carom/world.h>
#include <stdbool.h>

enum {
    CRM_TICKS_A_SECOND = 60,
    CRM_MAX_SOUNDS = 16,
    CRM_MAX_GAUGES = 4,
    CRM_MAX_GOALS = 8,
    CRM_MAX_TOUCH_BUTTONS = 7, /* so many are a finger wide across a small phone */
    CRM_LABEL_SIZE = 48,
    CRM_LINE_SIZE = 64,
    CRM_MESSAGE_SIZE = 512
};

/* Each is one bit. Recordings name them, so the numbers are free to change. */
enum {
    CRM_BUTTON_LEFT = 1 << 0,        /* Left, Left Shift; on a pad, left or the left shoulder */
    CRM_BUTTON_RIGHT = 1 << 1,       /* Right, Right Shift; right or the right shoulder */
    CRM_BUTTON_UP = 1 << 2,          /* Up */
    CRM_BUTTON_DOWN = 1 << 3,        /* Down */
    CRM_BUTTON_ACTION = 1 << 4,      /* Space; A on a pad */
    CRM_BUTTON_NUDGE_LEFT = 1 << 5,  /* Z; X on a pad */
    CRM_BUTTON_NUDGE_RIGHT = 1 << 6, /* X or /; B on a pad */
    CRM_BUTTON_SWITCH = 1 << 7,      /* Tab; Y on a pad */
    CRM_BUTTON_POINTER = 1 << 8,     /* the left mouse button, or a finger */
    CRM_BUTTON_POINTER_2 = 1 << 9,   /* the right mouse button, or a second finger */
    CRM_BUTTON_STEP = 1 << 10,       /* the viewer's single step */
    CRM_BUTTON_FREEZE = 1 << 11,     /* the viewer's pause */
    CRM_BUTTON_DIGIT_1 = 1 << 12,    /* and the eight bits above it: the keys 1 to 9 */
    CRM_BUTTON_TURNED = 1 << 21      /* held while the player sees the stage on its side */
};

typedef struct crm_input {
    uint32_t held;     /* a tap shorter than a tick is held for that tick */
    uint32_t pressed;  /* held now and not in the tick before */
    uint32_t released; /* the other way round */
    carom_vec pointer; /* on the stage; it may lie outside */
    bool pointer_moved;
    /* A second finger has a place of its own, while it is held. A mouse's second button has none.
     */
    bool has_pointer_2;
    carom_vec pointer_2;
    double wheel;    /* notches in this tick, away from the user; a trackpad gives fractions */
    int32_t notches; /* the whole ones that those have added up to */
} crm_input;

/* Where CRM_BUTTON_POINTER_2 acts. */
static inline carom_vec crm_second_place(const crm_input *input) {
    return input->has_pointer_2 ? input->pointer_2 : input->pointer;
}

/* From a direction on the stage to the same on the player's screen, and back. */
static inline carom_vec crm_as_seen(const crm_input *input, carom_vec way) {
    return input->held & CRM_BUTTON_TURNED ? (carom_vec){way.y, -way.x} : way;
}

static inline carom_vec crm_as_staged(const crm_input *input, carom_vec way) {
    return input->held & CRM_BUTTON_TURNED ? (carom_vec){-way.y, way.x} : way;
}

typedef enum crm_sound_type {
    CRM_SOUND_TICK,    /* a ball on a wall, or a step in a menu */
    CRM_SOUND_PING,    /* a ball on a pin or on another ball */
    CRM_SOUND_BUMPER,  /* a bell with a thump */
    CRM_SOUND_SLING,   /* a rubbery snap; also the paddle */
    CRM_SOUND_FLIPPER, /* a solenoid */
    CRM_SOUND_LAUNCH,  /* a spring let go */
    CRM_SOUND_TARGET,  /* a clack and a note */
    CRM_SOUND_CHIME,   /* a lane or a lamp */
    CRM_SOUND_FANFARE, /* a goal reached */
    CRM_SOUND_NUDGE,   /* a dull knock */
    CRM_SOUND_BUZZ,    /* tilt, or a refusal */
    CRM_SOUND_DRAIN,   /* a ball lost */
    CRM_SOUND_BLOW,    /* a breath, a tenth of a second long */
    CRM_SOUND_MERGE,   /* a plop */
    CRM_SOUND_POP,
    CRM_SOUND_CLACK,  /* two pool balls */
    CRM_SOUND_POCKET, /* a knock, and a rattle below */
    CRM_SOUND_OVER,
    CRM_SOUND_TYPES
} crm_sound_type;

typedef struct crm_sound {
    crm_sound_type type;
    double volume; /* 0 to 1 */
    double pitch;  /* a factor: 1 is the sound's own */
    double pan;    /* -1 is left, 1 right */
} crm_sound;

/* A figure beside the score, as "BALL" and "2 of 3". */
typedef struct crm_gauge {
    char label[CRM_LABEL_SIZE], value[CRM_LABEL_SIZE];
    bool has_bar;
    double share;      /* of the bar: 0 to 1 */
    carom_color color; /* of the bar; 0: the game's accent */
} crm_gauge;

typedef struct crm_goal {
    char text[CRM_LABEL_SIZE];
    int32_t done, needed;
} crm_goal;

typedef enum crm_device {
    CRM_DEVICE_KEYS, /* and a mouse */
    CRM_DEVICE_TOUCH,
    CRM_DEVICE_PAD
} crm_device;

/* A line of help, as "Left / Right" and "Flippers". It is shown while its device is in use. */
typedef struct crm_help {
    const char *keys, *meaning;
    crm_device device;
} crm_help;

/* Stands beside the stage on a touch screen, and holds a CRM_BUTTON_* while a finger is on it. */
typedef struct crm_touch_button {
    const char *label;
    uint32_t button;
} crm_touch_button;

typedef struct crm_game crm_game;

typedef struct crm_game_rules {
    carom_status (*tick)(crm_game *game, const crm_input *input);
    /* Draws the stage, which is clipped, with (0, 0) at its top left. The score, gauges, goals,
     * banner and help are the app's to draw. `blend` is 0 at the tick before last, 1 at the last.
     */
    void (*draw)(crm_game *game, carom_drawing *drawing, double blend);
    /* Optional. Sets `held` and `pointer` for the coming tick; they start as in the last one. It
     * changes nothing that a tick reads, since a replay has only the inputs that it chose. */
    void (*autopilot)(crm_game *game, crm_input *input);
    void (*destroy)(crm_game *game);
} crm_game_rules;

/* The first member of each game's own struct. The game keeps it up to date; the app reads it. */
struct crm_game {
    const crm_game_rules *rules;
    char title[CRM_LABEL_SIZE];
    const char *about;          /* a sentence or two on the aim, or NULL */
    const crm_help *help;       /* ends with NULL keys; without the app's own keys */
    const char *const *scoring; /* sentences for the help, ending with NULL; or NULL */
    crm_touch_button touch_buttons[CRM_MAX_TOUCH_BUTTONS]; /* from the left; the rest are zeros */
    uint32_t option_buttons; /* those that stay the player's under the autopilot */
    carom_color accent;

    carom_vec stage; /* its width and height, in any unit, with y down */
    bool may_turn;   /* on an upright screen it is shown on its side, with +x pointing up */
    /* The app sets these three before it draws, and no tick may read them. */
    bool turned;
    crm_device device;
    double least_text; /* the smallest size that can be read, in the stage's units */
    bool endless;      /* the stage is not clipped and keeps no score: the viewer */

    struct carom_scene *scene; /* that takes timed presses, or NULL */

    /* For overlays. A point p of the world lies on the stage at origin + p * scale, with p.y
     * negated first if y_up. */
    carom_world *world;
    carom_vec origin;
    double scale;
    bool y_up;
    carom_id followed; /* the circle whose path is predicted, or CAROM_NONE */
    bool has_landing;  /* the path's landing point is where it comes down to this y of the world */
    double landing_y;

    int64_t score;
    int32_t score_decimals; /* 1 shows a score of 425 as 42.5 */
    bool score_may_fall;    /* it is not yet won, so it sets no best score */
    bool over;              /* ticks go on, for the sake of animation */
    crm_gauge gauges[CRM_MAX_GAUGES];
    int32_t gauge_count;
    crm_goal goals[CRM_MAX_GOALS];
    int32_t goal_count;
    char banner[CRM_LABEL_SIZE]; /* shown large over the stage while it is not empty */
    char caption[CRM_LINE_SIZE]; /* what the stage says, to repeat beside one too small to read */
    bool captioned;              /* a caption matters enough to be given room of its own */
    char verdict[CRM_LINE_SIZE]; /* why the game ended, shown with its result */
    /* While a shot is being drawn or blown, the buttons that can hold it; otherwise 0. After a
     * pause the game waits for one of them, so that the shot does not go off. */
    uint32_t charging;

    crm_sound sounds[CRM_MAX_SOUNDS]; /* emptied by the app before each tick */
    int32_t sound_count;
};

static inline void crm_game_sound(crm_game *game, crm_sound sound) {
    if (game->sound_count < CRM_MAX_SOUNDS) {
        game->sounds[game->sound_count++] = sound;
    }
}

typedef struct crm_game_setup {
    const char *name; /* a game's, a bundled scene's, or a scene's path */
    uint64_t seed;
    bool seeded; /* the user chose the seed, so it replaces a watched scene's own */
    const carom_runtime *runtime; /* may be NULL */
    const char *text; /* a scene's JSON to play under that name, for no best score; or NULL */
    bool names_scene; /* the name is a scene's, even if a game without one has it too */
} crm_game_setup;

/* A scene with no rules goes to crm_viewer_create. A failure leaves its reason in `message`. */
carom_status crm_game_open(crm_game **game, const crm_game_setup *setup,
                           char message[CRM_MESSAGE_SIZE]);

/* Takes over the scene, also when it fails. */
carom_status crm_viewer_create(crm_game **game, const char *title, struct carom_scene *scene);

#endif
