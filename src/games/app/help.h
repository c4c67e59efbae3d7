/* The help: a game's aim, its controls and its scoring, on as many pages as the screen needs. */
#ifndef CRM_GAMES_APP_HELP_H
#define CRM_GAMES_APP_HELP_H

#include "games/app/layout.h"

typedef struct crm_help_sheet {
    crm_rect frame;
    crm_rect column; /* the first */
    crm_rect button; /* the first */
    int32_t columns, pages;
} crm_help_sheet;

crm_help_sheet crm_help_sheet_of(const crm_app *app, const crm_layout *page);
/* Its text, without the frame and the buttons. */
void crm_draw_help(const crm_app *app, const crm_layout *page, carom_drawing *drawing);

#endif
