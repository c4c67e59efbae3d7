/* Where things go in a window of any shape. All is in points: a window of 16 by 9 has 1280 by 720,
 * however many pixels it has. */
#ifndef CRM_GAMES_APP_LAYOUT_H
#define CRM_GAMES_APP_LAYOUT_H

#include "games/app/state.h"

typedef struct crm_rect {
    double x, y, width, height;
} crm_rect;

typedef enum crm_arrangement {
    CRM_TWO_PANELS, /* the score on the left of the stage, the goals and keys on the right */
    CRM_ONE_PANEL,
    CRM_TOP_BAR
} crm_arrangement;

typedef struct crm_layout {
    double point; /* in pixels */
    double width, height;
    bool upright; /* taller than wide */
    crm_arrangement arrangement;
    crm_rect stage;         /* on whole pixels */
    crm_rect first, second; /* the panels; the bar or the menu is the first */
} crm_layout;

enum {
    CRM_BAR_HEIGHT = 68,
    CRM_FOOT_HEIGHT = 40,
    CRM_MENU_HEAD = 150,
    CRM_MENU_ROW = 72
};

crm_layout crm_layout_of(const crm_app *app);

static inline bool crm_rect_holds(crm_rect rect, carom_vec at) {
    return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y &&
           at.y < rect.y + rect.height;
}

#endif
