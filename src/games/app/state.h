/* The inside of the app. Each of its files calls only those on the lines below its own:
 *
 *   app, keys, pointers, frame      the calls of app.h
 *   actions; menu, dialogs, panels  what choices do; how screens look
 *   running, choices, compact
 *   input, help, high_scores
 *   layout, entries, widgets, overlays, synth */
#ifndef CRM_GAMES_APP_STATE_H
#define CRM_GAMES_APP_STATE_H

#include "games/app.h"
#include "games/app/overlays.h"
#include "games/app/synth.h"

typedef enum crm_screen {
    CRM_SCREEN_MENU,
    CRM_SCREEN_PLAYING,
    CRM_SCREEN_PAUSED,
    CRM_SCREEN_OVERLAYS,
    CRM_SCREEN_HELP,
    CRM_SCREEN_OVER,
    CRM_SCREEN_QUIT
} crm_screen;

typedef struct crm_high_score {
    char *name;
    int64_t score;
    bool risen;
} crm_high_score;

enum {
    CRM_MAX_FINGERS = 10
};

typedef struct crm_finger {
    bool down;
    int32_t id;
    uint32_t button; /* that it holds until it lifts, wherever it moves; 0: none */
} crm_finger;

/* The state of keys, mouse and fingers. Places are in pixels. */
typedef struct crm_input_state {
    uint64_t keys;            /* a bit for each binding that is down */
    uint64_t consumed;        /* those of them that were pressed for the app, not the game */
    uint32_t key_buttons;     /* the game's buttons that the rest hold */
    bool action_key_down;     /* for the app or the game */
    uint32_t clicked;         /* the mouse's buttons that are down */
    uint32_t consumed_clicks; /* likewise */
    crm_finger fingers[CRM_MAX_FINGERS];
    uint32_t tapped; /* buttons pressed since the last tick, even if let go again */
    carom_vec pointer, pointer_2;
    bool pointer_moved, has_pointer_2;
    double wheel;
    int64_t idle_ticks; /* since the action key, a mouse button or a finger was down */
    /* For a moment after a press has changed the screen, the same press again is a double tap. */
    int32_t double_tap_ticks;
    bool double_tap_by_key;
    carom_vec double_tap_at;
} crm_input_state;

struct crm_app {
    crm_screen screen;
    int32_t width, height;
    double density;
    crm_device device;
    crm_screen help_from; /* the screen that help goes back to */
    int32_t help_page;
    bool ignoring_presses; /* the result is shown, and the player has not yet stopped firing */
    bool awaiting_hold;    /* for the player to take hold of a shot again, after a pause */
    bool can_quit, muted, autopilot;
    int32_t chosen;     /* among the present screen's choices */
    int32_t menu_entry; /* kept while a game is played */
    int32_t menu_scene;
    int64_t screen_ticks; /* since the screen changed */
    double tick_fraction; /* the share of a tick that has passed since the last */

    /* At the menu, the game is the backdrop, and NULL if that could not be opened. */
    crm_game *game;
    crm_game_setup setup;
    carom_runtime runtime;
    char *name, *text;
    bool assisted; /* so its score is not the player's */
    int64_t high_score_before;
    int64_t over_ticks, banner_ticks;
    char banner[CRM_LABEL_SIZE];
    crm_input input;
    double part_notch; /* of the wheel, towards the next whole one */

    crm_input_state input_state;
    crm_overlays overlays;
    crm_synth synth;
    const char *notice; /* constant text, shown for a moment */
    int32_t notice_ticks;
    crm_high_score *high_scores;
    size_t high_score_count;
    crm_watch watch;
    void *watch_context;
    crm_source source;
    void *source_context;
    char error[CRM_MESSAGE_SIZE];
};

#endif
