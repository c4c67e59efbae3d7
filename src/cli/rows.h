/* Circles and events as rows of CSV. */
#ifndef CRM_CLI_ROWS_H
#define CRM_CLI_ROWS_H

#include <carom/scene.h>
#include <stdio.h>

#define CRM_CIRCLE_HEADER "id,x,y,r,vx,vy,mass,spin,color"
#define CRM_EVENT_HEADER "time,type,circle,other,fixture,x,y,nx,ny,speed,impulse,r"

/* A whole table by id, with whichever further columns are needed to read it back unchanged. */
carom_status crm_put_circles(FILE *file, carom_scene *scene);
/* The usual columns by id, after the step's number. */
carom_status crm_put_trace(FILE *file, carom_scene *scene);
/* Those of the last step. */
void crm_put_events(FILE *file, carom_scene *scene);

/* xmin, xmax, ymin, ymax */
extern const char *const CRM_SIDE_NAMES[4];

#endif
