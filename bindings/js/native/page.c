/* What the web page needs of the app that would otherwise take a struct. */
#include "games/app.h"

carom_status crm_page_open(crm_app **app, const char *game, uint32_t seed, char *message);
double crm_page_score(const crm_app *app);

/* With no game, it opens the menu. */
carom_status crm_page_open(crm_app **app, const char *game, uint32_t seed, char *message) {
    const crm_app_setup setup = {.game = {.name = game, .seed = seed}};
    return crm_app_create(app, &setup, message);
}

double crm_page_score(const crm_app *app) {
    const crm_game *game = crm_app_game(app);
    return game ? (double)game->score : 0;
}
