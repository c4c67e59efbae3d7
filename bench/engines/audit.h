/* Measures overlaps and escapes from the balls' centres alone, and so alike for every engine. */
#ifndef BENCH_ENGINES_AUDIT_H
#define BENCH_ENGINES_AUDIT_H

#include "layout.h"

typedef struct auditor auditor;

auditor *auditor_create(const layout *input);
/* Accepts NULL. */
void auditor_destroy(auditor *checker);
/* Adds the state at one moment to the findings. */
void auditor_sample(auditor *checker, const balls *now, double time, audit *findings);

#endif
