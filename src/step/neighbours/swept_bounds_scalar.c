#define SIMD_BYTES 0
#define SWEPT_BOUNDS crm_swept_bounds_scalar
#include "step/neighbours/swept_bounds_kernel.h"
