/* From an island that has run into its outcome. */
#include "step/continuous/contacts/prepare.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/islands/sleep.h"

#include <stdlib.h>
#include <string.h>

static bool is_tied(const crm_near_part *near) {
    return near->touching || near->sensed || near->passing;
}

static void write_fixture_tie(const crm_island *island, uint32_t body, const crm_near_part *near,
                              crm_tie *tie) {
    const crm_body *own = &island->bodies.items[body];
    double r = crm_radius(island, body);
    memset(tie, 0, sizeof *tie);
    tie->rank = own->rank;
    tie->other = near->part->fixture->id;
    if (near->sensed) {
        tie->type = CRM_TIE_SENSED;
    } else if (near->passing) {
        tie->type = CRM_TIE_PASSING;
    } else {
        tie->type = CRM_TIE_PIECE;
        tie->piece = near->part->number;
        tie->force = near->normal * own->mass + 0.0;
        tie->friction = near->tangent * own->mass + 0.0;
        tie->torque = near->rolling * own->mass * r + 0.0;
        tie->gap = lesser(near->touch.gap, r) + 0.0;
        tie->offset = near->offset + 0.0;
    }
}

static int compare_ties(const void *a, const void *b) {
    return crm_tie_compare(a, b);
}

static float kept_gap(const crm_island *island) {
    return island->solver.pile_pull > 0 ? (float)CRM_CONTACT_GAP : 0;
}

/* Lists, in order, the ties to fixtures and those of pairs that the island did not begin with. */
static void list_odd_ties(crm_island *island) {
    crm_ties *odd = &island->odd_ties;
    crm_tie tie;
    odd->count = 0;
    for (size_t i = 0; island->parts.count && i < island->bodies.count; i++) {
        uint32_t body = island->by_rank.items[i];
        for (uint32_t k = 0; k < island->bodies.items[body].parts.count; k++) {
            if (is_tied(&crm_parts_of(island, body)[k])) {
                write_fixture_tie(island, body, &crm_parts_of(island, body)[k], &tie);
                CRM_KEEP(island, *odd, tie);
            }
        }
    }
    for (size_t i = island->first_pairs; island->solver.laid_out && i < island->pairs.count; i++) {
        crm_body_pair pair = island->pairs.items[i];
        if (pair.row != CRM_NOBODY &&
            crm_row_to_tie(island, pair, 1 / crm_per_force(&island->solver), kept_gap(island),
                           &tie)) {
            CRM_KEEP(island, *odd, tie);
        }
    }
    for (size_t i = 1; i < odd->count; i++) {
        if (crm_tie_compare(&odd->items[i - 1], &odd->items[i]) > 0) {
            qsort(odd->items, odd->count, sizeof tie, compare_ties);
            break;
        }
    }
}

static void write_ties(crm_island *island) {
    crm_ties *ties = &island->outcome.ties;
    size_t pairs = island->solver.laid_out ? island->first_pairs : 0;
    list_odd_ties(island);
    size_t odd = 0, odd_count = island->odd_ties.count;
    if (pairs + odd_count == 0 || !CRM_FIT(island, *ties, ties->count + pairs + odd_count)) {
        return;
    }
    const crm_tie *odds = island->odd_ties.items;
    crm_tie *next = ties->items + island->began.ties;
    double to_force = pairs ? 1 / crm_per_force(&island->solver) : 0;
    float near = kept_gap(island);
    for (size_t i = 0; i < pairs; i++) {
        crm_body_pair pair = island->pairs.items[i];
        if (pair.row == CRM_NOBODY) {
            continue;
        }
        uint32_t rank = island->ranks.items[pair.a];
        while (odd < odd_count && odds[odd].rank <= rank &&
               (odds[odd].rank < rank || (odds[odd].type == CRM_TIE_CIRCLE &&
                                          odds[odd].other < island->ranks.items[pair.b]))) {
            *next++ = odds[odd++];
        }
        next += crm_row_to_tie(island, pair, to_force, near, next);
    }
    while (odd < odd_count) {
        *next++ = odds[odd++];
    }
    ties->count = (size_t)(next - ties->items);
}

static void write_results(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const crm_context *context = island->context;
    for (size_t i = from; i < to; i++) {
        uint32_t body = island->by_rank.items[i];
        const crm_body *own = &island->bodies.items[body];
        crm_result *result = &island->outcome.results.items[island->began.results + i];
        if (own->regime == CRM_GONE) {
            *result = (crm_result){.slot = own->slot, .fate = CRM_FATE_GONE};
            continue;
        }
        crm_flight flight = crm_flight_now(island, body);
        double r = crm_radius(island, body), spin = context->state->circles.spin[own->slot];
        result->at = context->wraps ? crm_wrap(&context->state->settings, flight.at) : flight.at;
        result->v = flight.v;
        result->spin = own->rim == spin * r && own->reborn == CRM_NOBODY ? spin : own->rim / r;
        result->calm = crm_sleep_timer(island, body, &flight);
        result->slot = own->slot;
        result->fate = own->reborn == CRM_NOBODY ? CRM_FATE_MOVED : CRM_FATE_REBORN;
    }
}

void crm_island_store(crm_island *island) {
    crm_outcome *outcome = &island->outcome;
    size_t count = island->bodies.count;
    write_ties(island);
    if (island->failed || !CRM_FIT(island, outcome->results, island->began.results + count)) {
        return;
    }
    crm_island_for(island, write_results, NULL, count, CRM_CIRCLES_A_THREAD);
    bool whole = count == island->context->state->circles.count;
    for (size_t i = 0; (!whole || island->reborn.count) && i < count; i++) {
        uint32_t body = island->by_rank.items[i];
        const crm_body *own = &island->bodies.items[body];
        if (own->reborn != CRM_NOBODY && own->regime != CRM_GONE) {
            CRM_KEEP(island, outcome->reborn, island->reborn.items[own->reborn]);
        }
        if (own->extent > 0 && own->extent > island->broad->reach.items[own->slot] &&
            island->broad->reach.items[own->slot] > 0 && !whole) {
            CRM_KEEP(island, outcome->strays, ((crm_stray){own->slot, own->extent}));
        }
    }
    for (size_t i = 0; i < island->movers.count; i++) {
        const crm_mover *mover = &island->movers.items[i];
        if (mover->fixture->motion.type == CAROM_MOTION_FLIPPER) {
            CRM_KEEP(island, outcome->flippers,
                     ((crm_flipper_seen){{mover->fixture, mover->course}, mover->pushed}));
        }
    }
}
