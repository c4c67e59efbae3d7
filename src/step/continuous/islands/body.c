#include "step/continuous/contacts/floats.h"

void crm_body_circle(crm_island *island, uint32_t body, crm_circle *circle) {
    const crm_body *own = &island->bodies.items[body];
    if (own->reborn == CRM_NOBODY) {
        crm_circles_read(&island->context->state->circles, own->slot, circle);
    } else {
        *circle = island->reborn.items[own->reborn];
    }
    crm_flight flight = crm_flight_now(island, body);
    double r = island->context->has_media ? island->media.items[body].r : circle->r;
    circle->at = flight.at;
    circle->v = flight.v;
    circle->spin = own->rim == circle->spin * r ? circle->spin : own->rim / r;
    circle->angle += own->angle;
    circle->image = crm_add_turns(circle->image, own->image);
    if (island->context->has_media) {
        circle->roll = island->media.items[body].roll;
    }
    if (crm_growth(island, body) != 0) {
        r = crm_radius(island, body);
        circle->mass =
            crm_resized_mass(island->context->state->settings.solid, circle->mass, circle->r, r);
        circle->r = r;
    }
}
