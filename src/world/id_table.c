/* Keeps the id table in proportion to the circles, however many have come and gone. */
#include "world/world.h"

/* In place of a slot, while the id table is compacted: removed, but still named by a tie. */
#define TIED (CRM_NO_SLOT - 1)
/* So that small worlds are not compacted all the time. */
#define SLACK 256

static void keep_rank(crm_circles *all, size_t rank) {
    if (all->slots.items[rank] == CRM_NO_SLOT) {
        all->slots.items[rank] = TIED;
    }
}

/* Ties are in the order of their ranks, so one walk renumbers both. */
static void close_gaps(crm_circles *all, crm_ties *ties) {
    size_t next_tie = 0;
    uint32_t kept = 0;
    for (size_t rank = 0; rank < all->ids.count; rank++) {
        uint32_t slot = all->slots.items[rank];
        if (slot == CRM_NO_SLOT) {
            continue;
        }
        for (; next_tie < ties->count && ties->items[next_tie].rank == rank; next_tie++) {
            ties->items[next_tie].rank = kept;
        }
        if (slot != TIED) {
            all->rank[slot] = kept;
        }
        all->ids.items[kept] = all->ids.items[rank];
        all->slots.items[kept++] = slot == TIED ? CRM_NO_SLOT : slot;
    }
    all->ids.count = all->slots.count = kept;
}

void crm_world_tidy_id_table(carom_world *world) {
    crm_circles *all = &world->state.circles;
    crm_ties *ties = &world->state.ties;
    if (all->ids.count <= 2 * all->count + 3 * ties->count + SLACK) {
        return;
    }
    for (size_t i = 0; i < ties->count; i++) {
        crm_tie *tie = &ties->items[i];
        keep_rank(all, tie->rank);
        if (crm_tie_joins_circles(tie)) {
            keep_rank(all, (size_t)tie->other);
            tie->other = all->ids.items[tie->other];
        }
    }
    close_gaps(all, ties);
    for (size_t i = 0; i < ties->count; i++) {
        crm_tie *tie = &ties->items[i];
        if (crm_tie_joins_circles(tie)) {
            tie->other = (int64_t)crm_circles_seek(all, tie->other);
        }
    }
    world->stepper.edited = true;
}
