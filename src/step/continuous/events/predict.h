/* Finds each body's next event, and queues it. */
#ifndef CRM_EVENTS_PREDICT_H
#define CRM_EVENTS_PREDICT_H

#include "step/continuous/islands/island.h"

/* Leaves out the neighbours below `least`, for when they have just predicted for themselves. */
void crm_predict(crm_island *island, uint32_t body, uint32_t least);
/* Predicts anew for the bodies near each flipper that has been pushed. */
void crm_predict_jolted(crm_island *island);

/* Each impact of growing circles adds energy, so once they have used up their work, none bounces.
 */
static inline bool crm_has_jammed(const crm_island *island) {
    return island->stalls_left < 0 && island->context->grows;
}

/* Whether a body's impacts have collapsed in this substep. Its contacts then have no more, and are
 * left to the solver. */
static inline bool crm_has_collapsed(const crm_island *island, const crm_body *own) {
    return (own->losses >= CRM_COLLAPSE && own->last_impact >= island->solver.start) ||
           crm_has_jammed(island);
}

/* Unless the body has the island's mark, which it then gets. */
static inline void crm_predict_once(crm_island *island, uint32_t body) {
    crm_body *own = &island->bodies.items[body];
    if (own->mark != island->mark) {
        own->mark = island->mark;
        crm_predict(island, body, 0);
    }
}

#endif
