#ifndef TESTS_FILM_SOLVED_H
#define TESTS_FILM_SOLVED_H

#include <carom/film.h>

#include "base/maths.h"
#include "support/check.h"

/* The group's fixtures make and destroy it. */
extern carom_shaper *shaper;
int make_shaper(void **state);
int destroy_shaper(void **state);

carom_shape_def def_of(const double *volumes, int count, int planar);

/* Solves, and checks the laws that every equilibrium obeys. */
carom_cluster solved(const carom_shape_def *def);

#endif
