/* The functions that libm rounds differently from one platform to the next, from +, *, / alone. */
#ifndef CRM_BASE_MATHS_H
#define CRM_BASE_MATHS_H

#include "base/vec.h"

#define CRM_PI 3.14159265358979323846

double crm_cbrt(double x);
double crm_exp(double x);
/* The natural logarithm, of a number above 0. */
double crm_log(double x);
/* The cosine and the sine. */
vec crm_turn(double angle);

#endif
