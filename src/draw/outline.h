/* A fixture's middle line, or a disc's rim, as defined. */
#ifndef CRM_DRAW_OUTLINE_H
#define CRM_DRAW_OUTLINE_H

#include "draw/list.h"
#include <carom/fixtures.h>

/* The line is a run of this many stretches, in the direction in which a belt runs. */
int32_t crm_outline_stretches(const carom_fixture *fixture);
/* The point at a share, from 0 to 1, of one stretch. */
vec crm_outline_point(const carom_fixture *fixture, int32_t stretch, double share);
/* Round the line, without its thickness. */
crm_box crm_outline_box(const carom_fixture *fixture);
/* Whether a sensor of this shape is filled. */
bool crm_outline_encloses(const carom_fixture *fixture);

#endif
