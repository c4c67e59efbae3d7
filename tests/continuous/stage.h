/* Short ways to set up and watch a world in tests. Each checks that its calls succeed. */
#ifndef TESTS_CONTINUOUS_STAGE_H
#define TESTS_CONTINUOUS_STAGE_H

#include "support/parts.h"

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

/* Gravity g towards -y, and with a width above 0, walls round the box from the origin. */
carom_settings boxed(double width, double height, double g);
/* On one thread, with material 0 set. */
carom_world *stage(carom_settings settings, double restitution, double friction);
carom_material plain_material(double restitution, double friction);

carom_id add_ball(carom_world *world, double x, double y, double r, double vx, double vy);
carom_id add_weight(carom_world *world, double x, double y, double r, double vx, double mass);
carom_fixture arc(double x, double y, double r, double from_degrees, double to_degrees);

double speed(carom_world *world, carom_id id);
double energy(carom_world *world);
/* As a share of the smaller radius. */
double worst_overlap(carom_world *world);
double top_speed(carom_world *world);

/* Balls of radius 0.5 in rows, a little out of line, above the floor of a box this wide. */
void add_rows(carom_world *world, int count, double width, uint64_t *seed);

#endif
