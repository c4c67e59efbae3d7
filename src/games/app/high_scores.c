#include "games/app/high_scores.h"
#include "games/app/widgets.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *crm_copy_name(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static crm_high_score *find(const crm_app *app, const char *name) {
    for (size_t i = 0; i < app->high_score_count; i++) {
        if (strcmp(app->high_scores[i].name, name) == 0) {
            return &app->high_scores[i];
        }
    }
    return NULL;
}

/* With no memory left, the game goes on without a best score. */
static crm_high_score *find_or_add(crm_app *app, const char *name) {
    crm_high_score *entry = find(app, name);
    if (entry) {
        return entry;
    }
    crm_high_score *high_scores =
        realloc(app->high_scores, (app->high_score_count + 1) * sizeof *high_scores);
    if (!high_scores) {
        return NULL;
    }
    app->high_scores = high_scores;
    high_scores[app->high_score_count] = (crm_high_score){.name = crm_copy_name(name)};
    return high_scores[app->high_score_count].name ? &high_scores[app->high_score_count++] : NULL;
}

int64_t crm_high_score_of(const crm_app *app, const char *name) {
    const crm_high_score *entry = find(app, name);
    return entry ? entry->score : 0;
}

void crm_raise_high_score(crm_app *app, const char *name, int64_t score) {
    crm_high_score *entry = score > crm_high_score_of(app, name) ? find_or_add(app, name) : NULL;
    if (entry) {
        entry->score = score;
        entry->risen = true;
    }
}

void crm_app_set_high_score(crm_app *app, const char *name, int64_t score) {
    crm_high_score *entry = find_or_add(app, name);
    if (entry && score > entry->score) {
        entry->score = score;
        if (app->name && strcmp(app->name, name) == 0) {
            app->high_score_before = score;
        }
    }
}

const char *crm_app_take_high_score(crm_app *app, int64_t *score) {
    for (size_t i = 0; i < app->high_score_count; i++) {
        if (app->high_scores[i].risen) {
            app->high_scores[i].risen = false;
            *score = app->high_scores[i].score;
            return app->high_scores[i].name;
        }
    }
    return NULL;
}

void crm_release_high_scores(crm_app *app) {
    for (size_t i = 0; i < app->high_score_count; i++) {
        free(app->high_scores[i].name);
    }
    free(app->high_scores);
}

const char *crm_score_caveat(const crm_app *app) {
    return app->source                                     ? "Replay"
           : app->autopilot && app->game->rules->autopilot ? "Autopilot"
           : app->assisted                                 ? "Not counted"
                                                           : NULL;
}

carom_color crm_write_high_score(const crm_app *app, char text[CRM_LABEL_SIZE]) {
    int64_t highest = crm_high_score_of(app, app->name);
    bool beaten = highest > app->high_score_before;
    char score[CRM_SCORE_SIZE];
    crm_write_score(score, highest, app->game->score_decimals);
    text[0] = 0;
    if (app->high_score_before) {
        snprintf(text, CRM_LABEL_SIZE, "%s %.30s", beaten ? "New entry" : "Best", score);
    }
    return beaten ? CAROM_COLOR_GOLD : CAROM_COLOR_MUTED;
}
