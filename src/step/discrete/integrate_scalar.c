#define SIMD_BYTES 0
#define INTEGRATE crm_integrate_scalar
#include "step/discrete/integrate_kernel.h"
