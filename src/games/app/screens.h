/* The parts of the app's drawing, in points. */
#ifndef CRM_GAMES_APP_SCREENS_H
#define CRM_GAMES_APP_SCREENS_H

#include "games/app/choices.h"

/* The score, gauges, goals and keys round a game's stage. */
void crm_draw_panels(const crm_app *app, const crm_layout *page, carom_drawing *drawing);
/* The same on a small screen. */
void crm_draw_compact_panels(const crm_app *app, const crm_layout *page, carom_drawing *drawing);
void crm_draw_menu(const crm_app *app, const crm_layout *page, carom_drawing *drawing);
/* What lies over a game that is paused, explained or over. */
void crm_draw_dialog(const crm_app *app, const crm_layout *page, carom_drawing *drawing);

#endif
