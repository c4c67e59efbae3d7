#include "step/continuous/events/predict_many.h"

#include "step/continuous/events/approach.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/islands/skins.h"

enum {
    STAGE = 2 /* predictions between one stage of fetching and the next */
};

static inline __attribute__((always_inline)) void fetch_motion(const crm_island *island,
                                                               uint32_t body) {
    __builtin_prefetch(&island->bodies.items[body]);
    __builtin_prefetch(&island->bodies.items[body].rim);
    __builtin_prefetch(&island->trajectories.items[body]);
    __builtin_prefetch(&island->trajectories.items[body].r);
    if (island->solver.reading) {
        __builtin_prefetch(&island->solver.origins.items[body]);
        __builtin_prefetch(&island->solver.origins.items[body].rim);
        __builtin_prefetch(&island->solver.place.items[body]);
        __builtin_prefetch(&island->solver.velocity.items[body]);
    }
}

/* A prediction would wait for its body, then for the body's list, and then for the neighbours. The
 * bodies to come are the low halves of `keys`. This is inlined since GCC drops a call that only
 * prefetches. */
static inline __attribute__((always_inline)) void fetch_ahead(const crm_island *island,
                                                              const uint64_t *keys, size_t left) {
    if (island->bodies.count < CRM_ZONED_ISLAND) {
        return;
    }
    if (left > 3 * STAGE) {
        uint32_t body = (uint32_t)keys[3 * STAGE];
        fetch_motion(island, body);
        __builtin_prefetch(&island->bodies.items[body].mark);
        __builtin_prefetch(&island->bodies.items[body].characteristic);
        __builtin_prefetch(&island->queue.events.items[body]);
        __builtin_prefetch(&island->queue.tree.items[island->bodies.count + body]);
    }
    if (left > 2 * STAGE) {
        __builtin_prefetch(crm_neighbours_of(island, (uint32_t)keys[2 * STAGE]));
        __builtin_prefetch(crm_neighbours_of(island, (uint32_t)keys[2 * STAGE]) + 4);
    }
    if (left > STAGE) {
        const crm_neighbour *entries = crm_neighbours_of(island, (uint32_t)keys[STAGE]);
        for (uint32_t i = island->bodies.items[(uint32_t)keys[STAGE]].neighbours.count; i--;) {
            fetch_motion(island, entries[i].other);
            __builtin_prefetch(&island->pairs.items[entries[i].pair]);
        }
    }
}

static bool may_have_event(crm_island *island, uint32_t body) {
    const crm_body *own = &island->bodies.items[body];
    crm_approach now = {crm_flight_now(island, body), crm_radius(island, body), 0, island->until,
                        !island->broad->any_rules};
    bool may = own->parts.count || island->marks.items[body] & CRM_NEAR_SIDE || own->renewed ||
               crm_skin_time(island, body, &now.flight, now.horizon) <= now.horizon;
    for (uint32_t first = 0; !may && first < own->neighbours.count; first += CRM_APPROACHES) {
        may = crm_may_approach(island, &now, crm_neighbours_of(island, body) + first,
                               own->neighbours.count - first);
    }
    return may;
}

static void sift(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        island->flags.items[body] = !(island->marks.items[body] & CRM_ON_CIRCLE) &&
                                    island->bodies.items[body].regime == CRM_FLYING &&
                                    may_have_event(island, body);
    }
}

/* Round a large pile, most bodies that fly meet nothing, and all threads can find out which. */
static bool is_worth_sifting(const crm_island *island) {
    return island->bodies.count >= CRM_ZONED_ISLAND && island->supported && island->now == 0 &&
           !island->context->has_media && !(island->context->features & CRM_USES_SENSE);
}

static void predict_sifted(crm_island *island) {
    size_t count = island->bodies.count;
    crm_u64s *due = &island->due;
    if (!CRM_FIT(island, island->flags, count)) {
        return;
    }
    crm_island_for(island, sift, NULL, count, CRM_ZONE_BODIES);
    due->count = 0;
    for (size_t body = 0; (body = crm_next_flag(island->flags.items, body, count)) < count;
         body++) {
        CRM_KEEP(island, *due, body);
    }
    for (size_t i = 0; i < due->count; i++) {
        fetch_ahead(island, due->items + i, due->count - i);
        crm_predict(island, (uint32_t)due->items[i], 0);
    }
}

void crm_predict_flying(crm_island *island) {
    if (is_worth_sifting(island)) {
        predict_sifted(island);
        return;
    }
    island->queue.held = !island->supported;
    const uint8_t piled = island->now == 0 ? CRM_ON_CIRCLE : 0;
    for (uint32_t body = 0; body < island->bodies.count && !crm_has_given_up(island); body++) {
        if (!(island->marks.items[body] & piled) &&
            island->bodies.items[body].regime == CRM_FLYING) {
            /* A pair of flying bodies needs one look, from the lower. */
            crm_predict(island, body, island->supported ? 0 : body);
        }
    }
    if (island->queue.held) {
        crm_queue_rebuild(&island->queue);
    }
}

/* Each key has a row's second body above its first. */
static void list_closing(crm_island *island) {
    const crm_solver *solver = &island->solver;
    island->due.count = 0;
    for (size_t number = 0; number < solver->blocks.count; number++) {
        const crm_block *block = &solver->blocks.items[number];
        for (uint32_t bits = solver->closing.items[number]; bits; bits &= bits - 1) {
            uint32_t a = block->a[__builtin_ctz(bits)] / CRM_BODY_BYTES;
            uint32_t b = block->b[__builtin_ctz(bits)] / CRM_BODY_BYTES;
            if (a != b) { /* or the row has been blanked since */
                CRM_KEEP(island, island->due, (uint64_t)b << 32 | a);
            }
        }
    }
}

void crm_predict_closing(crm_island *island) {
    list_closing(island);
    const crm_u64s *due = &island->due;
    for (size_t i = 0; i < due->count; i++) {
        fetch_ahead(island, due->items + i, due->count - i);
        uint32_t a = (uint32_t)due->items[i], b = (uint32_t)(due->items[i] >> 32);
        crm_predict_once(island, island->bodies.items[a].regime == CRM_PILED ? a : b);
    }
}
