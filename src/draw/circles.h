/* A world's circles. */
#ifndef CRM_DRAW_CIRCLES_H
#define CRM_DRAW_CIRCLES_H

#include "draw/list.h"

/* The least radius to draw one of `count` circles with, so that none vanishes in a wide view. */
double crm_least_radius(const carom_drawing *drawing, int64_t count);

#endif
