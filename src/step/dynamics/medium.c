#include "step/dynamics/medium.h"

#include "step/dynamics/forces.h"

static double either(double own, double otherwise) {
    return isnan(own) ? otherwise : own;
}

double crm_drag_at(const carom_settings *settings, const carom_zone *zone, double r) {
    double drag = zone ? either(zone->drag, settings->drag) : settings->drag;
    double exponent = settings->drag_exponent;
    if (exponent == 0 || drag == 0) {
        return drag;
    }
    if (exponent == 1 || exponent == 2) {
        return drag / (exponent == 1 ? r : r * r);
    }
    return drag * crm_exp(-exponent * crm_log(r));
}

void crm_medium_of(const crm_state *state, const carom_zone *zone, const crm_circle *circle,
                   double ahead, crm_medium *medium) {
    const carom_settings *settings = &state->settings;
    vec pull = zone && !isnan(zone->gravity.x) ? zone->gravity : settings->gravity;
    if (state->attractors.count) {
        vec at = vec_step(circle->at, circle->v, ahead);
        pull = vec_add(pull, crm_attraction(state, at, circle->r));
    }
    medium->pull = vec_step(circle->thrust, pull, circle->gravity_scale);
    medium->drag = crm_drag_at(settings, zone, circle->r);
    medium->wind = zone && !isnan(zone->wind.x) ? zone->wind : settings->wind;
    medium->floor = settings->floor;
    medium->rolls = settings->solid == CAROM_SOLID_SPHERE;
    medium->dt = settings->dt;
    if (zone) {
        medium->floor = (carom_floor){either(zone->floor.g, medium->floor.g),
                                      either(zone->floor.sliding, medium->floor.sliding),
                                      either(zone->floor.rolling, medium->floor.rolling),
                                      either(zone->floor.spinning, medium->floor.spinning)};
    }
}

const carom_zone *crm_zone_of(const crm_state *state, uint32_t slot) {
    const crm_contact_cache *contacts = &state->contacts;
    const carom_zone *zone = NULL;
    if (!(state->fixtures.features.set & CRM_USES_ZONES)) {
        return NULL;
    }
    uint32_t rank = state->circles.rank[slot];
    for (size_t i = crm_contacts_seek(contacts, 0, rank);
         i < contacts->count && contacts->items[i].rank == rank; i++) {
        const crm_fixture *sensor =
            contacts->items[i].type == CRM_CONTACT_SENSED
                ? crm_fixtures_find(&state->fixtures, contacts->items[i].other)
                : NULL;
        if (sensor && sensor->def.zone && sensor->def.enabled &&
            crm_fixture_affects(sensor, state->circles.extras[slot].kind)) {
            zone = sensor->def.zone;
        }
    }
    return zone;
}
