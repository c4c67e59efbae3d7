/* Where things go in a window of any shape. All is in points: a window of 16 by 9 has 1280 by 720,
 * however many pixels it has. But a point is never less than a CSS pixel, so a small screen has
 * fewer of them, and a compact layout. */
#ifndef CRM_GAMES_APP_LAYOUT_H
#define CRM_GAMES_APP_LAYOUT_H

#include "games/app/state.h"

typedef struct crm_rect {
    double x, y, width, height;
} crm_rect;

typedef enum crm_arrangement {
    CRM_TWO_PANELS, /* the score on the left of the stage, the goals and keys on the right */
    CRM_ONE_PANEL,
    CRM_STACKED, /* the score above it, the goals below */
    CRM_TOP_BAR  /* the viewer's */
} crm_arrangement;

typedef struct crm_layout {
    double point; /* in pixels */
    double width, height;
    bool upright; /* taller than wide */
    bool turned;  /* the stage is on its side */
    bool compact;
    crm_arrangement arrangement;
    crm_rect stage; /* on whole pixels */
    /* The panels, of which the viewer's bar is the first; or the menu, and its first entry. */
    crm_rect first, second;
    crm_rect foot; /* a strip along the bottom for touch buttons or keys; it may have no height */
    crm_rect pause;
    crm_rect buttons[CRM_MAX_TOUCH_BUTTONS];
    int32_t button_count;
    int32_t menu_rows;
} crm_layout;

enum {
    CRM_TARGET = 44, /* the least side of anything that is pressed */
    CRM_LEAST_TEXT = 11,
    CRM_EDGE = 8,
    CRM_BAR_HEIGHT = 68,
    CRM_FOOT_HEIGHT = 40,
    CRM_MENU_WIDTH = 440,
    CRM_MENU_HEAD = 150,
    /* The parts of a compact panel. */
    CRM_HEAD_HEIGHT = 52,
    CRM_GAUGE_WIDTH = 76,
    CRM_GAUGE_HEIGHT = 46,
    CRM_GOAL_WIDTH = 150,
    CRM_GOAL_HEIGHT = 32
};

/* How many of `count` cells, each at least `least` wide, go in a row. */
int32_t crm_cells_across(int32_t count, double room, double least);

crm_layout crm_layout_of(const crm_app *app);

static inline bool crm_rect_holds(crm_rect rect, carom_vec at) {
    return at.x >= rect.x && at.x < rect.x + rect.width && at.y >= rect.y &&
           at.y < rect.y + rect.height;
}

#endif
