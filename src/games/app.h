/* The app above the games: menu, help, pause, overlays, best scores, sound and recordings. It knows
 * no window, clock or file. A front end passes on events, calls crm_app_advance and crm_app_draw
 * once a frame, and plays what crm_app_mix gives. */
#ifndef CRM_GAMES_APP_H
#define CRM_GAMES_APP_H

#include "games/game.h"

typedef struct crm_app crm_app;

typedef struct crm_app_setup {
    crm_game_setup game; /* with no name, the app starts at its menu */
    bool autopilot;
    bool can_quit; /* false on a web page */
} crm_app_setup;

carom_status crm_app_create(crm_app **app, const crm_app_setup *setup,
                            char message[CRM_MESSAGE_SIZE]);
void crm_app_destroy(crm_app *app);
/* Leaves the present game, or the menu, for a new game. If that fails, nothing changes. */
carom_status crm_app_start(crm_app *app, const crm_game_setup *setup);
void crm_app_open_menu(crm_app *app);
/* Why the last failed call failed. */
const char *crm_app_error(const crm_app *app);

/* In pixels, as are the pointer's position and the drawing. */
void crm_app_resize(crm_app *app, int32_t width, int32_t height);
/* The pixels to a CSS pixel. Text and targets then keep a size that suits eyes and fingers, and a
 * small screen is laid out afresh. Until it is set, all shrinks alike, as suits a picture. */
void crm_app_set_density(crm_app *app, double density);
/* Whose controls are shown, until another device is used. */
void crm_app_set_device(crm_app *app, crm_device device);
/* A key by name, in either case: a character, Left, Right, Up, Down, Space, Return, Escape, Tab,
 * Left Shift, Right Shift or F1; or Pad and one of Left, Right, Up, Down, A, B, X, Y, L, R, Start
 * and Back, as in "Pad Start". Returns whether it means anything. Repeats are harmless. */
bool crm_app_key(crm_app *app, const char *name, bool down);
void crm_app_pointer(crm_app *app, double x, double y);
/* The mouse's button 0 is its left one, and 1 any other. */
void crm_app_click(crm_app *app, int32_t button, bool down);
/* A finger comes down, moves and lifts. `finger` is any number that tells it from the others. */
void crm_app_touch(crm_app *app, int32_t finger, double x, double y);
void crm_app_drag(crm_app *app, int32_t finger, double x, double y);
void crm_app_lift(crm_app *app, int32_t finger);
void crm_app_wheel(crm_app *app, double notches);
/* The keyboard has gone elsewhere: lets go of all keys, and pauses a game. */
void crm_app_blur(crm_app *app);

/* Takes the ticks that fall in this much time, but no more than a few, so that a slow machine plays
 * slowly. crm_app_tick takes exactly one. */
carom_status crm_app_advance(crm_app *app, double seconds);
carom_status crm_app_tick(crm_app *app);
/* Begins the drawing and fills it. */
carom_status crm_app_draw(crm_app *app, carom_drawing *drawing);
/* The next `frames` pairs of samples, left and right, from -1 to 1. */
void crm_app_mix(crm_app *app, float *samples, int32_t frames, int32_t rate);

/* Shows constant text for a moment. */
void crm_app_notify(crm_app *app, const char *notice);

/* Switches on the overlay named velocities, normals, path, grid or quadtree. Returns false for any
 * other name. */
bool crm_app_overlay(crm_app *app, const char *name);

/* "menu", "playing", "paused", "overlays", "help", "over" or "quit". */
const char *crm_app_screen(const crm_app *app);
/* The game being played and its name, or NULL at the menu. */
const crm_game *crm_app_game(const crm_app *app);
const char *crm_app_game_name(const crm_app *app);
void crm_app_set_muted(crm_app *app, bool muted);
bool crm_app_muted(const crm_app *app);
/* The label of one of the things that can now be pressed, and its x, y, width and height in pixels.
 * NULL past the last. */
const char *crm_app_target(const crm_app *app, int32_t position, double box[4]);

/* Best scores go in at the start, and come out when they change: the name of a game whose best has
 * risen since it was last taken, or NULL. The autopilot and replays set none. */
void crm_app_set_high_score(crm_app *app, const char *name, int64_t score);
const char *crm_app_take_high_score(crm_app *app, int64_t *score);

/* For recordings. `watch` is told of each game's start, with no input, and then of the input of
 * each tick, once that is taken. */
typedef void (*crm_watch)(void *context, const crm_game_setup *setup, const crm_input *input);
void crm_app_watch(crm_app *app, crm_watch watch, void *context);
/* `source` sets `held`, the pointers and `wheel` for each tick of the present game, in the player's
 * place. When it returns false the game pauses, and is the player's. With NULL, the game only
 * counts as a replay. */
typedef bool (*crm_source)(void *context, crm_input *input);
void crm_app_replay(crm_app *app, crm_source source, void *context);

#endif
