/* The event loop, with the solver's substeps between its events. */
#include "step/continuous/contacts/floats.h"
#include "step/continuous/contacts/substep.h"
#include "step/continuous/events/fixture_rules.h"
#include "step/continuous/events/predict.h"
#include "step/continuous/events/predict_many.h"
#include "step/continuous/events/resolve.h"

enum {
    MOST_AT_ONE_MOMENT = 1 << 21,
    EVENTS_A_PAIR = 1024,
    PARTS_A_THREAD = 8 /* so that one thread can make up for another that is slow */
};

static void predict_released(crm_island *island) {
    for (size_t i = 0; i < island->released.count; i++) {
        crm_predict(island, island->released.items[i], 0);
    }
    island->released.count = 0;
    crm_predict_jolted(island);
}

/* Events that have come at one moment. */
typedef struct standstill {
    double time, stride;
    size_t events;
    bool overrun; /* the rest of the substep, or of the span, takes no more */
} standstill;

/* The last guard against a hang. Stalled impacts are counted where they are resolved; should other
 * events repeat without end, the clock is pushed on, further each time. */
static void ensure_progress(crm_island *island, standstill *still) {
    if (island->now != still->time) {
        still->time = island->now;
        still->events = 0;
    } else if (++still->events >
               MOST_AT_ONE_MOMENT + EVENTS_A_PAIR * (island->pairs.count + island->bodies.count)) {
        double end = island->solver.running ? island->solver.end : island->until;
        still->stride = greater(2 * still->stride, CRM_STALLED * island->context->dt);
        island->now += still->stride;
        island->counts.limited_steps = 1;
        still->overrun = island->now >= end;
        island->now = lesser(island->now, end);
    }
}

static void run_span(crm_island *island) {
    standstill still = {0};
    crm_solver *solver = &island->solver;
    if (island->supported) {
        crm_substep_begin(island);
    }
    if (!crm_has_given_up(island)) {
        crm_predict_flying(island);
    }
    while (!crm_has_given_up(island)) {
        crm_contender first = crm_queue_first(&island->queue);
        if (still.overrun) {
            first.time = INFINITY;
            still.overrun = false;
        }
        /* A substep that has been cut short ends before the event that cut it. */
        if (solver->running && (first.time > solver->end || solver->cut)) {
            island->now = solver->end;
            crm_substep_finish(island);
            if (island->breaking) {
                crm_clear_broken(island);
            }
            if (island->now == island->until && !solver->cut) {
                return;
            }
            solver->cut = false;
        } else if (first.time <= island->until) {
            island->now = greater(island->now, first.time);
            crm_resolve(island, (uint32_t)first.body);
            ensure_progress(island, &still);
        } else {
            island->now = island->until;
            return;
        }
        if (island->breaking) {
            crm_clear_broken(island);
        }
        if (island->supported && !solver->running && !crm_has_given_up(island)) {
            crm_substep_begin(island);
        }
        if (island->released.count || (solver->substep && island->movers.count)) {
            predict_released(island);
        }
    }
}

/* Takes each velocity from its path's to the true one and, if another span follows, on to the next
 * path's. */
static void apply_drag(crm_island *island, bool last) {
    const crm_field *field = &island->context->field;
    for (uint32_t body = 0; body < island->bodies.count; body++) {
        uint8_t regime = island->bodies.items[body].regime;
        if (regime != CRM_GONE) {
            crm_flight *flight = crm_advance(island, body);
            flight->v =
                crm_path_velocity(field, flight->v, regime == CRM_FLYING ? flight->a : (vec){0, 0});
            flight->v = vec_scale(flight->v, last ? 1 : field->drag.speed_in);
            crm_changed(island, body);
            crm_queue_set(&island->queue, body, INFINITY);
        }
    }
    if (!last && island->solver.laid_out && island->solver.piled) {
        crm_floats_update(island);
    }
}

void crm_island_run(crm_island *island) {
    const crm_context *context = island->context;
    uint32_t spans = context->field.drag.spans;
    for (uint32_t span = 1; span <= spans && !crm_has_given_up(island); span++) {
        island->until = span == spans ? context->dt : context->dt * span / spans;
        island->released.count = 0;
        run_span(island);
        if (context->field.drags && !crm_has_given_up(island)) {
            apply_drag(island, span == spans);
        }
    }
}

typedef struct shared_task {
    crm_island *island;
    crm_island_task *task;
    const void *data;
    size_t count;
    int32_t parts;
} shared_task;

static void run_part(void *data, int32_t part) {
    const shared_task *shared = data;
    shared->task(shared->island, shared->data, crm_part_start(shared->count, part, shared->parts),
                 crm_part_start(shared->count, part + 1, shared->parts));
}

void crm_island_share(crm_island *island, crm_island_task *task, const void *data, size_t count,
                      size_t grain) {
    size_t most = (size_t)island->runtime->threads * PARTS_A_THREAD;
    size_t parts = count / grain < most ? count / grain : most;
    shared_task shared = {island, task, data, count, parts ? (int32_t)parts : 1};
    crm_parallel(island->runtime, run_part, &shared, shared.parts);
}

void crm_island_release(crm_island *island) {
    const crm_runtime *runtime = island->runtime;
    const crm_outcome *outcome = &island->outcome;
    const crm_solver *solver = &island->solver;
    for (size_t i = 0; i < solver->zones_made; i++) {
        crm_zone *zone = &solver->zones.items[i];
        CRM_RELEASE(runtime, zone->pairs);
        CRM_RELEASE(runtime, zone->colours);
        CRM_RELEASE(runtime, zone->front);
        CRM_RELEASE(runtime, zone->back);
    }
    crm_box_grid_release(runtime, &island->renewed);
    void *blocks[] = {outcome->results.items,
                      outcome->reborn.items,
                      outcome->contacts.items,
                      outcome->events.items,
                      outcome->tallies.items,
                      outcome->widened.items,
                      outcome->shared.items,
                      outcome->changed.items,
                      island->bodies.items,
                      island->trajectories.items,
                      island->media.items,
                      island->actions.items,
                      island->worn.items,
                      solver->on_hinges.items,
                      island->by_rank.items,
                      island->reborn.items,
                      island->released.items,
                      island->neighbours.items,
                      island->parts.items,
                      island->movers.items,
                      island->mover_of.items,
                      island->queue.events.items,
                      island->queue.tree.items,
                      island->hits.items,
                      island->problem.bodies.items,
                      island->problem.rows.items,
                      island->members.items,
                      island->found.items,
                      island->starts.items,
                      island->keys.items,
                      island->pairs.items,
                      island->ranks.items,
                      island->marks.items,
                      island->flags.items,
                      island->placed.items,
                      island->due.items,
                      island->censuses.items,
                      (void *)island->found_parts.items,
                      solver->by_fixtures.items,
                      solver->supports.planes.items,
                      solver->supports.contacts.items,
                      solver->origins.items,
                      solver->velocity.items,
                      solver->before.items,
                      solver->place.items,
                      solver->pull.items,
                      solver->shift.items,
                      solver->skins.items,
                      solver->outside.items,
                      solver->traits.items,
                      solver->sums.items,
                      solver->stale.items,
                      solver->joined.items,
                      solver->blocks.items,
                      solver->rolls.items,
                      solver->closing.items,
                      solver->zones.items,
                      solver->colour_masks.items,
                      solver->colour_floors.items,
                      solver->cached.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(runtime, blocks[i]);
    }
}
