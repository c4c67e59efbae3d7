/* The inside of the app. */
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

typedef struct crm_best {
    char *name;
    int64_t score;
    bool risen;
} crm_best;

enum {
    CRM_MAX_FINGERS = 10
};

typedef struct crm_finger {
    bool down;
    int32_t id;
    uint32_t button; /* that it holds until it lifts, wherever it moves; 0: none */
} crm_finger;

/* The player's hands. Places are in pixels. */
typedef struct crm_hands {
    uint64_t keys;         /* a bit for each binding that is down */
    uint64_t spent;        /* those of them that were pressed for the app, not the game */
    uint32_t clicked;      /* the mouse's buttons that are down */
    uint32_t spent_clicks; /* likewise */
    crm_finger fingers[CRM_MAX_FINGERS];
    uint32_t tapped; /* buttons pressed since the last tick, even if let go again */
    carom_vec pointer, pointer_2;
    bool pointer_moved, has_pointer_2;
    double wheel;
    int64_t idle_ticks; /* since the action key, a mouse button or a finger was down */
    /* For a moment after a press has changed the screen, the same press again is a double tap. */
    int32_t echo_ticks;
    bool echo_is_key;
    carom_vec echo_at;
} crm_hands;

struct crm_app {
    crm_screen screen;
    int32_t width, height;
    double density;
    crm_device device;
    crm_screen help_from; /* the screen that help goes back to */
    int32_t help_page;
    bool deaf;    /* the result is shown, and the player has not yet stopped firing */
    bool waiting; /* for the player to take hold of a shot again, after a pause */
    bool can_quit, muted, autopilot;
    int32_t chosen;     /* among the present screen's choices */
    int32_t menu_entry; /* kept while a game is played */
    int32_t menu_scene;
    int64_t screen_ticks; /* since the screen changed */
    double owed;          /* the share of a tick that has passed since the last */

    /* At the menu, the game is the backdrop, and NULL if that could not be opened. */
    crm_game *game;
    crm_game_setup setup;
    carom_runtime runtime;
    char *name, *text;
    bool assisted; /* so its score is not the player's */
    int64_t best_before;
    int64_t over_ticks, banner_ticks;
    char banner[CRM_LABEL_SIZE];
    crm_input input;
    double part_notch; /* of the wheel, towards the next whole one */

    crm_hands hands;
    crm_overlays overlays;
    crm_synth synth;
    const char *notice; /* constant text, shown for a moment */
    int32_t notice_ticks;
    crm_best *bests;
    size_t best_count;
    crm_watch watch;
    void *watch_context;
    crm_source source;
    void *source_context;
    char error[CRM_MESSAGE_SIZE];
};

void crm_app_show(crm_app *app, crm_screen screen);
/* Starts the game of this name with the next seed, or with the user's own. */
void crm_app_play(crm_app *app, const char *name);
/* Puts the chosen entry's game behind the menu. */
void crm_app_open_backdrop(crm_app *app);
void crm_app_notify(crm_app *app, const char *notice);
void crm_app_sound(crm_app *app, crm_sound sound);

/* The player's input for the coming tick; it uses up taps and the wheel. */
void crm_read_hands(crm_app *app, crm_input *input);
/* The game's buttons that the mouse and fingers hold. */
uint32_t crm_pointer_buttons(const crm_hands *hands);
/* What the mouse and fingers now hold does not reach the game. */
void crm_spend_pointers(crm_hands *hands);
/* Once a tick, on any screen. */
void crm_time_hands(crm_app *app);

/* 0 if it has none. */
int64_t crm_best_of(const crm_app *app, const char *name);
void crm_raise_best(crm_app *app, const char *name, int64_t score);
void crm_release_bests(crm_app *app);
/* From malloc, or NULL. */
char *crm_copy_name(const char *text);

#endif
