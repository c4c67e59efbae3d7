/* A result: the arrays behind a carom_cluster. */
#ifndef CRM_FILM_FIGURE_H
#define CRM_FILM_FIGURE_H

#include <carom/film.h>
#include <stdbool.h>

typedef struct crm_figure {
    int cell_count, film_count, junction_count;
    carom_film_cell cells[CAROM_MAX_PLANAR_CELLS];
    carom_film films[3 * CAROM_MAX_PLANAR_CELLS];
    carom_junction junctions[2 * CAROM_MAX_PLANAR_CELLS];
} crm_figure;

/* Adds the junction of three films, given in order from +x towards +y. `leaves` tells those that
 * have their `from` there. */
void crm_figure_join(crm_figure *figure, const int films[3], const bool leaves[3]);

/* Multiplies all lengths by `scale`, works out the radii, and describes the figure. */
carom_cluster crm_figure_finish(crm_figure *figure, bool planar, double scale);

#endif
