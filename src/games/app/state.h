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
    CRM_SCREEN_HELP,
    CRM_SCREEN_OVER,
    CRM_SCREEN_QUIT
} crm_screen;

typedef struct crm_best {
    char *name;
    int64_t score;
    bool risen;
} crm_best;

/* The player's hands. */
typedef struct crm_hands {
    uint64_t keys;     /* a bit for each binding that is down */
    uint64_t spent;    /* those of them that were pressed for the app, not the game */
    uint32_t clicked;  /* the pointer's buttons that are down */
    uint32_t tapped;   /* buttons pressed since the last tick, even if let go again */
    carom_vec pointer; /* in pixels */
    bool pointer_moved;
    double wheel;
} crm_hands;

struct crm_app {
    crm_screen screen;
    int32_t width, height;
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
    char *name;
    bool assisted; /* so its score is not the player's */
    int64_t best_before;
    int64_t over_ticks, banner_ticks;
    char banner[CRM_LABEL_SIZE];
    crm_input input;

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

/* 0 if it has none. */
int64_t crm_best_of(const crm_app *app, const char *name);
void crm_raise_best(crm_app *app, const char *name, int64_t score);
void crm_release_bests(crm_app *app);
/* From malloc, or NULL. */
char *crm_copy_name(const char *text);

#endif
