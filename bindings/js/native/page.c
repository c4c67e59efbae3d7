/* What the web page needs of the app that would otherwise take a struct. */
#include "games/app.h"

carom_status crm_page_open(crm_app **app, uint32_t seed, char *message);
/* `text` is a scene's JSON, or NULL. */
carom_status crm_page_start(crm_app *app, const char *name, uint32_t seed, const char *text);
double crm_page_score(const crm_app *app);
/* The label or value of one of the figures beside the score; NULL past the last. */
const char *crm_page_gauge(const crm_app *app, int32_t position, bool value);

carom_status crm_page_open(crm_app **app, uint32_t seed, char *message) {
    const crm_app_setup setup = {.game = {.seed = seed}};
    return crm_app_create(app, &setup, message);
}

carom_status crm_page_start(crm_app *app, const char *name, uint32_t seed, const char *text) {
    return crm_app_start(app, &(crm_game_setup){.name = name, .seed = seed, .text = text});
}

double crm_page_score(const crm_app *app) {
    const crm_game *game = crm_app_game(app);
    return game ? (double)game->score : 0;
}

const char *crm_page_gauge(const crm_app *app, int32_t position, bool value) {
    const crm_game *game = crm_app_game(app);
    if (!game || position >= game->gauge_count) {
        return NULL;
    }
    return value ? game->gauges[position].value : game->gauges[position].label;
}
