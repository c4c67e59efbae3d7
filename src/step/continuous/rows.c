#include "step/continuous/rows.h"

#include "base/maths.h"
#include "step/continuous/handover.h"

/* Each contact is a spring with a period of four substeps and a damping ratio of 10, stepped
 * implicitly. These are the share of an overlap that it aims to undo in a substep, and the share
 * of a rigid contact's impulse that it gives. */
#define SPRING_TURN (CRM_PI / 2)
#define SPRING_RATE (SPRING_TURN / (20 + SPRING_TURN))
#define SPRING_MASS (1 - 1 / (1 + SPRING_TURN * (20 + SPRING_TURN)))
/* In radii: a spring that is squeezed further pushes no faster. */
#define MOST_SQUEEZE 0.25

#define LANES 1
#define KERNEL(name) name##_scalar
#define TARGET
#include "step/continuous/sweep_kernel.h"

#define LANES 2
#define KERNEL(name) name##_baseline
#define TARGET
#include "step/continuous/sweep_kernel.h"

#ifdef __x86_64__
#define LANES 4
#define KERNEL(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#include "step/continuous/sweep_kernel.h"
#endif

crm_sweeper *crm_sweeper_for(const crm_runtime *runtime) {
    return CRM_KERNEL_FOR(runtime, sweep);
}
