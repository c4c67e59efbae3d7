#define SIMD_BYTES 0
#define GLIDE crm_glide_scalar
#include "step/discrete/glide_kernel.h"
