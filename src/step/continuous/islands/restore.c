/* From the state's cached contacts into an island. */
#include "step/continuous/contacts/regimes.h"
#include "step/continuous/islands/build.h"
#include "step/continuous/islands/media.h"
#include "step/continuous/islands/movers.h"
#include "step/continuous/islands/skins.h"

/* A contact holds if the body is still by the part, and has not been sent away from it. */
static void restore_contact(crm_island *island, uint32_t body, const crm_cached_contact *contact,
                            const crm_part *part) {
    crm_body *own = &island->bodies.items[body];
    crm_near_part *near = crm_skin_add_part(island, body, part);
    if (!near) {
        return;
    }
    const crm_flight *flight = &island->trajectories.items[body].flight;
    double r = crm_radius(island, body);
    crm_touch touch = crm_measure(island, part, crm_present_leg(island, near), flight->at, r).touch;
    double parting = greater(vec_dot(touch.normal, vec_sub(flight->v, touch.surface)), 0);
    double weight = crm_characteristic_square(crm_weight(island, body), r, island->context->dt);
    if (touch.gap > CRM_CONTACT_GAP * r ||
        parting * parting > 2 * CRM_LEAST_HOP * (weight + contact->force / own->mass * r)) {
        return;
    }
    near->touching = true;
    double dt = island->context->dt;
    if (fabs(contact->force) + fabs(contact->friction) + fabs(contact->torque) / r <
        CRM_MOST_FORCE * own->mass * r / (dt * dt)) {
        near->normal = greater(contact->force, 0) / own->mass;
        near->tangent = contact->friction / own->mass;
        near->rolling = contact->torque / (own->mass * r);
    }
    near->offset = contact->offset > 0 || touch.gap < -CRM_SLOP * r ? greater(-touch.gap, 0) : 0;
    own->support = vec_is_zero(own->held) ? touch.normal : (vec){0, 0};
    own->held = vec_add(own->held, vec_turn((vec){near->normal, near->tangent}, touch.normal));
    own->held_rim += (near->rolling - near->tangent) * island->context->per_inertia;
    crm_support_body(island, body, CRM_SLIDING);
}

static void restore_sensing(crm_island *island, uint32_t body, const crm_cached_contact *contact) {
    const crm_neighbour *entries = crm_neighbours_of(island, body);
    for (uint32_t i = 0; i < island->bodies.items[body].neighbours.count; i++) {
        if (island->ranks.items[entries[i].other] == contact->other) {
            island->pairs.items[entries[i].pair].sensed =
                crm_overlap_stands(island->context->state, contact);
        }
    }
}

static void restore_fixture_contact(crm_island *island, uint32_t body,
                                    const crm_cached_contact *contact) {
    crm_body *own = &island->bodies.items[body];
    const crm_fixture *fixture = crm_contact_fixture(island->context->state, contact, own->kind);
    if (!fixture) {
        return;
    }
    if (contact->type == CRM_CONTACT_PIECE) {
        restore_contact(island, body, contact, &fixture->parts[contact->piece]);
        return;
    }
    crm_near_part *near = crm_skin_add_part(island, body, fixture->parts);
    if (near) {
        near->sensed = contact->type == CRM_CONTACT_SENSED;
        near->passing = contact->type == CRM_CONTACT_PASSING;
        own->passing += near->passing;
    }
}

void crm_restore_other_contacts(crm_island *island, uint32_t body) {
    const crm_contact_cache *contacts = &island->context->state->contacts;
    const crm_body *own = &island->bodies.items[body];
    for (uint32_t place = crm_first_contact(island->broad, own->slot);
         place < contacts->count && contacts->items[place].rank == own->rank; place++) {
        if (contacts->items[place].type == CRM_CONTACT_OVERLAP) {
            restore_sensing(island, body, &contacts->items[place]);
        } else if (contacts->items[place].type != CRM_CONTACT_CIRCLE) {
            restore_fixture_contact(island, body, &contacts->items[place]);
        }
    }
}

static void match_pairs(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const crm_cached_contact *contacts = island->context->state->contacts.items;
    const size_t count = island->context->state->contacts.count;
    const uint32_t *ranks = island->ranks.items, *firsts = island->found.items;
    const uint32_t spare = (uint32_t)island->bodies.count;
    const bool fetches = spare >= CRM_ZONED_ISLAND;
    crm_body_pair *pairs = island->pairs.items;
    uint8_t *marks = island->marks.items;
    uint32_t place = 0, last = CRM_NOBODY;
    for (size_t i = from; i < to; i++) {
        if (fetches && i + CRM_PREFETCH < to) {
            uint32_t soon = firsts[pairs[i + CRM_PREFETCH].a];
            __builtin_prefetch(contacts + soon);
            __builtin_prefetch(contacts + soon + 1);
        }
        const uint32_t a = pairs[i].a, b = pairs[i].b, rank = ranks[a], other = ranks[b],
                       first = firsts[a];
        place = a == last ? place : first;
        last = a;
        bool found = false;
        for (; place < count; place++) {
            bool own =
                (contacts[place].rank == rank) & (contacts[place].type == CRM_CONTACT_CIRCLE);
            found = own & (contacts[place].other == other);
            if (!(own & (contacts[place].other < other))) {
                break;
            }
        }
        /* With no branch, which would be a coin toss. */
        uint32_t missing = (uint32_t)found - 1;
        pairs[i].row = place | missing;
        place += found;
        __atomic_store_n(&marks[a ^ ((a ^ spare) & missing)], CRM_ON_CIRCLE, __ATOMIC_RELAXED);
        __atomic_store_n(&marks[b ^ ((b ^ spare) & missing)], CRM_ON_CIRCLE, __ATOMIC_RELAXED);
    }
}

void crm_restore_circle_contacts(crm_island *island, const uint64_t *members) {
    const uint8_t *flags = island->broad->flags.items;
    const uint32_t *first_contact = island->broad->first_contact.items;
    uint32_t *firsts = island->found.items;
    for (size_t body = 0, count = island->bodies.count; body < count; body++) {
        uint32_t slot = (uint32_t)members[body];
        /* A circle that owns none starts at another's, and stops there. */
        firsts[body] = first_contact[slot] & -(uint32_t)((flags[slot] & CRM_OWNS_CONTACTS) != 0);
    }
    crm_island_for(island, match_pairs, NULL, island->pairs.count, CRM_CIRCLES_A_THREAD);
}
