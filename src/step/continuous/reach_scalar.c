#define SIMD_BYTES 0
#define REACH crm_reach_scalar
#include "step/continuous/reach_kernel.h"
