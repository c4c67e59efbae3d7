#include "step/continuous/contacts/hinges.h"

#include "step/continuous/contacts/floats.h"
#include "step/continuous/islands/movers.h"

enum {
    BISECTIONS = 48
};

/* How the body would move at the substep's end if all its other contacts did as they last did. */
static crm_hinge_contact contact_of(crm_island *island, uint32_t body, const crm_near_part *near) {
    const crm_body *own = &island->bodies.items[body];
    const crm_trajectory *trajectory = crm_trajectory_of(island, body);
    double h = island->now - (own->regime == CRM_PILED ? island->solver.start : trajectory->since);
    double k = island->context->per_inertia;
    crm_geometry found = crm_measure(island, near->part, crm_mover_arrival(island, near->mover),
                                     crm_flight_now(island, body).at, crm_radius(island, body));
    vec normal = found.touch.normal;
    vec a = vec_sub(vec_add(crm_free_acceleration(island, body), crm_last_contacts(island, body)),
                    vec_turn((vec){near->normal, near->tangent}, near->touch.normal));
    vec v = vec_step(trajectory->flight.v, a, h);
    double rim = own->rim + (own->held_rim + k * near->tangent) * h;
    return (crm_hinge_contact){
        .mass = own->mass,
        .friction = crm_material_of(island, own, near->part)->friction,
        .lever = {vec_cross(found.arm, normal), vec_dot(found.arm, normal)},
        .speed = {vec_dot(normal, v), vec_cross(normal, v) - rim - found.belt}};
}

/* The angular impulse that the bodies take from a hinge that ends with this spin. */
static double angular_impulse(const crm_island *island, double spin) {
    double sum = 0;
    for (size_t i = 0; i < island->solver.on_hinge.count; i++) {
        const crm_hinge_contact *contact = &island->solver.on_hinge.items[i];
        double normal = greater(contact->lever[0] * spin - contact->speed[0], 0);
        double tangent = clamp((contact->lever[1] * spin - contact->speed[1]) /
                                   (1 + island->context->per_inertia),
                               -contact->friction * normal, contact->friction * normal);
        sum += contact->mass * (contact->lever[0] * normal + contact->lever[1] * tangent);
    }
    return sum;
}

static void list_contacts(crm_island *island, uint32_t mover) {
    crm_solver *solver = &island->solver;
    solver->on_hinge.count = 0;
    for (size_t i = 0; i < solver->by_fixtures.count; i++) {
        uint32_t body = solver->by_fixtures.items[i];
        const crm_near_part *parts = crm_parts_of(island, body);
        for (uint32_t k = 0; k < island->bodies.items[body].parts.count; k++) {
            if (parts[k].mover == mover && parts[k].touching) {
                CRM_KEEP(island, solver->on_hinge, contact_of(island, body, &parts[k]));
            }
        }
    }
}

void crm_turn_hinges(crm_island *island) {
    for (uint32_t mover = 0; mover < island->movers.count; mover++) {
        const carom_motion *motion = &island->movers.items[mover].fixture->motion;
        if (motion->type != CAROM_MOTION_HINGE) {
            continue;
        }
        list_contacts(island, mover);
        double first = crm_mover_present(island, mover)->leg.spin;
        double most = -angular_impulse(island, first) / motion->inertia;
        double low = 0, high = 1; /* shares of `most` */
        for (int i = 0; most != 0 && i < BISECTIONS; i++) {
            double middle = 0.5 * (low + high);
            double asked = -angular_impulse(island, first + middle * most) / motion->inertia;
            *(asked / most > middle ? &low : &high) = middle;
        }
        if (most != 0) {
            crm_mover_set_spin(island, mover, first + high * most);
        }
    }
}
