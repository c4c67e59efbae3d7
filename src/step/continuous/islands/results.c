/* From an island that has run into its outcome. */
#include "step/continuous/events/predict.h"
#include "step/continuous/islands/sleep.h"

/* Iterations bring a supported body ever closer to rest, down into subnormal numbers. A speed far
 * below the rounding of what its weight adds in a step, but still a normal float, is none. */
static void drop_residue(const crm_island *island, uint32_t body, crm_result *result) {
    double weight = island->context->varied ? crm_weight(island, body)
                                            : vec_span(island->bodies.items[body].pull);
    double noise = DBL_EPSILON * DBL_EPSILON * weight * island->context->dt;
    result->v.x = fabs(result->v.x) < noise ? 0 : result->v.x;
    result->v.y = fabs(result->v.y) < noise ? 0 : result->v.y;
    result->spin = fabs(result->spin) * crm_radius(island, body) < noise ? 0 : result->spin;
}

static void write_results(crm_island *island, const void *data, size_t from, size_t to) {
    (void)data;
    const crm_context *context = island->context;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        const crm_body *own = &island->bodies.items[body];
        crm_result *result = &island->outcome.results.items[island->began.results + body];
        if (own->regime == CRM_GONE) {
            *result = (crm_result){.slot = own->slot, .fate = CRM_FATE_GONE};
            continue;
        }
        const crm_flight *flight = crm_advance(island, body);
        if (own->reborn == CRM_NOBODY) {
            const crm_circles *all = &context->state->circles;
            double r = crm_radius(island, body), spin = all->spin[own->slot];
            result->spin = own->rim == spin * r ? spin : own->rim / r;
            result->angle = context->turns ? all->angle[own->slot] + own->angle : 0;
            result->image = crm_add_turns(crm_image_in(all, own->slot), own->image);
            result->fate = CRM_FATE_MOVED;
        } else {
            crm_circle circle;
            crm_body_circle(island, body, &circle);
            *result = (crm_result){.spin = circle.spin,
                                   .angle = circle.angle,
                                   .image = circle.image,
                                   .fate = CRM_FATE_REBORN};
        }
        result->at = context->wraps
                         ? crm_wrap_counting(&context->state->settings, flight->at, &result->image)
                         : flight->at;
        result->v = flight->v;
        result->roll = context->has_media ? island->media.items[body].roll : (vec){0, 0};
        if (own->regime != CRM_FLYING) {
            drop_residue(island, body, result);
        }
        result->sleep_timer = crm_sleep_timer(island, body, flight);
        result->slot = own->slot;
    }
}

static void share(crm_island *island, crm_shared_fixture seen) {
    CRM_KEEP(island, island->outcome.shared, seen);
}

static void list_shared_fixtures(crm_island *island) {
    for (size_t i = 0; i < island->movers.count; i++) {
        const crm_mover *mover = &island->movers.items[i];
        if (crm_fixture_yields(mover->fixture)) {
            share(island, (crm_shared_fixture){
                              {mover->fixture, mover->course}, mover->pushed, mover->pushed});
        }
    }
    for (size_t i = 0; i < island->worn.count; i++) {
        share(island,
              (crm_shared_fixture){.now.fixture = island->worn.items[i].fixture, .changed = true});
    }
    for (uint32_t body = 0;
         island->context->features & CRM_USES_BREAKING && body < island->bodies.count; body++) {
        const crm_near_part *parts = crm_parts_of(island, body);
        for (uint32_t i = 0; i < island->bodies.items[body].parts.count; i++) {
            if (parts[i].part->fixture->def.breaks_after) {
                share(island, (crm_shared_fixture){.now.fixture = parts[i].part->fixture});
            }
        }
    }
}

void crm_island_store(crm_island *island) {
    crm_outcome *outcome = &island->outcome;
    size_t count = island->bodies.count;
    crm_island_cache_contacts(island);
    if (island->failed || !CRM_FIT(island, outcome->results, island->began.results + count)) {
        return;
    }
    crm_island_for(island, write_results, NULL, count, CRM_CIRCLES_A_THREAD);
    bool whole = count == island->context->state->circles.count;
    bool reborn = island->reborn.count;
    for (uint32_t body = 0; (!whole || reborn) && body < count; body++) {
        const crm_body *own = &island->bodies.items[body];
        if (outcome->results.items[island->began.results + body].fate == CRM_FATE_REBORN &&
            CRM_FIT(island, outcome->reborn, outcome->reborn.count + 1)) {
            crm_body_circle(island, body, &outcome->reborn.items[outcome->reborn.count - 1]);
        }
        if (own->extent > 0 && own->extent > island->broad->reach.items[own->slot] &&
            island->broad->reach.items[own->slot] > 0 && !whole) {
            CRM_KEEP(island, outcome->widened, ((crm_widened_bound){own->slot, own->extent}));
        }
    }
    list_shared_fixtures(island);
}
