/* What the web page needs of the app that would otherwise take a struct. */
#include "games/app.h"

#include <carom/scene.h>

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

/* A page has no files, so a name can only be a bundled scene's. */
carom_status carom_scene_open(carom_scene **scene, const char *path_or_name,
                              const carom_scene_options *options, carom_message *message) {
    size_t size = 0;
    const char *text = carom_bundled_text(path_or_name, &size);
    if (!text) {
        *message = (carom_message){"there is no game or bundled scene of that name"};
        return CAROM_ERROR_NOT_FOUND;
    }
    return carom_scene_load(scene, text, size, options, message);
}
