#include "games/app/entries.h"

const crm_menu_entry crm_menu[CRM_MENU_ENTRIES] = {
    {"pinball", "Pinball", "Three balls on a full table", CAROM_COLOR_PINK, CAROM_LOOK_BALL, 0},
    {"pool", "Pool", "Eight-ball, with spin", CAROM_COLOR_MINT, CAROM_LOOK_BALL, 0},
    {"fruit", "Fruit", "Drop and merge, up to a watermelon", 0xff9a3d, CAROM_LOOK_BALL, 0},
    {"bubbles", "Bubbles", "Blow, steer and merge the largest", CAROM_COLOR_CYAN, CAROM_LOOK_BUBBLE,
     1},
    {"classic", "Classic", "One paddle, four bumpers", CAROM_COLOR_GOLD, CAROM_LOOK_BALL, 0},
    {"pachinko", "Pachinko", "A shower of balls through the pins", 0xffb0a0, CAROM_LOOK_STEEL, 0},
    {NULL, "Watch a scene", "Pause, zoom and drop in circles", 0xb69cff, CAROM_LOOK_BALL, 0},
};

static const char *const scenes[CRM_MENU_SCENES] = {"galton", "billiards", "cradle", "gas", "demo"};

const char *crm_menu_name(const crm_app *app, int32_t entry) {
    return crm_menu[entry].name ? crm_menu[entry].name : scenes[app->menu_scene];
}
