/* From an island that has run into its outcome. */
#include "base/sort.h"
#include "step/continuous/contacts/prepare.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/islands/sleep.h"

#include <string.h>

static bool is_tied(const crm_near_part *near) {
    return near->touching || near->sensed || near->passing;
}

/* Calls `visit` for each row that is a contact, with the bodies of lower and of higher rank. */
#define EACH_CONTACT(island, visit)                                                                \
    for (uint32_t row = 0; (island)->solver.laid_out && row < (island)->solver.blocks.count * CRM_LANES; row++) {  \
        const crm_block *block = &(island)->solver.blocks.items[row / CRM_LANES];                  \
        if (crm_row_is_contact(block, row % CRM_LANES, (island)->solver.pile_pull > 0)) {          \
            uint32_t a = block->a[row % CRM_LANES], b = block->b[row % CRM_LANES];                 \
            uint32_t owner = (island)->bodies.items[a].rank < (island)->bodies.items[b].rank ? a : b; \
            visit;                                                                                 \
        }                                                                                          \
    }

/* Gives each body a stretch of the outcome's ties, in the order of ranks, and lists its contacts
 * with circles in the same stretch of `keys`. Its `starts` are where the stretch begins, and where
 * that list ends. Returns how many ties there are. */
static uint32_t place_ties(crm_island *island) {
    size_t count = island->bodies.count;
    uint32_t *firsts = island->starts.items, *ends = firsts + count;
    memset(ends, 0, count * sizeof *ends);
    EACH_CONTACT(island, ends[owner]++)
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t body = island->by_rank.items[i];
        uint32_t ties = ends[body];
        for (uint32_t k = 0; k < island->bodies.items[body].parts.count; k++) {
            ties += is_tied(&crm_parts_of(island, body)[k]);
        }
        firsts[body] = ends[body] = total;
        total += ties;
    }
    if (CRM_FIT(island, island->keys, total)) {
        EACH_CONTACT(island, island->keys.items[ends[owner]++] =
                                 (uint64_t)island->bodies.items[a + b - owner].rank << 32 | row)
    }
    return total;
}

static void write_fixture_tie(const crm_island *island, uint32_t body, const crm_near_part *near, crm_tie *tie) {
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

static uint32_t write_ties(const crm_island *island, uint32_t body) {
    const crm_body *own = &island->bodies.items[body];
    uint32_t first = island->starts.items[body];
    uint32_t count = island->starts.items[island->bodies.count + body] - first;
    if (!count && !own->parts.count) {
        return 0;
    }
    crm_tie *ties = island->outcome.ties.items + island->began.ties + first;
    uint64_t *keys = island->keys.items + first;
    crm_sort_keys(keys, count);
    for (uint32_t i = 0; i < count; i++) {
        ties[i].rank = own->rank;
        ties[i].type = CRM_TIE_CIRCLE;
        ties[i].other = (int64_t)(keys[i] >> 32);
        ties[i].piece = 0;
        crm_row_to_tie(island, (uint32_t)keys[i], body, &ties[i]);
    }
    const crm_near_part *parts = crm_parts_of(island, body);
    for (uint32_t i = 0; i < own->parts.count; i++) {
        if (is_tied(&parts[i])) {
            crm_tie tie;
            write_fixture_tie(island, body, &parts[i], &tie);
            uint32_t place = count++;
            for (; place && crm_tie_compare(&ties[place - 1], &tie) > 0; place--) {
                ties[place] = ties[place - 1];
            }
            ties[place] = tie;
        }
    }
    return count;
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
        result->ties = write_ties(island, body);
    }
}

void crm_island_store(crm_island *island) {
    crm_outcome *outcome = &island->outcome;
    size_t count = island->bodies.count;
    if (!CRM_FIT(island, island->starts, 2 * count)) {
        return;
    }
    uint32_t ties = place_ties(island);
    if (island->failed || !CRM_FIT(island, outcome->results, island->began.results + count) ||
        !CRM_FIT(island, outcome->ties, island->began.ties + ties)) {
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
