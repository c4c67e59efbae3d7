/* The parts of `carom shape`: its reports and its pictures. */
#ifndef CRM_CLI_SHAPE_H
#define CRM_CLI_SHAPE_H

#include <carom/draw.h>
#include <carom/film.h>

enum {
    CRM_RELAX_FRAMES = 48,
    CRM_RELAX_POINTS = 160
};

#define CRM_DEGREES (180 / 3.14159265358979323846)

typedef struct crm_relaxation {
    double volume;
    double areas[CRM_RELAX_FRAMES];
    carom_vec outlines[CRM_RELAX_FRAMES][CRM_RELAX_POINTS];
} crm_relaxation;

/* `relaxation` may be NULL. */
void crm_put_shape_json(const carom_cluster *cluster, const crm_relaxation *relaxation);
void crm_put_shape_text(const carom_cluster *cluster, const crm_relaxation *relaxation);

/* Each begins the drawing afresh. `zoom` scales the whole picture. */
void crm_draw_cluster(carom_drawing *drawing, const carom_cluster *cluster, double zoom);
void crm_draw_relaxation(carom_drawing *drawing, const crm_relaxation *relaxation);
void crm_draw_relaxing(carom_drawing *drawing, const crm_relaxation *relaxation, int frame,
                       double zoom);

/* A soap bubble with this outline, in a drawing with y down. Gives its centre. `lobes` is NULL,
 * or the centres of its left and right ends, for their highlights. */
carom_vec crm_draw_soap(carom_drawing *drawing, const carom_vec *outline, int count,
                        carom_color tint, const carom_vec *lobes);

#endif
