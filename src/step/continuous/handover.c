#include "step/continuous/handover.h"

/* Whether a speed carries a circle over this many radii against the closing acceleration. */
static bool clears(const crm_approach *approach, double speed, double hop) {
    return speed * speed > 2 * greater(approach->closing, 0) * approach->r * hop;
}

bool crm_approach_is_blow(const crm_approach *approach, double least_hop) {
    return clears(approach, approach->speed, least_hop) && approach->speed > approach->gained;
}

bool crm_approach_is_spent(const crm_approach *approach) {
    return approach->rattles * (1 - approach->elasticity) > CRM_LOSSES_TO_BLOCK;
}

bool crm_approach_rests(const crm_approach *approach) {
    double rebound = approach->elasticity * approach->speed + approach->kick;
    bool lossy = approach->elasticity < 1;
    return !clears(approach, rebound, lossy ? CRM_LEAST_HOP : CRM_LEAST_ELASTIC_HOP) ||
           rebound < approach->gained || approach->jams > CRM_JAMS_TO_REST ||
           (lossy && rebound < approach->guard && approach->rattles > CRM_RATTLES_TO_REST) ||
           (approach->against_mover && approach->rattles > CRM_RATTLES_TO_SQUEEZE);
}

uint32_t crm_substeps(const crm_load *load) {
    /* At 100 substeps a radius, a pile 100 deep sags by about 1% of a radius at each contact. */
    double shallowness = sqrt(lesser(load->total_ratio / 36, 1));
    double unevenness = sqrt(greater(load->mass_ratio / 30, 1));
    double wanted = ceil(100 * load->radii_per_step * shallowness * unevenness);
    double affordable = clamp(16384 / (double)load->circles, 64, 256);
    return (uint32_t)clamp(wanted, 2, affordable);
}
