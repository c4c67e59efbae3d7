/* The Langevin bath: a kick before each step and a kick after it, with drag acting in between.
 *
 * Both are multiples of one Gaussian pair, a function of the seed, the id and the step. Their sizes
 * make a free circle's mean energy kT at the end of every step, and its diffusion Einstein's,
 * whatever the drag times dt. */
#ifndef CRM_DYNAMICS_BATH_H
#define CRM_DYNAMICS_BATH_H

#include "store/state.h"

/* All zeros is a fresh one. */
typedef struct crm_bath {
    CRM_ARRAY(vec) old_v;      /* by rank */
    CRM_ARRAY(float) old_calm; /* by rank */
} crm_bath;

/* False, with nothing changed, if memory runs out. */
bool crm_bath_begin_step(const crm_runtime *runtime, crm_bath *bath, crm_state *state);
/* Takes the first kick back, after a step that failed. */
void crm_bath_undo(const crm_bath *bath, crm_state *state);
/* Call it before the count of steps rises. It needs no memory. */
void crm_bath_end_step(const crm_runtime *runtime, crm_state *state);
void crm_bath_release(const crm_runtime *runtime, crm_bath *bath);

#endif
