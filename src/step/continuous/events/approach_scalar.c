#define SIMD_BYTES 0
#define APPROACH crm_approach_scalar
#include "step/continuous/events/approach_kernel.h"
