#include "step/continuous/lookout.h"

#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"

static bool may_meet_part(const crm_group *group, const crm_link *link, double span) {
    if (link->type != CRM_LINK_SOLID || link->part->fixture->posed ||
        link->part->piece.shape == CRM_PIECE_RAIL || !vec_is_zero(group->setting->period)) {
        return true;
    }
    crm_flight flight = crm_body_flight(group, link->body[0]);
    crm_nearest near = crm_piece_nearest(&link->part->piece, flight.at);
    return near.distance + (vec_dot(near.normal, flight.v) - vec_span(flight.a) * span) * span <=
           group->bodies.items[link->body[0]].r;
}

static inline bool circles_are_clear(const crm_group *group, const crm_watch *watch, double span,
                                     vec period) {
    const crm_kinetics *a = &group->kinetics.items[watch->body[0]];
    const crm_kinetics *b = &group->kinetics.items[watch->body[1]];
    vec offset = vec_sub(a->at, b->at);
    vec v = vec_sub(a->v, b->v);
    if (a->since != b->since || a->since != group->now) {
        crm_flight first = crm_body_flight(group, watch->body[0]);
        crm_flight second = crm_body_flight(group, watch->body[1]);
        offset = vec_sub(first.at, second.at);
        v = vec_sub(first.v, second.v);
    }
    offset = vec_nearest_image(offset, period);
    double reach = watch->reach + (vec_span(v) + vec_span(vec_sub(a->a, b->a)) * span) * span;
    return vec_dot(offset, offset) > reach * reach;
}

static uint32_t *check_watched(crm_group *group, const void *data, size_t from, size_t to,
                               uint32_t *flagged) {
    (void)data;
    const double span = group->substep_end - group->now;
    const vec period = group->setting->period;
    const crm_watch *watched = group->watched.items;
    for (size_t i = from; i < to; i++) {
        if (watched[i].body[1] != CRM_NOBODY &&
            circles_are_clear(group, &watched[i], span, period)) {
            continue;
        }
        const crm_link *link = &group->links.items[watched[i].link];
        if (link->type != CRM_LINK_UNUSED && !crm_link_rests(link) &&
            (!link->part || may_meet_part(group, link, span))) {
            *flagged++ = link->body[0];
        }
    }
    return flagged;
}

void crm_lookout_links(crm_group *group) {
    crm_errand_over(group, group->watched.count, check_watched, NULL);
}

static bool may_sink(const crm_group *group, const crm_link *link) {
    if (link->shadowed || link->part->fixture->def.motion ||
        link->part->piece.shape == CRM_PIECE_RAIL) {
        return true;
    }
    crm_row row = crm_contact_row(group, link);
    vec normal = {row.block->nx[row.lane], row.block->ny[row.lane]};
    double sinking =
        -vec_dot(normal, group->kinetics.items[link->body[0]].v) * group->substep_length;
    return sinking - row.block->slack[row.lane] > 0.5 * CRM_HARD_FLOOR * row.block->r[row.lane] ||
           row.block->offset[row.lane] > 0;
}

void crm_lookout_footings(crm_group *group) {
    for (size_t i = 0; i < group->footings.count; i++) {
        const crm_link *link = &group->links.items[group->footings.items[i]];
        if (link->part && crm_link_rests(link) && may_sink(group, link)) {
            CRM_KEEP(group, group->flagged, link->body[0]);
        }
    }
}
