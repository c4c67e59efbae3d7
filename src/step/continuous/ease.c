/* Overlap from growth or placement is taken out by position alone, so that it throws nothing. */
#include "step/continuous/contacts.h"
#include "step/continuous/links.h"
#include "step/continuous/substep.h"

/* All contacts push at once, so each may undo only part of its offset without overshooting. */
#define PUSH_SHARE 0.4
/* In radii: a smaller offset is left to the spring. */
#define LEAST_OFFSET 1e-4

static bool is_shifted(const crm_group *group, uint32_t body) {
    return body != CRM_NOBODY && group->bodies.items[body].mark > group->mark;
}

/* A body's mark, less the group's, is its place among the shifts from 1. */
static crm_shift *find_shift(const crm_group *group, uint32_t body) {
    return is_shifted(group, body)
               ? &group->shifts.items[group->bodies.items[body].mark - group->mark - 1]
               : NULL;
}

static void add_shift(crm_group *group, uint32_t body, vec by, double most) {
    if (is_shifted(group, body)) {
        crm_shift *shift = find_shift(group, body);
        shift->by = vec_add(shift->by, by);
        shift->most = lesser(shift->most, most);
    } else if (CRM_KEEP(group, group->shifts, ((crm_shift){body, by, most}))) {
        group->bodies.items[body].mark = group->mark + (uint32_t)group->shifts.count;
    }
}

/* Shares go by radius: by mass, a small circle between large ones would never get free. */
static void push_apart(crm_group *group, const crm_link *link, crm_row row) {
    const crm_block *block = row.block;
    vec push = vec_scale((vec){block->nx[row.lane], block->ny[row.lane]},
                         PUSH_SHARE * block->offset[row.lane]);
    double pace = block->slow[row.lane] / CRM_SLOW_PACES;
    double most = lesser(CRM_EASING_PACES * pace * group->substep_length,
                         CRM_HARD_FLOOR * block->r[row.lane]);
    double share = link->part ? 1 : group->bodies.items[link->body[1]].r / block->reach[row.lane];
    add_shift(group, link->body[0], vec_scale(push, share), most);
    if (!link->part) {
        add_shift(group, link->body[1], vec_scale(push, share - 1), most);
    }
}

static void gather_shifts(crm_group *group) {
    size_t kept = 0;
    group->shifts.count = 0;
    for (size_t i = 0; i < group->eased.count; i++) {
        uint32_t id = group->eased.items[i];
        crm_link *link = &group->links.items[id];
        link->in_eased = false;
        if (!crm_link_rests(link) || link->shadowed) {
            continue;
        }
        crm_row row = crm_contact_row(group, link);
        if (row.block->offset[row.lane] < LEAST_OFFSET * row.block->r[row.lane]) {
            crm_contact_set_offset(group, id, 0);
            continue;
        }
        link->in_eased = true;
        group->eased.items[kept++] = id;
        push_apart(group, link, row);
    }
    group->eased.count = kept;
}

/* Takes out of a shift all that would carry the body further into a fixture. */
static void respect_fixtures(crm_group *group, crm_shift *shift) {
    for (int round = 0; round < 3; round++) {
        bool clear = true;
        CRM_EACH_LINK(group, shift->body, id) {
            const crm_link *link = &group->links.items[id];
            if (link->type != CRM_LINK_SOLID || link->shadowed ||
                crm_link_passes(group, shift->body, link->part->fixture)) {
                continue;
            }
            crm_touch touch;
            crm_touch_measure(group, shift->body, link->part, &touch);
            double into = -vec_dot(shift->by, touch.near.normal) - greater(touch.gap, 0);
            if (into > 1e-6 * shift->most) {
                shift->by = vec_step(shift->by, touch.near.normal, into);
                clear = false;
            }
        }
        if (clear) {
            return;
        }
    }
    shift->by = (vec){0, 0};
}

/* Whatever a shift does to a contact's gap goes into its offset, so that the spring feels nothing.
 */
static void pass_on(crm_group *group, const crm_shift *shift) {
    CRM_EACH_LINK(group, shift->body, id) {
        const crm_link *link = &group->links.items[id];
        const crm_shift *other = find_shift(group, crm_link_other(link, shift->body));
        if (!crm_link_rests(link) || link->shadowed || (other && other < shift)) {
            continue;
        }
        crm_row row = crm_contact_row(group, link);
        vec by = other ? vec_sub(shift->by, other->by) : shift->by;
        double opened = (link->body[0] == shift->body ? 1 : -1) *
                        vec_dot(by, (vec){row.block->nx[row.lane], row.block->ny[row.lane]});
        double slack = row.block->slack[row.lane];
        row.block->slack[row.lane] += opened;
        crm_contact_set_offset(
            group, id, greater(row.block->offset[row.lane] - opened - greater(slack, 0), 0));
    }
}

void crm_ease_overlaps(crm_group *group) {
    gather_shifts(group);
    for (size_t i = 0; i < group->shifts.count; i++) {
        crm_shift *shift = &group->shifts.items[i];
        double length = vec_length(shift->by);
        if (length > shift->most) {
            shift->by = vec_scale(shift->by, shift->most / length);
        }
        respect_fixtures(group, shift);
    }
    for (size_t i = 0; i < group->shifts.count; i++) {
        const crm_shift *shift = &group->shifts.items[i];
        vec *at = &group->kinetics.items[shift->body].at;
        *at = vec_add(*at, shift->by);
        pass_on(group, shift);
    }
    group->mark += (uint32_t)group->shifts.count;
}
