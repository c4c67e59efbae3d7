#include "film/figure.h"

#include "base/maths.h"
#include "base/vec.h"

/* A turn of less than this is within the optimiser's tolerance of none. */
static const double FLAT = 2e-5;

void crm_figure_join(crm_figure *figure, const int films[3], const bool leaves[3]) {
    carom_junction *junction = &figure->junctions[figure->junction_count++];
    double outward[3];
    for (int i = 0; i < 3; i++) {
        const carom_film *film = &figure->films[films[i]];
        junction->at = leaves[i] ? film->from : film->to;
        junction->films[i] = films[i];
        junction->cells[i] = leaves[i] ? film->left : film->right;
        outward[i] = leaves[i] ? film->heading : film->heading + film->turn + CRM_PI;
    }
    for (int i = 0; i < 3; i++) {
        junction->angles[i] =
            CRM_PI + remainder(outward[(i + 1) % 3] - outward[i] - CRM_PI, 2 * CRM_PI);
    }
}

static void finish_film(carom_film *film, double scale, double area_scale) {
    film->from = vec_scale(film->from, scale);
    film->to = vec_scale(film->to, scale);
    film->length *= scale;
    film->area *= area_scale;
    if (fabs(film->turn) < FLAT) {
        film->heading += film->turn / 2;
        film->turn = 0;
    }
    film->radius = film->turn == 0 ? INFINITY : film->length / fabs(film->turn);
}

carom_cluster crm_figure_finish(crm_figure *figure, bool planar, double scale) {
    carom_cluster cluster = {.size = sizeof cluster,
                             .planar = planar,
                             .cell_count = figure->cell_count,
                             .film_count = figure->film_count,
                             .junction_count = figure->junction_count,
                             .cells = figure->cells,
                             .films = figure->films,
                             .junctions = figure->junctions};
    double area_scale = planar ? scale : scale * scale;
    for (int i = 0; i < figure->cell_count; i++) {
        figure->cells[i].volume *= area_scale * scale;
        figure->cells[i].pressure /= scale;
    }
    for (int i = 0; i < figure->film_count; i++) {
        finish_film(&figure->films[i], scale, area_scale);
        cluster.area += figure->films[i].area;
    }
    for (int i = 0; i < figure->junction_count; i++) {
        figure->junctions[i].at = vec_scale(figure->junctions[i].at, scale);
    }
    return cluster;
}

carom_status carom_film_point(const carom_film *film, double share, carom_vec *point) {
    if (!film || !point || !isfinite(share)) {
        return CAROM_ERROR_ARGUMENT;
    }
    double half = film->turn * share / 2, towards = film->heading + half;
    double chord = film->length * share * (half == 0 ? 1 : sin(half) / half);
    *point = vec_step(film->from, (vec){cos(towards), sin(towards)}, chord);
    return CAROM_OK;
}
