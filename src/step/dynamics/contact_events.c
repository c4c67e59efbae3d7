#include "step/dynamics/contact_events.h"

#include "step/dynamics/merge.h"
#include "step/dynamics/motion.h"

/* Walks two lists of cached contacts in step. */
typedef struct comparison {
    const crm_contact_cache *contacts[2]; /* before, after */
    size_t next[2];
} comparison;

static int compare_partners(const crm_cached_contact *a, const crm_cached_contact *b) {
    crm_cached_contact same_piece = *b;
    same_piece.piece = a->piece;
    return crm_contact_compare(a, &same_piece);
}

/* The next contact in one list, or NULL. */
static const crm_cached_contact *peek(comparison *walk, int side) {
    const crm_contact_cache *contacts = walk->contacts[side];
    for (size_t *next = &walk->next[side]; *next < contacts->count; ++*next) {
        const crm_cached_contact *contact = &contacts->items[*next];
        if (contact->type <= CRM_CONTACT_PIECE &&
            (*next == 0 || compare_partners(contact - 1, contact) != 0)) {
            return contact;
        }
    }
    return NULL;
}

/* The next contact that only one list has, or NULL. */
static const crm_cached_contact *next_change(comparison *walk, int32_t *type) {
    for (;;) {
        const crm_cached_contact *before = peek(walk, 0);
        const crm_cached_contact *after = peek(walk, 1);
        int order = before && after ? compare_partners(before, after) : before ? -1 : 1;
        walk->next[0] += order <= 0;
        walk->next[1] += order >= 0;
        if (order != 0) {
            *type = order < 0 ? CAROM_EVENT_RELEASE : CAROM_EVENT_CONTACT;
            return order < 0 ? before : after;
        }
    }
}

size_t crm_count_contact_changes(const crm_contact_cache *before, const crm_contact_cache *after) {
    comparison walk = {{before, after}};
    size_t count = 0;
    int32_t type = 0;
    while (next_change(&walk, &type)) {
        count++;
    }
    return count;
}

/* Points at the circle; 0 if its partner has gone. */
static vec normal_of(const crm_state *state, const crm_cached_contact *contact,
                     const crm_circle *circle) {
    const crm_circles *all = &state->circles;
    if (contact->type == CRM_CONTACT_CIRCLE) {
        uint32_t slot = all->slots.items[contact->other];
        if (slot == CRM_NO_SLOT) {
            return (vec){0, 0};
        }
        crm_circle other = crm_circles_get(all, slot);
        return crm_meet(&state->settings, circle, &other).normal;
    }
    const crm_fixture *fixture = crm_fixtures_find(&state->fixtures, contact->other);
    if (!fixture || contact->piece >= fixture->part_count) {
        return (vec){0, 0};
    }
    crm_leg leg = fixture->leg;
    if (fixture->def.motion) {
        crm_course course = crm_course_first(state, fixture);
        leg = crm_course_at(state, fixture, &course, state->settings.dt).leg;
    }
    const crm_part *part = &fixture->parts[contact->piece];
    vec at = crm_part_image(part, circle->at, crm_period(&state->settings));
    return vec_turn(crm_piece_nearest(&part->piece, crm_leg_to_local(&leg, at)).normal, leg.turn);
}

static void report(const crm_state *state, const crm_cached_contact *contact, int32_t type,
                   crm_event_log *log) {
    const crm_circles *all = &state->circles;
    bool paired = contact->type == CRM_CONTACT_CIRCLE;
    bool wall = !paired && contact->other < 0;
    carom_event event = {.time = crm_time_at(state, state->steps + 1),
                         .type = type,
                         .side = wall ? CRM_WALL_SIDE(contact->other) : CAROM_NONE,
                         .circle = all->ids.items[contact->rank],
                         .other = paired ? all->ids.items[contact->other] : CAROM_NONE,
                         .fixture = paired || wall ? CAROM_NONE : contact->other};
    crm_circle circle = {0};
    if (all->slots.items[contact->rank] != CRM_NO_SLOT) {
        circle = crm_circles_get(all, all->slots.items[contact->rank]);
        event.normal = normal_of(state, contact, &circle);
        event.at = crm_wrap(&state->settings, vec_step(circle.at, event.normal, -circle.r));
        event.r = circle.r;
        event.kind = circle.extras.kind;
    }
    crm_event_log_append(log, &event, circle.v);
}

void crm_report_contacts(const crm_state *state, const crm_contact_cache *before, int32_t recorded,
                         crm_event_log *log) {
    comparison walk = {{before, &state->contacts}};
    int32_t type = 0;
    for (const crm_cached_contact *contact = next_change(&walk, &type); contact;
         contact = next_change(&walk, &type)) {
        if (recorded & type) {
            report(state, contact, type, log);
        }
    }
}
