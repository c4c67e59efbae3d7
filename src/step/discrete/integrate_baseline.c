#define SIMD_BYTES 16
#define INTEGRATE crm_integrate_baseline
#include "step/discrete/integrate_kernel.h"
