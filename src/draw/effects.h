/* Marks that show what a fixture does: a zone's flow, a belt's direction, a hinge's pin. */
#ifndef CRM_DRAW_EFFECTS_H
#define CRM_DRAW_EFFECTS_H

#include "draw/list.h"
#include <carom/fixtures.h>

/* The color that its effect gives a fixture, or `otherwise`. */
carom_color crm_effect_color(const carom_fixture *fixture, carom_color otherwise);
/* Over the fixture, in its own frame, which is turned by `angle`. `line` is the thinnest line. */
void crm_draw_effects(carom_drawing *drawing, const carom_fixture *fixture, double angle,
                      double time, double line, carom_color color);

#endif
