/* Circles and events as rows of CSV. */
#ifndef CRM_CLI_ROWS_H
#define CRM_CLI_ROWS_H

#include "cli/options.h"

#include <carom/scene.h>
#include <stdio.h>

#define CRM_EVENT_HEADER "time,type,circle,other,fixture,x,y,nx,ny,speed,impulse,r,vx,vy"

/* The columns that may follow the usual ones. `with` is a set of them. */
enum {
    CRM_WITH_KIND = 1,
    CRM_WITH_MATERIAL = 2,
    CRM_WITH_GRAVITY_SCALE = 4,
    CRM_WITH_ANGLE = 8,
    CRM_WITH_ROLL = 16,
    CRM_WITH_THRUST = 32,
    CRM_WITH_GROWTH = 64,
    CRM_WITH_IMAGE = 128
};

enum {
    CRM_ROW_BATCH = 1024
};

typedef struct crm_row_batch {
    int64_t count; /* start with 0 */
    carom_id id[CRM_ROW_BATCH];
    double at[2 * CRM_ROW_BATCH], v[2 * CRM_ROW_BATCH], r[CRM_ROW_BATCH], mass[CRM_ROW_BATCH],
        spin[CRM_ROW_BATCH], gravity_scale[CRM_ROW_BATCH];
    double angle[CRM_ROW_BATCH], roll[2 * CRM_ROW_BATCH], thrust[2 * CRM_ROW_BATCH],
        growth[CRM_ROW_BATCH];
    int32_t color[CRM_ROW_BATCH], kind[CRM_ROW_BATCH], material[CRM_ROW_BATCH],
        image[2 * CRM_ROW_BATCH];
} crm_row_batch;

/* The next circles by id. False when no circle is left, or on failure. */
bool crm_read_row_batch(carom_world *world, crm_row_batch *read, carom_status *status);
/* Adds each column to the set without which, read back, some circle would go on otherwise. */
carom_status crm_find_needed_columns(carom_world *world, uint32_t *needed);

/* Adds the names in each --with to the set, or gives an exit status. */
int crm_parse_with(const crm_words *lists, uint32_t *with);
void crm_put_circle_header(FILE *file, uint32_t with);
/* A whole table by id, also with whichever columns are needed to go on from it. */
carom_status crm_put_circles(FILE *file, carom_scene *scene, uint32_t with);
/* Rows by id, each after the step's number. */
carom_status crm_put_trace(FILE *file, carom_scene *scene, uint32_t with);
/* Those of the last step. */
void crm_put_events(FILE *file, carom_scene *scene);

/* xmin, xmax, ymin, ymax */
extern const char *const CRM_SIDE_NAMES[4];

#endif
