/* A table's size column, which may hold radii, diameters or areas. */
#ifndef CRM_SCENE_HOSTED_SIZES_H
#define CRM_SCENE_HOSTED_SIZES_H

#include "scene/hosted/rows.h"

/* As a crm_column's rank. Headers that mean `size_is`, a CAROM_SIZE_*, come first. */
int crm_rank_size_title(const char *title, int32_t size_is);
/* Replaces CAROM_SIZE_BY_NAME by what the column's name says. */
carom_status crm_settle_size(int32_t *size_is, const crm_heading *heading, double r_scale,
                             carom_message *message);
/* Whether a size in this unit goes with places in that. */
bool crm_size_unit_fits(int32_t size_is, const char *unit, const char *of_places);
double crm_radius_from(int32_t size_is, double size);

#endif
