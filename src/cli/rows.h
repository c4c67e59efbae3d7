/* Circles and events as rows of CSV. */
#ifndef CRM_CLI_ROWS_H
#define CRM_CLI_ROWS_H

#include <carom/scene.h>
#include <stdio.h>

#define CRM_CIRCLE_HEADER "id,x,y,r,vx,vy,mass,spin,color"
#define CRM_EVENT_HEADER "time,type,circle,other,fixture,x,y,nx,ny,speed,impulse,r"

/* By id, each after the step's number unless `step` is CAROM_NONE. */
carom_status crm_put_circles(FILE *file, carom_world *world, int64_t step);
/* Those of the last step. */
void crm_put_events(FILE *file, carom_scene *scene);

/* xmin, xmax, ymin, ymax */
extern const char *const CRM_SIDE_NAMES[4];

#endif
