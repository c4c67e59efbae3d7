/* Ties are saved by id and kept by rank. They may name removed circles, which the id table must
 * then list again, so the section is read twice. */
#include "world/snapshot/read.h"

#include <stdlib.h>

/* Radii, with the overlap that there is. No spring sinks further in a resting pile. */
#define MOST_PRELOAD 0.04

typedef CRM_ARRAY(carom_id) id_list;

static bool is_sound(const crm_state *state, const crm_tie_record *record) {
    const crm_tie *tie = &record->tie;
    carom_id circles = state->circles.next_id;
    carom_id least = tie->type == CRM_TIE_SENSED ? 0 : CRM_WALL_ID(CAROM_SIDE_XMIN);
    bool named = crm_tie_joins_circles(tie)
                     ? tie->other > record->circle && tie->other < circles && tie->piece == 0
                     : tie->other >= least && tie->other != CAROM_NONE &&
                           tie->other < state->fixtures.next_id;
    /* These five cover every member of the union. */
    bool finite = isfinite(tie->force) && isfinite(tie->friction) && isfinite(tie->torque) &&
                  isfinite(tie->gap) && isfinite(tie->offset);
    return record->circle >= 0 && record->circle < circles && tie->type <= CRM_TIE_OVERLAP &&
           named && finite;
}

/* A tie that senses holds its circle's place and size. In version 1 they may be a little stale. */
static bool agrees_with_circle(const crm_circles *all, const crm_tie_record *record) {
    uint32_t slot = crm_circles_find(all, record->circle);
    const crm_tie *tie = &record->tie;
    return !crm_tie_senses(tie) || slot == CRM_NO_SLOT ||
           (vec_is_zero(vec_sub(tie->sensed.at, all->at[slot])) && tie->sensed.r == all->r[slot]);
}

static bool note_if_removed(carom_world *world, carom_id id, id_list *removed) {
    return crm_circles_find(&world->state.circles, id) != CRM_NO_SLOT ||
           CRM_PUSH(&world->runtime, *removed, id);
}

static carom_status list_removed(crm_stream stream, carom_world *world, id_list *removed) {
    while (crm_has_more(&stream)) {
        crm_tie_record record = {0};
        crm_pass_tie(&stream, &record);
        if (stream.broken || !is_sound(&world->state, &record) ||
            (stream.version > 1 && !agrees_with_circle(&world->state.circles, &record))) {
            return CAROM_ERROR_FORMAT;
        }
        if (record.tie.type == CRM_TIE_CARRIED) {
            continue;
        }
        if (!note_if_removed(world, record.circle, removed) ||
            (crm_tie_joins_circles(&record.tie) &&
             !note_if_removed(world, record.tie.other, removed))) {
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
static void preload(const crm_circles *all, crm_tie *tie) {
    if (tie->type != CRM_TIE_CIRCLE || tie->offset > 0) {
        return;
    }
    uint32_t a = all->slots.items[tie->rank], b = all->slots.items[tie->other];
    if (a != CRM_NO_SLOT && b != CRM_NO_SLOT) {
        tie->offset = lesser(-MOST_PRELOAD * lesser(all->r[a], all->r[b]) - lesser(tie->gap, 0), 0);
    }
}

static carom_status take_ties(crm_stream *stream, carom_world *world) {
    const crm_circles *all = &world->state.circles;
    crm_ties *ties = &world->state.ties;
    while (crm_has_more(stream)) {
        crm_tie_record record = {0};
        crm_pass_tie(stream, &record);
        if (record.tie.type == CRM_TIE_CARRIED) {
            continue;
        }
        record.tie.rank = (uint32_t)crm_circles_seek(all, record.circle);
        if (crm_tie_joins_circles(&record.tie)) {
            record.tie.other = (int64_t)crm_circles_seek(all, record.tie.other);
        }
        if (stream->version == 1) {
            preload(all, &record.tie);
        }
        if (ties->count && crm_tie_compare(&ties->items[ties->count - 1], &record.tie) >= 0) {
            return CAROM_ERROR_FORMAT;
        }
        if (!CRM_PUSH(&world->runtime, *ties, record.tie)) {
            return CAROM_ERROR_MEMORY;
        }
    }
    return CAROM_OK;
}

carom_status crm_read_ties(crm_stream *stream, carom_world *world) {
    id_list removed = {0};
    carom_status status = list_removed(*stream, world, &removed);
    if (status == CAROM_OK && removed.count &&
        !list_again(&world->runtime, &world->state.circles, &removed)) {
        status = CAROM_ERROR_MEMORY;
    }
    crm_free(&world->runtime, removed.items);
    return status == CAROM_OK ? take_ties(stream, world) : status;
}
