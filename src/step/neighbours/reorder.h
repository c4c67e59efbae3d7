/* Puts circles that are near each other into slots that are near each other. */
#ifndef CRM_STEP_REORDER_H
#define CRM_STEP_REORDER_H

#include "store/circles.h"

/* It borrows 20 bytes a circle in `scratch`, which it grows if need be and leaves holding
 * nothing of use. False if memory runs out, with the slots as they were. */
bool crm_reorder(const crm_runtime *runtime, crm_circles *all, crm_bytes *scratch);

#endif
