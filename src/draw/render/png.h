#ifndef CRM_DRAW_RENDER_PNG_H
#define CRM_DRAW_RENDER_PNG_H

#include "draw/render/output.h"

carom_status crm_write_png(const carom_drawing *drawing, crm_picture_output *output);

#endif
