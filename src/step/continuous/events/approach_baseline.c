#define SIMD_BYTES 16
#define APPROACH crm_approach_baseline
#include "step/continuous/events/approach_kernel.h"
