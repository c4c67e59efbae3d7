#define SIMD_BYTES 16
#define BODIES crm_bodies_baseline
#include "step/continuous/contacts/bodies_kernel.h"
