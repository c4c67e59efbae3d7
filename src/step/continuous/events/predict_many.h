/* Predictions for many bodies at one moment. */
#ifndef CRM_EVENTS_PREDICT_MANY_H
#define CRM_EVENTS_PREDICT_MANY_H

#include "step/continuous/islands/island.h"

/* For all the flying bodies, as a span begins. */
void crm_predict_flying(crm_island *island);
/* For a piled body of each row that has an impact coming, unless it has the island's mark. */
void crm_predict_closing(crm_island *island);

#endif
