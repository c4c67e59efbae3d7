/* A planar cluster of three or more cells, and the changes to which cell neighbours which.
 *
 * Each vertex has three spokes, 3v to 3v + 2, in order from +x towards +y. A film is two spokes,
 * one from each end. No two cells share two films, so each has at least three sides. */
#ifndef CRM_FILM_FOAM_H
#define CRM_FILM_FOAM_H

#include "film/arc.h"
#include "film/figure.h"

enum {
    CRM_OUTSIDE = CAROM_MAX_PLANAR_CELLS, /* in place of a cell */
    CRM_MAX_VERTICES = 2 * (CAROM_MAX_PLANAR_CELLS - 1),
    CRM_MAX_SPOKES = 3 * CRM_MAX_VERTICES
};

typedef struct crm_spoke {
    int twin;
    int cell; /* on its left */
    double sag;
} crm_spoke;

typedef struct crm_foam {
    int vertex_count;
    double length; /* of all the films, when it last settled */
    vec at[CRM_MAX_VERTICES];
    crm_spoke spokes[CRM_MAX_SPOKES];
    double pressure[CRM_OUTSIDE + 1];
} crm_foam;

/* The next spoke round the same vertex. */
static inline int spoke_after(int spoke) {
    return spoke % 3 == 2 ? spoke - 2 : spoke + 1;
}

static inline int spoke_before(int spoke) {
    return spoke % 3 == 0 ? spoke + 2 : spoke - 1;
}

static inline int spoke_neighbour(const crm_foam *foam, int spoke) {
    return foam->spokes[foam->spokes[spoke].twin].cell;
}

static inline vec spoke_chord(const crm_foam *foam, int spoke) {
    return vec_sub(foam->at[foam->spokes[spoke].twin / 3], foam->at[spoke / 3]);
}

/* Three like cells, each of area about 1. */
void crm_foam_start(crm_foam *foam, const int cells[3]);
/* Fills CRM_OUTSIDE + 1 areas; that of a cell that is not there is 0. */
void crm_foam_areas(const crm_foam *foam, double *areas);

/* Those that return false would break the rule above, and change nothing. */

/* Parts the two cells that a film lies between, and gives those at its ends a film of `length`. */
bool crm_foam_flip(crm_foam *foam, int spoke, double length);
/* Breaks a film, so that the cell on its left becomes part of the one on its right. */
bool crm_foam_burst(crm_foam *foam, int spoke);
/* Opens a vertex into a new cell, of at most about `area`. */
void crm_foam_insert(crm_foam *foam, int vertex, int cell, double area);
void crm_foam_swap(crm_foam *foam, int cell, int other);

/* False if it is folded at a vertex, or a cell winds round other than once. */
bool crm_foam_is_unfolded(const crm_foam *foam);
bool crm_foam_crosses_itself(const crm_foam *foam);

/* Centres it on the origin and stands its middle film upright, so that any symmetry shows. */
void crm_foam_level(crm_foam *foam);
void crm_foam_describe(const crm_foam *foam, int cell_count, crm_figure *figure);

#endif
