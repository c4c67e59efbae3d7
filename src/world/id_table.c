/* Keeps the id table in proportion to the circles, however many have come and gone. */
#include "world/world.h"

/* In place of a slot, while the id table is compacted: removed, but still named by a cached
 * contact. */
#define IN_CONTACT (CRM_NO_SLOT - 1)
/* So that small worlds are not compacted all the time. */
#define SLACK 256

static void keep_rank(crm_circles *all, size_t rank) {
    if (all->slots.items[rank] == CRM_NO_SLOT) {
        all->slots.items[rank] = IN_CONTACT;
    }
}

/* Cached contacts are in the order of their ranks, so one walk renumbers both. */
static void close_gaps(crm_circles *all, crm_contact_cache *contacts) {
    size_t next_contact = 0;
    uint32_t kept = 0;
    for (size_t rank = 0; rank < all->ids.count; rank++) {
        uint32_t slot = all->slots.items[rank];
        if (slot == CRM_NO_SLOT) {
            continue;
        }
        for (; next_contact < contacts->count && contacts->items[next_contact].rank == rank;
             next_contact++) {
            contacts->items[next_contact].rank = kept;
        }
        if (slot != IN_CONTACT) {
            all->rank[slot] = kept;
        }
        all->ids.items[kept] = all->ids.items[rank];
        all->slots.items[kept++] = slot == IN_CONTACT ? CRM_NO_SLOT : slot;
    }
    all->ids.count = all->slots.count = kept;
}

void crm_world_tidy_id_table(carom_world *world) {
    crm_circles *all = &world->state.circles;
    crm_contact_cache *contacts = &world->state.contacts;
    if (all->ids.count <= 2 * all->count + 3 * contacts->count + SLACK) {
        return;
    }
    for (size_t i = 0; i < contacts->count; i++) {
        crm_cached_contact *contact = &contacts->items[i];
        keep_rank(all, contact->rank);
        if (crm_contact_joins_circles(contact)) {
            keep_rank(all, (size_t)contact->other);
            contact->other = all->ids.items[contact->other];
        }
    }
    close_gaps(all, contacts);
    for (size_t i = 0; i < contacts->count; i++) {
        crm_cached_contact *contact = &contacts->items[i];
        if (crm_contact_joins_circles(contact)) {
            contact->other = (int64_t)crm_circles_seek(all, contact->other);
        }
    }
    world->stepper.edited = true;
}
