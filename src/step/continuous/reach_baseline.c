#define SIMD_BYTES 16
#define REACH crm_reach_baseline
#include "step/continuous/reach_kernel.h"
