/* A merged pair on its way to being round. */
#ifndef CRM_DRAW_JOIN_H
#define CRM_DRAW_JOIN_H

#include "draw/history.h"

typedef struct crm_join_pose {
    int32_t look;
    vec at;
    double r; /* and the color, once it is round */
    carom_color color;
    double progress; /* 0 to 1 */
} crm_join_pose;

void crm_draw_join(carom_drawing *drawing, carom_history *history, const crm_join *join,
                   crm_join_pose pose);

#endif
