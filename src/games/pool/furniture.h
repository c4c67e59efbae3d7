/* What never moves in pool: the floor, the rails, the cloth, the pockets and the tray. */
#ifndef CRM_GAMES_POOL_FURNITURE_H
#define CRM_GAMES_POOL_FURNITURE_H

#include "games/pool/cue.h"

enum {
    CRM_SLIDER_R = 92 /* half its width */
};

/* In the table's places. `world` has its cushions. */
void crm_draw_furniture(carom_drawing *drawing, carom_world *world);
/* Where a ball lies in the tray once it is potted. */
carom_vec crm_tray_place(int32_t number);

#endif
