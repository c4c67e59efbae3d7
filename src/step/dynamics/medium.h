/* All that acts on a circle between impacts: the world's settings, or those of its zone. */
#ifndef CRM_DYNAMICS_MEDIUM_H
#define CRM_DYNAMICS_MEDIUM_H

#include "store/state.h"

/* With any of these, circles no longer share one medium. */
#define CRM_USES_MEDIUM                                                                            \
    (CRM_USES_ZONES | CRM_USES_FLOOR | CRM_USES_WIND | CRM_USES_DRAG_EXPONENT | CRM_USES_THRUST)

typedef struct crm_medium {
    vec pull;    /* gravity and attractors, times the circle's gravity scale, and its thrust */
    double drag; /* at the circle's radius */
    vec wind;
    carom_floor floor; /* g is 0 where there is none */
    bool rolls;        /* circles are spheres */
    double dt;
} crm_medium;

/* `zone` may be NULL. Attractors pull from where the circle will be after `ahead`. */
void crm_medium_of(const crm_state *state, const carom_zone *zone, const crm_circle *circle,
                   double ahead, crm_medium *medium);
double crm_drag_at(const carom_settings *settings, const carom_zone *zone, double r);
/* The zone that a circle is in by its cached contacts, as of the last step's end, or NULL. */
const carom_zone *crm_zone_of(const crm_state *state, uint32_t slot);

#endif
