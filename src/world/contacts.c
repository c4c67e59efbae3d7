#include "world/contacts.h"

#include "world/query.h"

static carom_found touched_by(const crm_state *state, const crm_cached_contact *contact, vec at) {
    if (contact->type == CRM_CONTACT_CIRCLE) {
        return crm_found_circle(state, state->circles.slots.items[contact->other], at);
    }
    const crm_fixture *fixture = crm_fixtures_find(&state->fixtures, contact->other);
    const crm_part *part = &fixture->parts[contact->piece];
    vec image = crm_part_image(part, at, crm_period(&state->settings));
    return crm_found_fixture(state, fixture, image, crm_part_nearest(part, image));
}

carom_status carom_world_query_contacts(carom_world *world, const carom_contact **contacts,
                                        int64_t *count) {
    if (!world || !contacts || !count) {
        return crm_refuse(world, "contacts or count is NULL");
    }
    const crm_state *state = &world->state;
    const crm_circles *all = &state->circles;
    if (!CRM_RESERVE(&world->runtime, world->search.contacts, state->contacts.count) ||
        !CRM_RESERVE(&world->runtime, world->search.forces, state->contacts.count)) {
        return crm_no_memory(world);
    }
    *count = 0;
    for (size_t i = 0; i < state->contacts.count; i++) {
        const crm_cached_contact *contact = &state->contacts.items[i];
        if (!crm_is_resting_contact(state, contact)) {
            continue;
        }
        uint32_t slot = all->slots.items[contact->rank];
        carom_found found = touched_by(state, contact, all->at[slot]);
        /* A circle that has since been moved off a rail has no nearest point on it. */
        if (isfinite(found.distance)) {
            world->search.forces.items[*count] = vec_step(
                vec_scale(found.normal, contact->force), vec_left(found.normal), contact->friction);
            world->search.contacts.items[(*count)++] =
                (carom_contact){.circle = crm_circles_id(all, slot),
                                .other = found.circle,
                                .fixture = found.fixture,
                                .side = found.side,
                                .at = found.at,
                                .normal = found.normal,
                                .gap = found.distance - all->r[slot],
                                .force = contact->force};
        }
    }
    *contacts = world->search.contacts.items;
    return CAROM_OK;
}

carom_status carom_world_query_contact_forces(carom_world *world, const carom_vec **forces,
                                              int64_t *count) {
    if (!forces || !count) {
        return crm_refuse(world, "forces or count is NULL");
    }
    const carom_contact *contacts = NULL;
    carom_status status = carom_world_query_contacts(world, &contacts, count);
    if (status == CAROM_OK) {
        *forces = world->search.forces.items;
    }
    return status;
}
