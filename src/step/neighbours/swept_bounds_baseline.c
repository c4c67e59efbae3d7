#define SIMD_BYTES 16
#define SWEPT_BOUNDS crm_swept_bounds_baseline
#include "step/neighbours/swept_bounds_kernel.h"
