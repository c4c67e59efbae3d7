#define SIMD_BYTES 16
#define ROWS crm_rows_baseline
#include "step/continuous/contacts/rows_kernel.h"
