/* Slots lie in rough spatial order, so one look often shows that a whole stretch of circles meets
 * no fixture. It says so only where a look for each would too, since slots must decide nothing. */
#include "step/neighbours/broad_phase.h"

enum {
    FEW_PARTS = 256 /* among more, most stretches are near some */
};

typedef struct survey {
    vec centre;
    double radius;
    carom_id *sensor; /* the still one that holds this disc, or CAROM_NONE */
} survey;

/* Unless it can be the survey's sensor. */
static bool is_obstacle(const void *item, const void *data) {
    const crm_fixture *fixture = ((const crm_part *)item)->fixture;
    const survey *around = data;
    if (*around->sensor == CAROM_NONE && fixture->def.sensor && !fixture->posed &&
        !fixture->filters &&
        crm_fixture_local_nearest(fixture, around->centre).distance < -around->radius) {
        *around->sensor = fixture->id;
    }
    return *around->sensor != fixture->id;
}

static bool is_clear(const crm_box_grid *parts, const crm_stretch *stretch, size_t count,
                     carom_id *sensor) {
    crm_box box = box_around(stretch->centre[0], 0);
    double reach = 0, excess = 0;
    for (size_t i = 0; i < count; i++) {
        box = box_join(box, (crm_box){stretch->centre[i], stretch->centre[i]});
        reach = greater(reach, fabs(stretch->reach[i]));
        excess = greater(excess, stretch->path[i] - CRM_LONGEST_PROBE * stretch->r[i]);
    }
    vec half = vec_scale(vec_sub(box.max, box.min), 0.5);
    /* A probe's bound on a circle's travel is under three reaches. */
    survey around = {vec_add(box.min, half), vec_length(half) + 4 * reach, sensor};
    return excess == 0 && !crm_box_grid_any(parts, box_grow(box, reach), is_obstacle, &around);
}

uint64_t crm_sift_stretch(const crm_broad_phase *broad, const crm_stretch *stretch, size_t first,
                          size_t count) {
    const crm_state *state = broad->context->state;
    carom_id sensor = CAROM_NONE;
    if (state->fixtures.grid.entries.count > FEW_PARTS || broad->context->wraps ||
        !is_clear(&state->fixtures.grid, stretch, count, &sensor)) {
        return broad->cache_holds ? crm_part_cache_sift(broad, stretch, first, count) : UINT64_MAX;
    }
    /* A circle must have a cached contact to just that sensor. */
    uint8_t wanted = sensor == CAROM_NONE ? 0 : CRM_SENSED;
    uint64_t doubtful = 0;
    for (size_t slot = first + count; (state->contacts.count || wanted) && slot-- > first;) {
        doubtful =
            2 * doubtful + ((broad->flags.items[slot] & (CRM_SENSED | CRM_IN_CONTACT)) != wanted ||
                            (wanted && broad->sole_sensor.items[slot] != sensor));
    }
    return doubtful;
}
