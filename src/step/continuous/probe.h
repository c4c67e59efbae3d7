/* When a circle in flight next hits a part, or enters or leaves a whole fixture: through all the
 * legs of the fixture's motion and all its images across wrapped sides. */
#ifndef CRM_CONTINUOUS_PROBE_H
#define CRM_CONTINUOUS_PROBE_H

#include "geometry/impact.h"
#include "step/motion.h"

typedef enum crm_probe_goal {
    CRM_PROBE_HIT,
    CRM_PROBE_ENTER,
    CRM_PROBE_EXIT
} crm_probe_goal;

typedef struct crm_probe {
    const crm_state *state;
    const crm_part *part;
    const crm_course *course; /* from the flight's start; NULL if the fixture has no motion */
    crm_probe_goal goal;
    crm_flight flight;
    double r;
    double horizon;
} crm_probe;

crm_impact crm_probe_search(const crm_probe *probe);

#endif
