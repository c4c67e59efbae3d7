/* What a picture shows, and at what size. */
#ifndef CRM_DRAW_VIEW_H
#define CRM_DRAW_VIEW_H

#include "draw/list.h"
#include <carom/draw_world.h>

#define CRM_NO_BOX ((crm_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* In pixels. */
typedef struct crm_margins {
    double margin, head, foot, type;
} crm_margins;

crm_margins crm_margins_for(double longest_side);

/* `theirs` may be NULL. False if it is not valid. */
bool crm_read_view(carom_view *view, const carom_view *theirs);
bool crm_shows_all(const carom_view *view);
void crm_show_box(carom_view *view, crm_box box);
void crm_choose_size(carom_view *view);
/* Reads the view, and replaces all of its defaults. */
carom_status crm_fit_view(carom_view *view, const carom_view *theirs, carom_world *world);

#endif
