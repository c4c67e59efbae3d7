#define SIMD_BYTES 16
#define GLIDE crm_glide_baseline
#include "step/discrete/glide_kernel.h"
