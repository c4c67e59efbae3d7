/* Where fixtures are few and bodies many, each part looks for its bodies, and not the reverse. */
#include "step/continuous/islands/skins.h"

/* In radii of a body: a long part is searched in stretches of this length. */
#define STRETCH 8

enum {
    BODIES_A_SEARCH = 8 /* one search along a part costs as much as this many for bodies */
};

static double stretches_of(const crm_part *part, double r) {
    bool straight = part->piece.shape == CRM_PIECE_CAPSULE && !part->fixture->def.sensor;
    return straight ? ceil(part->piece.length / (STRETCH * r)) : 1;
}

static void mark_around(crm_island *island, const crm_fixture *fixture, vec local, double reach,
                        uint8_t mark) {
    if (fixture->def.motion) {
        double arm = vec_length(vec_sub(local, fixture->leg.pivot)) + reach;
        reach += crm_fixture_sweep(fixture, arm, island->context->dt);
    }
    island->found.count = 0;
    island->failed |= crm_index_query(island->broad->index, crm_leg_to_world(&fixture->leg, local),
                                      reach, &island->found) != CAROM_OK;
    for (size_t i = 0; i < island->found.count; i++) {
        uint32_t body = crm_body_in_slot(island, island->found.items[i]);
        island->marks.items[body == CRM_NOBODY ? island->bodies.count : body] |= mark;
    }
}

static void mark_along(crm_island *island, const crm_part *part, double r, uint8_t mark) {
    const crm_piece *piece = &part->piece;
    if (piece->shape != CRM_PIECE_CAPSULE || part->fixture->def.sensor) {
        crm_box box = crm_part_box(part);
        vec half = vec_scale(vec_sub(box.max, box.min), 0.5);
        mark_around(island, part->fixture, vec_add(box.min, half), vec_length(half), mark);
        return;
    }
    int count = (int)stretches_of(part, r);
    double length = piece->length / count;
    for (int i = 0; i < count; i++) {
        mark_around(island, part->fixture, vec_step(piece->a, piece->axis, (i + 0.5) * length),
                    0.5 * length + greater(piece->ra, piece->rb), mark);
    }
}

bool crm_mark_near_fixtures(crm_island *island, uint8_t mark) {
    const crm_state *state = island->context->state;
    const crm_fixture_list *all = &state->fixtures.all;
    double left = (double)island->bodies.count / BODIES_A_SEARCH, r = crm_radius(island, 0);
    if (!all->count) {
        return true;
    }
    /* Solitary circles are not in the index, and parts lie anywhere among wrapped sides' images. */
    if (left < (double)all->count || state->kinds.count > 1 || !island->broad->any_company ||
        island->context->wraps) {
        return false;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < all->count && left >= 0; i++) {
            const crm_fixture *fixture = all->items[i];
            uint32_t parts = !fixture->def.enabled ? 0
                             : fixture->def.sensor ? 1
                                                   : fixture->part_count;
            for (uint32_t k = 0; k < parts && left >= 0; k++) {
                if (pass) {
                    mark_along(island, &fixture->parts[k], r, mark);
                } else {
                    left -= stretches_of(&fixture->parts[k], r);
                }
            }
        }
    }
    return left >= 0;
}
