#include "index/kernels.h"

#define SIMD_BYTES 16
#include "index/grid_kernels.h"
#include "index/place_kernels.h"
#include "index/scan_kernels.h"
#include "index/tree_kernels.h"

const crm_index_kernels crm_index_baseline = CRM_INDEX_KERNELS;
