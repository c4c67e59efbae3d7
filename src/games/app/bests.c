/* Best scores, by the name of the game. */
#include "games/app/state.h"
#include <stdlib.h>
#include <string.h>

char *crm_copy_name(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static crm_best *find(const crm_app *app, const char *name) {
    for (size_t i = 0; i < app->best_count; i++) {
        if (strcmp(app->bests[i].name, name) == 0) {
            return &app->bests[i];
        }
    }
    return NULL;
}

/* With no memory left, the game goes on without a best score. */
static crm_best *find_or_add(crm_app *app, const char *name) {
    crm_best *best = find(app, name);
    if (best) {
        return best;
    }
    crm_best *bests = realloc(app->bests, (app->best_count + 1) * sizeof *bests);
    if (!bests) {
        return NULL;
    }
    app->bests = bests;
    bests[app->best_count] = (crm_best){.name = crm_copy_name(name)};
    return bests[app->best_count].name ? &bests[app->best_count++] : NULL;
}

int64_t crm_best_of(const crm_app *app, const char *name) {
    const crm_best *best = find(app, name);
    return best ? best->score : 0;
}

void crm_raise_best(crm_app *app, const char *name, int64_t score) {
    crm_best *best = score > crm_best_of(app, name) ? find_or_add(app, name) : NULL;
    if (best) {
        best->score = score;
        best->risen = true;
    }
}

void crm_app_set_best(crm_app *app, const char *name, int64_t score) {
    crm_best *best = find_or_add(app, name);
    if (best && score > best->score) {
        best->score = score;
        if (app->name && strcmp(app->name, name) == 0) {
            app->best_before = score;
        }
    }
}

const char *crm_app_take_best(crm_app *app, int64_t *score) {
    for (size_t i = 0; i < app->best_count; i++) {
        if (app->bests[i].risen) {
            app->bests[i].risen = false;
            *score = app->bests[i].score;
            return app->bests[i].name;
        }
    }
    return NULL;
}

void crm_release_bests(crm_app *app) {
    for (size_t i = 0; i < app->best_count; i++) {
        free(app->bests[i].name);
    }
    free(app->bests);
}
