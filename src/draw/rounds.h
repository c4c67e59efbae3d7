/* Adding many rounds of one look, with no call for each. */
#ifndef CRM_DRAW_ROUNDS_H
#define CRM_DRAW_ROUNDS_H

#include "draw/list.h"

/* Between open and close, nothing else may be added to the drawing. */
bool crm_rounds_open(carom_drawing *drawing, int32_t look, size_t most);
void crm_rounds_close(carom_drawing *drawing);

static inline void crm_rounds_add(carom_drawing *drawing, vec at, double r, carom_color color) {
    vec pixel = crm_to_pixels(&drawing->space, at.x, at.y);
    double reach = r * drawing->space.scale;
    /* The bound keeps a float's square finite. */
    if (reach > 0 && reach < 1e15 && crm_in_sight(drawing, at, r)) {
        drawing->rounds[drawing->round_count++] = (carom_round){
            (float)pixel.x, (float)pixel.y, (float)reach, crm_draw_ink(drawing, color)};
    }
}

#endif
