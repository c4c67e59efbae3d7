/* Turns pairings into links and contacts, zone by zone as a sweep goes, so threads can share it. */
#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"
#include "step/continuous/run.h"

/* Returns whether the link is done with: it has its contact, and no offset. */
static bool weave_link(crm_group *group, uint32_t id) {
    const crm_state *state = group->setting->state;
    const crm_pairing *pairing = &group->pairings.items[id];
    crm_body *a = &group->bodies.items[pairing->body[0]];
    crm_body *b = &group->bodies.items[pairing->body[1]];
    crm_touch_rule rule = state->kinds.count == 1
                              ? crm_touch_between(state, 0, 0)
                              : crm_touch_between(state, a->extras.kind, b->extras.kind);
    crm_link *link = &group->links.items[id];
    *link = (crm_link){.body = {pairing->body[0], pairing->body[1]},
                       .next = {a->first_link, b->first_link},
                       .colour = CRM_NOBODY,
                       .type = CRM_LINK_CIRCLE,
                       .merges = rule.action == CAROM_TOUCH_MERGE};
    a->first_link = b->first_link = id;
    if (!pairing->tie || !crm_contact_open(group, id)) {
        return false;
    }
    vec apart = crm_group_offset(group, group->kinetics.items[link->body[0]].at,
                                 group->kinetics.items[link->body[1]].at);
    /* The first sweep finds the normal, unless the two have one centre. */
    crm_contact_fill(group, id, (vec){1, 0}, 0);
    double offset = crm_contact_resume(group, id, pairing->tie, vec_length(apart) - (a->r + b->r));
    crm_row row = crm_contact_row(group, link);
    crm_row_fetch_ahead(row);
    row.block->offset[row.lane] = offset;
    return offset == 0;
}

/* The first pairing whose first body is in this half of a strip, or beyond. */
static uint32_t seek_half(const crm_group *group, uint32_t half) {
    size_t low = 0;
    size_t high = group->pairings.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (crm_half_strip(group, group->pairings.items[middle].body[0]) < half) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return (uint32_t)low;
}

/* Flags the links that are not done with. A strip also flags those of the zone that fits no other.
 */
static uint32_t *weave_zones(crm_group *group, const void *data, size_t from, size_t to,
                             uint32_t *flagged) {
    bool seams = *(const bool *)data;
    for (uint32_t strip = (uint32_t)from + (seams && from == 0); strip < to; strip++) {
        uint32_t zone = strip + (seams ? group->strips : 0);
        uint32_t end = seek_half(group, seams ? 2 * strip : 2 * strip + 2);
        for (uint32_t id = seek_half(group, 2 * strip - seams); id < end; id++) {
            const crm_pairing *pairing = &group->pairings.items[id];
            uint32_t own = crm_zone_of(group, pairing->body[0], pairing->body[1]);
            if (own == zone ? !weave_link(group, id) : own == group->strips && !seams) {
                *flagged++ = id;
            }
        }
    }
    return flagged;
}

static void finish_link(crm_group *group, uint32_t id) {
    const crm_pairing *pairing = &group->pairings.items[id];
    const crm_link *link = &group->links.items[id];
    if (!pairing->tie) {
        CRM_KEEP(group, group->loose, id);
    } else if (crm_link_rests(link)) {
        crm_row row = crm_contact_row(group, link);
        crm_contact_set_offset(group, id, row.block->offset[row.lane]);
    } else {
        group->failed = true;
    }
}

static void weave_strips(crm_group *group) {
    size_t most = 0;
    for (uint32_t strip = 0; strip < group->strips; strip++) {
        size_t count = seek_half(group, 2 * strip + 2) - seek_half(group, 2 * strip);
        most = count > most ? count : most;
    }
    size_t first = group->flagged.count;
    crm_errand_run(group, (crm_errand){weave_zones, &(bool){false}, group->strips, most, 1});
    crm_errand_run(group, (crm_errand){weave_zones, &(bool){true}, group->strips, most, 1});
    for (size_t i = first; i < group->flagged.count && !group->failed; i++) {
        uint32_t id = group->flagged.items[i];
        const crm_pairing *pairing = &group->pairings.items[id];
        if (crm_zone_of(group, pairing->body[0], pairing->body[1]) != group->strips ||
            !weave_link(group, id)) {
            finish_link(group, id);
        }
    }
    group->flagged.count = first;
}

/* Flags them. */
static uint32_t *hold_bodies(crm_group *group, const void *data, size_t from, size_t to,
                             uint32_t *flagged) {
    (void)data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        if (group->bodies.items[body].contacts) {
            group->bodies.items[body].held = true;
            group->kinetics.items[body].a = (vec){0, 0};
            *flagged++ = body;
        }
    }
    return flagged;
}

static void hold_all(crm_group *group) {
    size_t first = group->flagged.count;
    crm_errand_over(group, group->bodies.count, hold_bodies, NULL);
    for (size_t i = first; i < group->flagged.count; i++) {
        CRM_KEEP(group, group->held, group->flagged.items[i]);
    }
    group->flagged.count = first;
    group->substep = 1;
    group->substep_end = crm_substep_end(group, 1);
}

void crm_group_weave(crm_group *group) {
    size_t count = group->pairings.count;
    if (group->failed || !CRM_RESIZE(group->runtime, group->links, count)) {
        group->failed = true;
        return;
    }
    bool tied = false;
    for (size_t id = 0; id < count && !tied; id++) {
        tied = group->pairings.items[id].tie != NULL;
    }
    if (tied) {
        crm_group_choose_substeps(group);
    }
    if (group->strips > 1) {
        weave_strips(group);
    }
    for (uint32_t id = 0; id < count && group->strips == 1; id++) {
        if (!weave_link(group, id)) {
            finish_link(group, id);
        }
    }
    if (tied) {
        hold_all(group);
    }
}
