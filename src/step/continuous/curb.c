/* Squeezed contacts are springs, and would throw back a heavy ball that was meant to stop. */
#include "step/continuous/errand.h"
#include "step/continuous/lookout.h"
#include "step/continuous/substep.h"

typedef double duo __attribute__((vector_size(16)));

/* Flags the bodies that may stray. */
static uint32_t *weigh_held(crm_group *group, const void *data, size_t from, size_t to,
                            uint32_t *flagged) {
    (void)data;
    const double span = group->substep_end - group->now;
    const double inertia = 1 / group->setting->per_inertia;
    const bool edged = group->setting->edged;
    const uint32_t *held = group->held.items;
    const crm_kinetics *kinetics = group->kinetics.items;
    crm_tether *tethers = group->tethers.items;
    for (size_t chunk = from; chunk < to; chunk++) {
        size_t end = (chunk + 1) * CRM_CHUNK < group->held.count ? (chunk + 1) * CRM_CHUNK
                                                                 : group->held.count;
        /* Each sum has a lane for x and one for y, and spin counts in the first. */
        duo before = {0}, pulled = {0}, cross = {0}, change = {0};
        for (size_t i = chunk * CRM_CHUNK; i < end; i++) {
            const crm_kinetics *k = &kinetics[held[i]];
            crm_tether *tether = &tethers[held[i]];
            duo v = {k->v.x, k->v.y}, old = {tether->gained.x, tether->gained.y};
            duo free = old + (duo){tether->pull.x, tether->pull.y} * span;
            duo added = v - free;
            double turn = k->rim - tether->rim_before;
            duo spun = {inertia * tether->rim_before * tether->rim_before};
            before += tether->mass * (old * old + spun);
            pulled += tether->mass * (free * free + spun);
            cross += tether->mass * (free * added + (duo){inertia * tether->rim_before * turn});
            change += tether->mass * (added * added + (duo){inertia * turn * turn});
            tether->gained = (vec){(v - old)[0], (v - old)[1]};
            if (crm_lookout_leaves_leash(k, tether, span) ||
                (edged && group->bodies.items[held[i]].by_side)) {
                *flagged++ = held[i];
            }
        }
        group->energies.items[chunk] = (crm_energies){before[0] + before[1], pulled[0] + pulled[1],
                                                      cross[0] + cross[1], change[0] + change[1]};
    }
    return flagged;
}

/* The share of the contacts' impulses that adds no more kinetic energy than they are allowed to. */
static double allowed_share(const crm_group *group) {
    crm_energies all = {0};
    for (size_t i = 0; i < group->energies.count; i++) {
        const crm_energies *sum = &group->energies.items[i];
        all = (crm_energies){all.before + sum->before, all.pulled + sum->pulled,
                             all.cross + sum->cross, all.change + sum->change};
    }
    double room = greater(greater(all.before, group->sprung_energy) - all.pulled, 0);
    if (2 * all.cross + all.change <= room) {
        return 1;
    }
    for (size_t i = 0; i < group->footings.count; i++) {
        const crm_link *link = &group->links.items[group->footings.items[i]];
        if (link->part && link->part->fixture->def.motion) {
            return 1; /* a mover does honest work */
        }
    }
    return (sqrt(all.cross * all.cross + all.change * room) - all.cross) / all.change;
}

static void scale_colour(const crm_group *group, const crm_colour *colour, double share) {
    for (uint32_t row = 0; row < colour->count; row++) {
        colour->blocks.items[row / CRM_BLOCK].push[row % CRM_BLOCK] *= share;
        colour->blocks.items[row / CRM_BLOCK].grip[row % CRM_BLOCK] *= share;
        if (group->setting->rolling) {
            colour->rolls.items[row / CRM_BLOCK].torque[row % CRM_BLOCK] *= share;
        }
    }
}

static void scale_impulses(crm_group *group, double share) {
    for (size_t i = 0; i < group->held.count; i++) {
        uint32_t body = group->held.items[i];
        crm_kinetics *k = &group->kinetics.items[body];
        crm_tether *tether = &group->tethers.items[body];
        vec excess = vec_scale(
            vec_step(tether->gained, tether->pull, group->now - group->substep_end), 1 - share);
        k->v = vec_sub(k->v, excess);
        k->rim -= (k->rim - tether->rim_before) * (1 - share);
        tether->gained = vec_sub(tether->gained, excess);
        if (crm_lookout_strays(group, body, group->substep_end - group->now)) {
            CRM_KEEP(group, group->flagged, body);
        }
    }
    for (uint32_t zone = 0; zone < crm_zone_count(group); zone++) {
        for (size_t i = 0; i < group->zones.items[zone].colours.count; i++) {
            scale_colour(group, &group->zones.items[zone].colours.items[i], share);
        }
    }
}

void crm_curb_springs(crm_group *group) {
    if (!CRM_RESIZE(group->runtime, group->energies, crm_chunks(group->held.count))) {
        group->failed = true;
        return;
    }
    crm_errand_run(group, (crm_errand){weigh_held, NULL, group->energies.count, CRM_CHUNK,
                                       CRM_ITEMS_A_THREAD / CRM_CHUNK});
    double share = group->failed ? 1 : allowed_share(group);
    if (share < 1) {
        scale_impulses(group, share);
    }
}
