/* From a group that has run into its outcome. */
#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"
#include "step/continuous/forecast.h"
#include "step/continuous/run.h"

static crm_tie contact_tie(crm_group *group, const crm_link *link) {
    crm_row row = crm_contact_row(group, link);
    const crm_block *block = row.block;
    const crm_body *bodies = group->bodies.items;
    double to_force = bodies[link->body[0]].mass * block->share_a[row.lane] / group->substep_length;
    crm_tie tie = {.force = block->push[row.lane] * to_force,
                   .friction = block->grip[row.lane] * to_force,
                   .torque = row.roll ? row.roll->torque[row.lane] * to_force : 0,
                   .gap = block->slack[row.lane] - block->offset[row.lane],
                   .offset = block->offset[row.lane]};
    if (link->part) {
        tie.type = CRM_TIE_PIECE;
        tie.other = link->part->fixture->id;
        tie.piece = link->part->number;
    } else {
        tie.type = CRM_TIE_CIRCLE;
        tie.other = group->setting->state->circles.rank[bodies[link->body[1]].slot];
    }
    return tie;
}

/* Keeps the ties from `first` to `end` in order, and returns the new end. */
static crm_tie *insert_tie(const crm_tie *first, crm_tie *end, uint32_t rank, crm_tie tie) {
    crm_tie *at = end;
    tie.rank = rank;
    for (; at > first && crm_tie_compare(at - 1, &tie) > 0; at--) {
        *at = at[-1];
    }
    *at = tie;
    return end + 1;
}

static bool stays_carried(const crm_group *group, const crm_body *own) {
    return own->carried_by && own->carried_until > group->setting->dt;
}

static void write_ties(crm_group *group, uint32_t body, vec at, crm_tie *first) {
    const crm_body *own = &group->bodies.items[body];
    uint32_t rank = group->setting->state->circles.rank[own->slot];
    crm_tie *end = first;
    for (uint32_t id = own->first_link; end < first + own->ties;) {
        const crm_link *link = &group->links.items[id];
        id = link->next[link->body[0] != body];
        if (crm_link_rests(link) && link->body[0] == body) {
            end = insert_tie(first, end, rank, contact_tie(group, link));
        } else if (link->sensed) {
            end = insert_tie(first, end, rank,
                             (crm_tie){.type = CRM_TIE_SENSED,
                                       .other = link->part->fixture->id,
                                       .sensed = {at, own->r}});
        } else if (link->type == CRM_LINK_PASSING) {
            end = insert_tie(first, end, rank,
                             (crm_tie){.type = CRM_TIE_PASSING, .other = link->part->fixture->id});
        }
    }
    if (stays_carried(group, own)) {
        insert_tie(first, end, rank,
                   (crm_tie){.type = CRM_TIE_CARRIED,
                             .other = own->carried_by->id,
                             .until = group->setting->start + own->carried_until});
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

/* Each body's mark is the place of its ties among the group's. */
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
            write_ties(group, body, result->at,
                       &group->outcome.ties.items[group->began.ties + own->mark]);
        }
    }
    return flagged;
}

void crm_group_close(crm_group *group) {
    crm_outcome *outcome = &group->outcome;
    uint32_t ties = 0;
    for (uint32_t body = 0; body < group->bodies.count; body++) {
        crm_body *own = &group->bodies.items[body];
        own->mark = ties;
        ties += own->gone ? 0 : own->ties + stays_carried(group, own);
        if (own->reborn && !own->gone) {
            CRM_KEEP(group, outcome->reborn, crm_body_circle(group, body));
        }
        if (own->extent > 0 && own->extent > fabs(group->setting->reach[own->slot])) {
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
