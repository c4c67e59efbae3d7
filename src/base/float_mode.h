/* The engine computes with subnormal numbers, rounds to nearest and traps nothing, whatever mode
 * the caller's thread is in. A program linked with -ffast-math, for one, flushes them to zero. */
#ifndef CRM_BASE_FLOAT_MODE_H
#define CRM_BASE_FLOAT_MODE_H

#include <stdint.h>

/* The processor's control register, without the flags that record exceptions. */
typedef uint64_t crm_float_mode;

/* Returns the mode that the thread had, for crm_float_mode_restore. */
crm_float_mode crm_float_mode_standard(void);
void crm_float_mode_restore(crm_float_mode mode);

#endif
