/* SVG. Cairo's own would turn text into outlines, and spend 400 bytes on each circle. */
#ifndef CRM_DRAW_RENDER_SVG_H
#define CRM_DRAW_RENDER_SVG_H

#include "draw/render/output.h"

carom_status crm_write_svg(const carom_drawing *drawing, crm_picture_output *output);

#endif
