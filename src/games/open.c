/* From a name to a game. */
#include "games/bubbles/bubbles.h"
#include "games/classic/classic.h"
#include "games/fruit/fruit.h"
#include "games/pool/pool.h"
#include "games/table/table.h"

#include <stdio.h>
#include <string.h>

/* The games that build their own worlds. */
static const struct {
    const char *name;
    carom_status (*create)(crm_game **game, uint64_t seed, const carom_runtime *runtime);
} SCENELESS[] = {
    {"bubbles", crm_bubbles_create}, {"fruit", crm_fruit_create}, {"pool", crm_pool_create}};

#ifndef __wasm__
static bool is_own(const char *name) {
    return strcmp(name, "classic") == 0 || strcmp(name, "pinball") == 0 ||
           strcmp(name, "pachinko") == 0;
}
#endif

/* A game's name means the game, even beside a file of that name. */
static carom_status open_scene(carom_scene **scene, const crm_game_setup *setup,
                               carom_message *message) {
    carom_scene_options options;
    carom_scene_options_init(&options, sizeof options);
    options.runtime = setup->runtime;
    if (setup->seeded && setup->seed <= INT64_MAX) {
        options.seed = (int64_t)setup->seed;
    }
    if (setup->text != NULL) {
        return carom_scene_load(scene, setup->text, strlen(setup->text), &options, message);
    }
#ifndef __wasm__
    if (!is_own(setup->name)) {
        return carom_scene_open(scene, setup->name, &options, message);
    }
#endif
    size_t size = 0;
    const char *text = carom_bundled_text(setup->name, &size);
    return text == NULL ? CAROM_ERROR_NOT_FOUND
                        : carom_scene_load(scene, text, size, &options, message);
}

static carom_status open_game(crm_game **game, const crm_game_setup *setup, carom_message *message,
                              bool *names_file) {
    for (size_t i = 0; i < sizeof SCENELESS / sizeof *SCENELESS; i++) {
        if (setup->text == NULL && !setup->names_scene &&
            strcmp(setup->name, SCENELESS[i].name) == 0) {
            return SCENELESS[i].create(game, setup->seed, setup->runtime);
        }
    }
    carom_scene *scene = NULL;
    const carom_status status = open_scene(&scene, setup, message);
    if (status != CAROM_OK) {
        *names_file = message->text[0] != '\0';
        return status;
    }
    if (setup->text == NULL && strcmp(setup->name, "classic") == 0) {
        return crm_classic_create(game, scene, setup->seed);
    }
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    (void)carom_scene_get_info(scene, &info);
    const char *slash = strrchr(setup->name, '/');
    const char *file = slash == NULL ? setup->name : slash + 1;
    const char *title = info.title[0] == '\0' ? file : info.title;
    if (carom_scene_section(scene, "rules") == NULL) {
        return crm_viewer_create(game, title, scene);
    }
    return crm_table_create(game, title, scene, setup->seed, message);
}

carom_status crm_game_open(crm_game **game, const crm_game_setup *setup,
                           char message[CRM_MESSAGE_SIZE]) {
    carom_message reason = {""};
    bool names_file = false;
    const carom_status status = open_game(game, setup, &reason, &names_file);
    names_file |= setup->text != NULL; /* it has no file, and its faults begin with their key */
    if (status != CAROM_OK) {
        (void)snprintf(message, CRM_MESSAGE_SIZE, "%.100s%s%.400s", names_file ? "" : setup->name,
                       names_file ? "" : ": ",
                       reason.text[0] == '\0' ? carom_status_text(status) : reason.text);
    }
    return status;
}
