/* Cached contacts are saved by id and kept by rank. They may name removed circles, which the id
 * table must then list again, so the section is read twice. */
#include "world/snapshot/read.h"

#include <stdlib.h>

/* Radii, with the overlap that there is. No spring sinks further in a resting pile. */
#define MOST_PRELOAD 0.04

typedef CRM_ARRAY(carom_id) id_list;

static bool is_sound(const crm_state *state, const crm_contact_record *record) {
    const crm_cached_contact *contact = &record->contact;
    carom_id circles = state->circles.next_id;
    carom_id least = contact->type == CRM_CONTACT_SENSED ? 0 : CRM_WALL_ID(CAROM_SIDE_XMIN);
    bool named =
        crm_contact_joins_circles(contact)
            ? contact->other > record->circle && contact->other < circles && contact->piece == 0
            : contact->other >= least && contact->other != CAROM_NONE &&
                  contact->other < state->fixtures.next_id;
    /* These five cover every member of the union. */
    bool finite = isfinite(contact->force) && isfinite(contact->friction) &&
                  isfinite(contact->torque) && isfinite(contact->gap) && isfinite(contact->offset);
    return record->circle >= 0 && record->circle < circles &&
           contact->type <= CRM_CONTACT_OVERLAP && named && finite;
}

/* A cached contact that senses holds its circle's place and size. In version 1 they may be a little
 * stale. */
static bool agrees_with_circle(const crm_circles *all, const crm_contact_record *record) {
    uint32_t slot = crm_circles_find(all, record->circle);
    const crm_cached_contact *contact = &record->contact;
    return !crm_contact_senses(contact) || slot == CRM_NO_SLOT ||
           (vec_is_zero(vec_sub(contact->sensed.at, all->at[slot])) &&
            contact->sensed.r == all->r[slot]);
}

static bool note_if_removed(carom_world *world, carom_id id, id_list *removed) {
    return crm_circles_find(&world->state.circles, id) != CRM_NO_SLOT ||
           CRM_PUSH(&world->runtime, *removed, id);
}

static carom_status list_removed(crm_stream stream, carom_world *world, id_list *removed) {
    while (crm_has_more(&stream)) {
        crm_contact_record record = {0};
        crm_pass_contact(&stream, &record);
        if (stream.broken || !is_sound(&world->state, &record) ||
            (stream.version > 1 && !agrees_with_circle(&world->state.circles, &record))) {
            return CAROM_ERROR_FORMAT;
        }
        if (record.contact.type == CRM_CONTACT_CARRIED) {
            continue;
        }
        if (!note_if_removed(world, record.circle, removed) ||
            (crm_contact_joins_circles(&record.contact) &&
             !note_if_removed(world, record.contact.other, removed))) {
            return CAROM_ERROR_MEMORY;
        }
    }
    return CAROM_OK;
}

static int compare_ids(const void *a, const void *b) {
    return (*(const carom_id *)a > *(const carom_id *)b) -
           (*(const carom_id *)a < *(const carom_id *)b);
}

static void sort_without_repeats(id_list *ids) {
    qsort(ids->items, ids->count, sizeof *ids->items, compare_ids);
    size_t kept = 1;
    for (size_t i = 1; i < ids->count; i++) {
        ids->items[kept] = ids->items[i];
        kept += ids->items[i] != ids->items[kept - 1];
    }
    ids->count = kept;
}

/* Merges from the back. So far, each circle's rank is its slot. */
static bool list_again(const crm_runtime *runtime, crm_circles *all, id_list *removed) {
    sort_without_repeats(removed);
    size_t live = all->count;
    size_t ranks = live + removed->count;
    if (!CRM_RESIZE(runtime, all->ids, ranks) || !CRM_RESIZE(runtime, all->slots, ranks)) {
        return false;
    }
    for (size_t gone = removed->count; gone > 0;) {
        size_t rank = live + gone - 1;
        if (live > 0 && all->ids.items[live - 1] > removed->items[gone - 1]) {
            all->ids.items[rank] = all->ids.items[--live];
            all->slots.items[rank] = (uint32_t)live;
            all->rank[live] = (uint32_t)rank;
        } else {
            all->ids.items[rank] = removed->items[--gone];
            all->slots.items[rank] = CRM_NO_SLOT;
        }
    }
    return true;
}

/* The piles of version 1 rest on stiffer springs, and would sink on today's. So each contact gets
 * as much preload as it could need, which the solver cuts down to what it does need. */
static void preload(const crm_circles *all, crm_cached_contact *contact) {
    if (contact->type != CRM_CONTACT_CIRCLE || contact->offset > 0) {
        return;
    }
    uint32_t a = all->slots.items[contact->rank], b = all->slots.items[contact->other];
    if (a != CRM_NO_SLOT && b != CRM_NO_SLOT) {
        contact->offset =
            lesser(-MOST_PRELOAD * lesser(all->r[a], all->r[b]) - lesser(contact->gap, 0), 0);
    }
}

static carom_status take_contacts(crm_stream *stream, carom_world *world) {
    const crm_circles *all = &world->state.circles;
    crm_contact_cache *contacts = &world->state.contacts;
    while (crm_has_more(stream)) {
        crm_contact_record record = {0};
        crm_pass_contact(stream, &record);
        if (record.contact.type == CRM_CONTACT_CARRIED) {
            continue;
        }
        record.contact.rank = (uint32_t)crm_circles_seek(all, record.circle);
        if (crm_contact_joins_circles(&record.contact)) {
            record.contact.other = (int64_t)crm_circles_seek(all, record.contact.other);
        }
        if (stream->version == 1) {
            preload(all, &record.contact);
        }
        if (contacts->count &&
            crm_contact_compare(&contacts->items[contacts->count - 1], &record.contact) >= 0) {
            return CAROM_ERROR_FORMAT;
        }
        if (!CRM_PUSH(&world->runtime, *contacts, record.contact)) {
            return CAROM_ERROR_MEMORY;
        }
    }
    return CAROM_OK;
}

carom_status crm_read_contacts(crm_stream *stream, carom_world *world) {
    id_list removed = {0};
    carom_status status = list_removed(*stream, world, &removed);
    if (status == CAROM_OK && removed.count &&
        !list_again(&world->runtime, &world->state.circles, &removed)) {
        status = CAROM_ERROR_MEMORY;
    }
    crm_free(&world->runtime, removed.items);
    return status == CAROM_OK ? take_contacts(stream, world) : status;
}
