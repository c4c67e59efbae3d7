#include "world/wake.h"

#include "world/images.h"

#include <stdlib.h>

/* In radii: a circle may rest on something across a small gap. */
#define WAKE_REACH 1.25

bool crm_wake_list_reserve(const crm_runtime *runtime, crm_wake_list *to_wake) {
    return CRM_RESERVE(runtime, to_wake->places, to_wake->places.count + 2);
}

void crm_wake_list_add(crm_wake_list *to_wake, const crm_state *state, const crm_fixture *fixture) {
    if (!fixture->def.enabled || !state->circles.count || to_wake->everything) {
        return;
    }
    crm_box box = crm_leg_box(&fixture->leg, fixture->box);
    vec middle = crm_box_middle(box);
    box = box_shift(box, vec_sub(crm_wrap(&state->settings, middle), middle));
    to_wake->places.items[to_wake->places.count++].box = box;
}

static int compare_x(const void *a, const void *b) {
    double first = ((const crm_wake_box *)a)->box.min.x;
    double second = ((const crm_wake_box *)b)->box.min.x;
    return (first > second) - (first < second);
}

static int compare_y(const void *a, const void *b) {
    double first = ((const crm_wake_box *)a)->box.min.y;
    double second = ((const crm_wake_box *)b)->box.min.y;
    return (first > second) - (first < second);
}

/* A k-d tree in place, with its root in the middle. Its shape decides no result. */
static crm_box arrange(crm_wake_box *places, size_t count, bool by_x) {
    if (count == 0) {
        return (crm_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    }
    qsort(places, count, sizeof *places, by_x ? compare_x : compare_y);
    crm_wake_box *root = &places[count / 2];
    crm_box below =
        box_join(arrange(places, count / 2, !by_x), arrange(root + 1, (count - 1) / 2, !by_x));
    root->branch = box_join(root->box, below);
    return root->branch;
}

static bool meets_any(const crm_wake_box *places, size_t count, crm_box box) {
    const crm_wake_box *root = &places[count / 2];
    return count && box_meets(root->branch, box) &&
           (box_meets(root->box, box) || meets_any(places, count / 2, box) ||
            meets_any(root + 1, (count - 1) / 2, box));
}

static bool is_stirred(const crm_wake_list *to_wake, crm_box box, vec period) {
    crm_images images = crm_images_around(period);
    for (int i = 0; i < images.count; i++) {
        if (meets_any(to_wake->places.items, to_wake->places.count,
                      box_shift(box, images.shifts[i]))) {
            return true;
        }
    }
    return false;
}

static void wake_places(crm_wake_list *to_wake, crm_circles *all, vec period) {
    bool arranged = false;
    for (size_t slot = 0; slot < all->count; slot++) {
        if (all->sleep_timer[slot] == 0) {
            continue;
        }
        if (!arranged) {
            arrange(to_wake->places.items, to_wake->places.count, true);
            arranged = true;
        }
        if (is_stirred(to_wake, box_around(all->at[slot], WAKE_REACH * all->r[slot]), period)) {
            all->sleep_timer[slot] = 0;
        }
    }
}

bool crm_wake_listed(crm_wake_list *to_wake, crm_state *state) {
    crm_circles *all = &state->circles;
    bool any = to_wake->everything || to_wake->places.count;
    for (size_t slot = 0; to_wake->everything && slot < all->count; slot++) {
        all->sleep_timer[slot] = 0;
    }
    if (to_wake->places.count) {
        wake_places(to_wake, all, crm_period(&state->settings));
    }
    to_wake->everything = false;
    to_wake->places.count = 0;
    return any;
}
