/* The cue and what works it: keys, or pointers on the table and on the tray beside it. */
#ifndef CRM_GAMES_POOL_CUE_H
#define CRM_GAMES_POOL_CUE_H

#include "games/pool/table.h"

/* Places are the table's. The tray lies along its side of high y. */
enum {
    CRM_RAIL_WIDTH = 135, /* from a cushion's nose to the table's edge */
    CRM_TRAY_TOP = CRM_CLOTH_WIDTH + CRM_RAIL_WIDTH + 20,
    CRM_TRAY_HEIGHT = 300,
    CRM_TRAY_Y = CRM_TRAY_TOP + CRM_TRAY_HEIGHT / 2,
    CRM_TIP_DIAL_X = 40, /* a large cue ball, on which to choose where the tip meets it */
    CRM_TIP_DIAL_R = 122,
    CRM_TIP_REACH = 88, /* from its middle, for the most spin */
    CRM_SLIDER_END = 360,
    CRM_SLIDER_START = 1660, /* its knob is pulled from here, towards low x */
    CRM_GRAB_R = 125         /* a press so near to a ball in hand takes hold of it */
};

typedef enum crm_cue_drag {
    CRM_GRIP_NONE,
    CRM_GRIP_AIM,
    CRM_GRIP_BALL,
    CRM_GRIP_TIP,
    CRM_GRIP_SLIDER
} crm_cue_drag;

typedef struct crm_cue {
    crm_stroke stroke;     /* its power is 0 until the cue is drawn back */
    crm_cue_drag drags[2]; /* of each pointer */
    carom_vec grabbed[2];  /* from the pointer to the ball or knob that it holds */
    int32_t drawn_ticks;   /* for which a button has drawn it back */
    int32_t arrow_ticks;
    bool placing; /* the arrows move the ball in hand, and do not aim */
} crm_cue;

typedef enum crm_cue_action {
    CRM_CUE_IDLE,
    CRM_CUE_TAPPED, /* it was let go before it was drawn back */
    CRM_CUE_SHOOTS
} crm_cue_action;

/* One tick of a player's input, with its pointers in the table's places. It moves a ball in hand.
 */
carom_status crm_cue_steer(crm_cue *cue, const crm_pool_table *table, const crm_pool_state *state,
                           const crm_input *input, crm_cue_action *action);
/* The buttons that can go on holding it back after a pause, or 0. */
uint32_t crm_cue_charging(const crm_cue *cue);

#endif
