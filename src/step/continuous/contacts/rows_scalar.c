#define SIMD_BYTES 0
#define ROWS crm_rows_scalar
#include "step/continuous/contacts/rows_kernel.h"
