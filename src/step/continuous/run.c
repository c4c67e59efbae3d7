/* The event loop. */
#include "step/continuous/run.h"

#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"
#include "step/continuous/forecast.h"
#include "step/continuous/happen.h"
#include "step/continuous/links.h"
#include "step/continuous/substep.h"

static void take_link(crm_group *group, uint32_t id) {
    const crm_link *link = &group->links.items[id];
    if (link->type == CRM_LINK_SOLID) {
        crm_hit_part(group, id);
    } else if (link->type != CRM_LINK_CIRCLE) {
        crm_cross_fixture(group, id);
    } else if (crm_link_would_merge(group, link)) {
        crm_merge_bodies(group, id);
    } else {
        crm_hit_circles(group, id);
    }
}

static void take(crm_group *group, const crm_due *due) {
    group->now = greater(group->now, due->time);
    if (due->type == CRM_DUE_LINK) {
        take_link(group, due->what);
    } else if (due->type == CRM_DUE_SIDE) {
        crm_cross_side(group, due->body, (int32_t)due->what);
    } else {
        if (due->type == CRM_DUE_LEASH) {
            crm_leash_renew(group, due->body);
        }
        crm_forecast(group, due->body);
    }
}

/* Flags the bodies that may be near a fixture or a side, or have a long way to go. */
static uint32_t *find_outliers(crm_group *group, const void *data, size_t from, size_t to,
                               uint32_t *flagged) {
    (void)data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        const crm_tether *tether = &group->tethers.items[body];
        const crm_body *own = &group->bodies.items[body];
        if (tether->leash > own->stride ||
            !box_holds(&group->setting->empty, tether->centre, tether->leash + own->r)) {
            *flagged++ = body;
        }
    }
    return flagged;
}

static void link_outliers(crm_group *group) {
    group->flagged.count = 0;
    crm_errand_over(group, group->bodies.count, find_outliers, NULL);
    for (size_t i = 0; i < group->flagged.count && !group->crowded && !group->failed; i++) {
        uint32_t body = group->flagged.items[i];
        if (group->tethers.items[body].leash > group->bodies.items[body].stride) {
            crm_leash_renew(group, body);
        } else {
            crm_leash_link_fixtures(group, body);
        }
    }
}

static void link_afresh(crm_group *group) {
    /* Until its own turn, none must look as large as its whole path. */
    for (uint32_t body = 0; body < group->bodies.count; body++) {
        group->tethers.items[body].centre = group->kinetics.items[body].at;
        group->tethers.items[body].leash = 0;
    }
    for (uint32_t body = 0; body < group->bodies.count && !group->crowded && !group->failed;
         body++) {
        crm_leash_renew(group, body);
    }
}

/* Flags the free bodies that have no forecast yet. */
static uint32_t *find_fliers(crm_group *group, const void *data, size_t from, size_t to,
                             uint32_t *flagged) {
    (void)data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        if (!group->bodies.items[body].held && group->bodies.items[body].forecast == 0) {
            *flagged++ = body;
        }
    }
    return flagged;
}

/* Flags the loose links that are to fixtures, or whose circles overlap. */
static uint32_t *find_overlaps(crm_group *group, const void *data, size_t from, size_t to,
                               uint32_t *flagged) {
    (void)data;
    for (size_t i = from; i < to; i++) {
        const crm_link *link = &group->links.items[group->loose.items[i]];
        *flagged = group->loose.items[i];
        flagged += link->type != CRM_LINK_CIRCLE || crm_link_overlaps(group, link);
    }
    return flagged;
}

/* Flags the loose links of held bodies that are not watched yet. */
static uint32_t *find_unwatched(crm_group *group, const void *data, size_t from, size_t to,
                                uint32_t *flagged) {
    (void)data;
    const crm_body *bodies = group->bodies.items;
    for (size_t i = from; i < to; i++) {
        const crm_link *link = &group->links.items[group->loose.items[i]];
        if (link->type != CRM_LINK_UNUSED && !link->in_watched && !crm_link_rests(link) &&
            (bodies[link->body[0]].held || (!link->part && bodies[link->body[1]].held))) {
            *flagged++ = group->loose.items[i];
        }
    }
    return flagged;
}

/* The watched list ends with a place for each flagged link. */
static uint32_t *watch_flagged(crm_group *group, const void *data, size_t from, size_t to,
                               uint32_t *flagged) {
    (void)data;
    crm_watch *places = group->watched.items + group->watched.count - group->flagged.count;
    for (size_t i = from; i < to; i++) {
        places[i] = crm_watch_of(group, group->flagged.items[i]);
        group->links.items[places[i].link].in_watched = true;
    }
    return flagged;
}

static void watch_loose(crm_group *group) {
    group->flagged.count = 0;
    crm_errand_over(group, group->loose.count, find_unwatched, NULL);
    size_t count = group->watched.count + group->flagged.count;
    group->failed |= !CRM_RESERVE(group->runtime, group->watched, count + 1);
    if (!group->failed) {
        group->watched.count = count;
        crm_errand_run(
            group, (crm_errand){watch_flagged, NULL, group->flagged.count, 0, CRM_ITEMS_A_THREAD});
    }
}

static void start(crm_group *group) {
    for (size_t id = group->pairings.count; id < group->links.count; id++) {
        CRM_KEEP(group, group->loose, (uint32_t)id);
    }
    group->flagged.count = 0;
    crm_errand_over(group, group->loose.count, find_overlaps, NULL);
    for (size_t i = 0; i < group->flagged.count; i++) {
        crm_contact_catch_overlap(group, group->flagged.items[i]);
    }
    if (group->held.count) {
        crm_substep_prepare(group);
        watch_loose(group);
        group->started = true;
        crm_substep_begin(group);
    }
    group->flagged.count = 0;
    crm_errand_over(group, group->bodies.count, find_fliers, NULL);
    for (size_t i = 0; i < group->flagged.count; i++) {
        crm_forecast(group, group->flagged.items[i]);
    }
    group->started = true;
}

void crm_group_run(crm_group *group, bool linked) {
    if (!group->failed) {
        (linked ? link_outliers : link_afresh)(group);
    }
    if (group->failed || group->crowded) {
        return;
    }
    start(group);
    double dt = group->setting->dt;
    while (!group->failed) {
        double until = group->held.count ? group->substep_end : dt;
        crm_due due;
        bool happens = crm_forecast_next(group, until, &due);
        /* Stopping the group's clock is safe: every path is clear up to the present. */
        bool spent = group->work_left < 0 || group->crowded;
        if (happens && !spent) {
            take(group, &due);
            continue;
        }
        group->now = spent ? group->now : until;
        group->counts.limited_steps = spent;
        if (group->held.count) {
            crm_substep_finish(group);
        }
        if (spent || group->substep == group->substeps || !group->held.count) {
            break;
        }
        group->substep++;
        crm_substep_begin(group);
    }
    group->crowded = false;
}

void crm_group_release(crm_group *group) {
    const crm_runtime *runtime = group->runtime;
    for (size_t number = 0; number < group->zones.count; number++) {
        crm_zone *zone = &group->zones.items[number];
        for (size_t i = 0; i < zone->colours_made; i++) {
            CRM_RELEASE(runtime, zone->colours.items[i].blocks);
            CRM_RELEASE(runtime, zone->colours.items[i].rolls);
        }
        CRM_RELEASE(runtime, zone->colours);
    }
    crm_box_grid_release(runtime, &group->leashes);
    const crm_outcome *outcome = &group->outcome;
    void *blocks[] = {outcome->results.items,  outcome->reborn.items,  outcome->ties.items,
                      outcome->events.items,   outcome->tallies.items, outcome->strays.items,
                      outcome->flippers.items, group->bodies.items,    group->kinetics.items,
                      group->tethers.items,    group->links.items,     group->queue.items,
                      group->zones.items,      group->held.items,      group->watched.items,
                      group->footings.items,   group->eased.items,     group->flagged.items,
                      group->keys.items,       group->pairings.items,  group->owed.items,
                      group->loose.items,      group->energies.items,  group->shifts.items,
                      group->burdens.items,    group->starts.items,    (void *)group->found.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(runtime, blocks[i]);
    }
}
