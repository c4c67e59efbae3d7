/* Circles as frames of extended XYZ, which ASE and OVITO read. */
#ifndef CRM_CLI_XYZ_H
#define CRM_CLI_XYZ_H

#include "cli/rows.h"

enum {
    CRM_FORMAT_BY_NAME,
    CRM_FORMAT_CSV,
    CRM_FORMAT_XYZ
};

crm_option crm_format_option(int32_t *format);
bool crm_writes_xyz(int32_t format, const char *path);

/* One frame. `with` is a set of CRM_WITH_*, and the kind is there in any case. */
carom_status crm_put_xyz_frame(FILE *file, carom_scene *scene, uint32_t with);
/* The same, also with whichever columns are needed to go on from it. */
carom_status crm_put_xyz_circles(FILE *file, carom_scene *scene, uint32_t with);

#endif
