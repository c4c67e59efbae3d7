/* From a group that has run into its outcome. */
#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"
#include "step/continuous/forecast.h"
#include "step/continuous/run.h"

#include <string.h>

/* Ties are written in place, field by field: a copy of one just made would stall the processor. */
static void name_tie(crm_tie *tie, uint32_t type, int64_t other) {
    memset(tie, 0, sizeof *tie);
    tie->type = type;
    tie->other = other;
}

static void write_contact(crm_group *group, const crm_link *link, crm_tie *tie) {
    crm_row row = crm_contact_row(group, link);
    const crm_block *block = row.block;
    const crm_body *bodies = group->bodies.items;
    crm_row_fetch_ahead(row);
    if (link->part) {
        name_tie(tie, CRM_TIE_PIECE, link->part->fixture->id);
        tie->piece = link->part->number;
    } else {
        name_tie(tie, CRM_TIE_CIRCLE,
                 group->setting->state->circles.rank[bodies[link->body[1]].slot]);
    }
    double to_force = bodies[link->body[0]].mass * block->share_a[row.lane] / group->substep_length;
    tie->force = block->push[row.lane] * to_force;
    tie->friction = block->grip[row.lane] * to_force;
    tie->torque = row.roll ? row.roll->torque[row.lane] * to_force : 0;
    tie->gap = block->slack[row.lane] - block->offset[row.lane];
    tie->offset = block->offset[row.lane];
}

/* Moves a tie to its place among those after it, which are in order. */
static void file_tie(crm_tie *tie, const crm_tie *end, uint32_t rank) {
    tie->rank = rank;
    for (; tie + 1 < end && crm_tie_compare(tie, tie + 1) > 0; tie++) {
        crm_tie next = tie[1];
        tie[1] = tie[0];
        tie[0] = next;
    }
}

static bool stays_carried(const crm_group *group, const crm_body *own) {
    return own->carried_by && own->carried_until > group->setting->dt;
}

/* A body's latest links come first, so the ties are nearly in order if written from the end. */
static void write_ties(crm_group *group, uint32_t body, const crm_result *result, crm_tie *first) {
    const crm_body *own = &group->bodies.items[body];
    uint32_t rank = group->setting->state->circles.rank[own->slot];
    crm_tie *end = first + result->ties;
    crm_tie *tie = end;
    if (stays_carried(group, own)) {
        name_tie(--tie, CRM_TIE_CARRIED, own->carried_by->id);
        tie->until = group->setting->start + own->carried_until;
        file_tie(tie, end, rank);
    }
    for (uint32_t id = own->first_link; tie > first;) {
        const crm_link *link = &group->links.items[id];
        id = link->next[link->body[0] != body];
        if (crm_link_rests(link) && link->body[0] == body) {
            write_contact(group, link, --tie);
        } else if (link->sensed) {
            name_tie(--tie, CRM_TIE_SENSED, link->part->fixture->id);
            tie->sensed.at = result->at;
            tie->sensed.r = own->r;
        } else if (link->type == CRM_LINK_PASSING) {
            name_tie(--tie, CRM_TIE_PASSING, link->part->fixture->id);
        } else {
            continue;
        }
        file_tie(tie, end, rank);
    }
}

static float calm_after(const crm_group *group, uint32_t body, const crm_kinetics *k) {
    const crm_setting *setting = group->setting;
    const crm_circles *all = &setting->state->circles;
    const crm_body *own = &group->bodies.items[body];
    double moved = vec_span(crm_group_offset(group, k->at, all->at[own->slot]));
    if (own->reborn) {
        return 0;
    }
    if (vec_is_zero(group->tethers.items[body].pull)) {
        bool stopped = crm_has_stopped(&setting->state->settings, k->v, own->r) &&
                       moved <= vec_span(k->v) * setting->dt + 1e-2 * CRM_FLUSH * own->r;
        return stopped ? CRM_SETTLED : 0;
    }
    if (!own->contacts) {
        return 0;
    }
    bool piled = group->bodies.count >= CRM_PILE;
    double still = (piled ? CRM_STILL_PACES_IN_A_PILE : CRM_STILL_PACES) * own->pace;
    double radii = own->pace * setting->dt / own->r;
    /* A ball that starts down the gentlest slope is slow, but gaining. */
    if (!piled && vec_span(k->v) - vec_span(all->v[own->slot]) > 0.01 * still * radii) {
        return 0;
    }
    /* A spin that nothing slows may go on in its sleep. */
    bool is_still = vec_span(k->v) < still && moved < 2 * still * setting->dt &&
                    fabs(k->rim - all->spin[own->slot] * own->r) < 4 * still * radii;
    return is_still ? (float)lesser(all->calm[own->slot] + radii / CRM_SETTLING_RADII, CRM_SETTLED)
                    : 0;
}

static uint32_t *write_results(crm_group *group, const void *data, size_t from, size_t to,
                               uint32_t *flagged) {
    (void)data;
    const crm_setting *setting = group->setting;
    const crm_circles *all = &setting->state->circles;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        const crm_body *own = &group->bodies.items[body];
        crm_result *result = &group->outcome.results.items[group->began.results + body];
        *result = (crm_result){.slot = own->slot, .fate = CRM_FATE_GONE};
        if (own->gone) {
            continue;
        }
        const crm_kinetics *k = crm_body_sync(group, body);
        bool same_spin = k->rim == all->spin[own->slot] * own->r;
        result->at = setting->edged ? crm_wrap(&setting->state->settings, k->at) : k->at;
        result->v = k->v;
        result->spin = same_spin ? all->spin[own->slot] : k->rim / own->r;
        result->calm = calm_after(group, body, k);
        result->fate = own->reborn ? CRM_FATE_REBORN : CRM_FATE_MOVED;
        result->ties = own->ties + stays_carried(group, own);
        if (result->ties) {
            write_ties(group, body, result,
                       &group->outcome.ties.items[group->began.ties + group->starts.items[body]]);
        }
    }
    return flagged;
}

static bool has_strayed(const crm_group *group, const crm_body *own) {
    return own->extent > 0 && own->extent > fabs(group->setting->reach[own->slot]);
}

/* Flags the bodies that were reborn or have strayed. */
static uint32_t *count_ties(crm_group *group, const void *data, size_t from, size_t to,
                            uint32_t *flagged) {
    (void)data;
    for (uint32_t body = (uint32_t)from; body < to; body++) {
        const crm_body *own = &group->bodies.items[body];
        group->starts.items[body] = own->gone ? 0 : own->ties + stays_carried(group, own);
        *flagged = body;
        flagged += own->reborn | has_strayed(group, own);
    }
    return flagged;
}

void crm_group_close(crm_group *group) {
    crm_outcome *outcome = &group->outcome;
    group->flagged.count = 0;
    crm_errand_over(group, group->bodies.count, count_ties, NULL);
    if (group->failed) {
        return;
    }
    uint32_t ties = crm_counts_to_starts(group);
    for (size_t i = 0; i < group->flagged.count; i++) {
        const crm_body *own = &group->bodies.items[group->flagged.items[i]];
        if (own->reborn && !own->gone) {
            CRM_KEEP(group, outcome->reborn, crm_body_circle(group, group->flagged.items[i]));
        }
        if (has_strayed(group, own)) {
            CRM_KEEP(group, outcome->strays, ((crm_stray){own->slot, own->extent}));
        }
    }
    if (!CRM_RESIZE(group->runtime, outcome->results, group->began.results + group->bodies.count) ||
        !CRM_RESIZE(group->runtime, outcome->ties, group->began.ties + ties)) {
        group->failed = true;
        return;
    }
    crm_errand_over(group, group->bodies.count, write_results, NULL);
}
