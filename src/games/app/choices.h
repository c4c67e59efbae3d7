/* What can be chosen on each screen, and where it lies. */
#ifndef CRM_GAMES_APP_CHOICES_H
#define CRM_GAMES_APP_CHOICES_H

#include "games/app/entries.h"
#include "games/app/layout.h"

typedef enum crm_app_action {
    CRM_DO_NOTHING,
    CRM_DO_PLAY, /* the menu's chosen entry */
    CRM_DO_PAUSE,
    CRM_DO_BACK,
    CRM_DO_RESTART,
    CRM_DO_HELP,
    CRM_DO_MORE_HELP,
    CRM_DO_OVERLAYS,
    CRM_DO_AUTOPILOT,
    CRM_DO_MUTE,
    CRM_DO_MENU,
    CRM_DO_QUIT,
    CRM_DO_VELOCITIES,
    CRM_DO_NORMALS,
    CRM_DO_PATH,
    CRM_DO_CELLS,
    CRM_DO_ZOOM_IN,
    CRM_DO_ZOOM_OUT
} crm_app_action;

enum {
    CRM_MAX_CHOICES = 8,
    CRM_DIALOG_PADDING = 20
};

typedef struct crm_choice {
    crm_app_action action;
    const char *label, *key;
    crm_rect rect;
} crm_choice;

typedef struct crm_choices {
    crm_choice items[CRM_MAX_CHOICES];
    int32_t count;
    int32_t rows;    /* they run down one column and then the next */
    crm_rect dialog; /* round them, where they lie over a game */
} crm_choices;

crm_choices crm_choices_of(const crm_app *app, const crm_layout *page);
/* The width of the part of the menu's last entry which turns to other scenes. */
double crm_scene_dial(crm_rect row);

#endif
