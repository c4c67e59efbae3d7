/* What the menu offers. */
#ifndef CRM_GAMES_APP_ENTRIES_H
#define CRM_GAMES_APP_ENTRIES_H

#include "games/app/state.h"

enum {
    CRM_MENU_ENTRIES = 7, /* the last offers scenes to watch */
    CRM_MENU_SCENES = 5
};

typedef struct crm_menu_entry {
    const char *name, *title, *about;
    carom_color color;
    int32_t look; /* of its icon */
    int32_t score_decimals;
} crm_menu_entry;

extern const crm_menu_entry crm_menu[CRM_MENU_ENTRIES];

/* The name that an entry opens. */
const char *crm_menu_name(const crm_app *app, int32_t entry);

#endif
