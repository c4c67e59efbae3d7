/* Removes many circles at once: the holes that they leave are filled from the last slots. */
#include "step/discrete/discrete.h"
#include "step/dynamics/merge.h"

enum {
    GRAIN = 128,
    AHEAD = 16 /* removals between a prefetch and its use */
};

/* Pairs each gone slot (a) with the one that fills it (b), or with itself if it lies past the end.
 */
static void choose_fillers(crm_discrete *step, const crm_u32s *gone, uint32_t end) {
    uint32_t *marks = crm_marks(step);
    for (size_t i = 0; i < gone->count; i++) {
        if (gone->items[i] >= end) {
            marks[gone->items[i]] = 1;
        }
    }
    uint32_t next = end;
    for (size_t i = 0; i < gone->count; i++) {
        uint32_t slot = gone->items[i];
        while (slot < end && marks[next]) {
            next++;
        }
        step->fillers.items[i] = (carom_pair){slot, slot < end ? next++ : slot};
    }
    step->fillers.count = gone->count;
    for (size_t i = 0; i < gone->count; i++) {
        marks[end + i] = 0;
    }
}

static void fill_holes(void *data, crm_range range) {
    crm_discrete *step = data;
    crm_circles *all = &step->state->circles;
    const crm_pairs *fillers = &step->fillers;
    for (size_t i = range.first; i < range.end; i++) {
        if (i + AHEAD < range.end) {
            crm_prefetch_circle(all, fillers->items[i + AHEAD].a);
            __builtin_prefetch(&all->slots.items[all->rank[fillers->items[i + AHEAD / 2].a]]);
            __builtin_prefetch(&all->slots.items[all->rank[fillers->items[i + AHEAD / 2].b]]);
        }
        carom_pair pair = fillers->items[i];
        all->slots.items[all->rank[pair.a]] = CRM_NO_SLOT;
        if (pair.a == pair.b) {
            continue;
        }
        crm_circles_move(all, pair.a, pair.b);
        if (step->sweeps.valid) {
            crm_sweeps_follow(&step->sweeps, pair.b, pair.a);
        }
    }
}

void crm_remove_gone(crm_discrete *step) {
    const crm_u32s *gone = &step->workers.items[0].gone;
    step->state->circles.count -= gone->count;
    choose_fillers(step, gone, (uint32_t)step->state->circles.count);
    crm_parallel_for(step->runtime, fill_holes, step, step->fillers.count, GRAIN);
}
