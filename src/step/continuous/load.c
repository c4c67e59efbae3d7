/* From the state into a group. */
#include "step/continuous/contacts.h"

#include "step/continuous/links.h"
#include "step/continuous/run.h"
#include "step/forces.h"

/* In radii: the longest path that a body's first new leash covers. */
#define FIRST_STRIDE 4

/* In units of about one impact. The first lets one circle bounce half a million times in a step. */
enum {
    WORK_A_GROUP = 1 << 21,
    WORK_A_BODY = 1 << 11
};

enum {
    BODIES_A_STRIP = 1024,
    MOST_STRIPS = 64
};

void crm_group_open(crm_group *group, size_t bodies) {
    group->began = crm_outcome_end(&group->outcome);
    group->counts = (crm_counts){0};
    group->links.count = group->queue.count = 0;
    group->held.count = group->watched.count = group->footings.count = group->eased.count = 0;
    group->unused_links = CRM_NOBODY;
    group->mark = group->substeps = group->substep = 0;
    group->owed.count = group->pairings.count = group->loose.count = 0;
    group->drive = (vec){0, 0};
    group->leashes_filed = group->started = group->loosened = group->crowded = false;
    group->now = 0;
    group->work_left = WORK_A_GROUP + WORK_A_BODY * (int64_t)bodies;
    for (group->strips = 1;
         group->strips < MOST_STRIPS && bodies >= 2 * (size_t)BODIES_A_STRIP * group->strips;) {
        group->strips *= 2;
    }
    group->halves_a_body = group->strips == 1 ? 0 : ((uint64_t)group->strips << 33) / bodies;
    uint32_t zones = crm_zone_count(group);
    while (group->zones.count < zones && CRM_KEEP(group, group->zones, (crm_zone){0})) {
    }
    group->failed |= !CRM_RESIZE(group->runtime, group->bodies, bodies) ||
                     !CRM_RESIZE(group->runtime, group->tethers, bodies) ||
                     !CRM_RESIZE(group->runtime, group->starts, bodies) ||
                     !CRM_RESIZE(group->runtime, group->kinetics, bodies + zones);
    for (uint32_t zone = 0; zone < zones && !group->failed; zone++) {
        group->zones.items[zone].colours.count = 0;
        group->kinetics.items[bodies + zone] = (crm_kinetics){0};
    }
}

void crm_group_add_body(crm_group *group, uint32_t body, uint32_t slot) {
    const crm_setting *setting = group->setting;
    const crm_circles *all = &setting->state->circles;
    double r = all->r[slot];
    vec v = vec_scale(all->v[slot], setting->decay);
    vec pull = crm_acceleration(setting->state, all->at[slot], v, r, all->gravity_scale[slot]);
    group->kinetics.items[body] = (crm_kinetics){v, all->spin[slot] * r, 0, all->at[slot], pull};
    group->tethers.items[body] = (crm_tether){.pull = pull,
                                              .centre = setting->reach_at[slot],
                                              .leash = fabs(setting->reach[slot]) - r,
                                              .mass = all->mass[slot]};
    crm_body *own = &group->bodies.items[body];
    own->r = r;
    own->mass = all->mass[slot];
    own->first_link = CRM_NOBODY;
    own->ties = own->contacts = own->footings = own->version = own->forecast = own->mark = 0;
    own->hit_in = CRM_NOBODY;
    own->next_colour = own->rattles = own->jams = own->passing = own->last_met = 0;
    own->colours = 0;
    own->slot = slot;
    own->handle = CRM_NO_HANDLE;
    own->held = own->gone = own->reborn = own->by_side = false;
    own->last_impact = -INFINITY;
    own->leash_until = INFINITY;
    own->stride = FIRST_STRIDE * r;
    own->extent = 0;
    own->carried_by = NULL;
    own->carried_event = 0;
    own->gravity_scale = all->gravity_scale[slot];
    own->extras = all->extras[slot];
}

crm_fixture *crm_tie_fixture(const crm_state *state, const crm_tie *tie, uint32_t kind) {
    crm_fixture *fixture = crm_fixtures_find(&state->fixtures, tie->other);
    bool stands = fixture && fixture->def.enabled && crm_fixture_affects(fixture, kind) &&
                  (fixture->def.sensor != CAROM_SENSOR_NONE) == (tie->type == CRM_TIE_SENSED) &&
                  tie->piece < fixture->part_count &&
                  (fixture->id >= 0 || tie->type == CRM_TIE_PIECE);
    return stands ? fixture : NULL;
}

static void restore_piece(crm_group *group, uint32_t body, const crm_tie *tie,
                          const crm_part *part) {
    crm_touch touch;
    crm_touch_measure(group, body, part, &touch);
    uint32_t id = crm_link_part(group, body, part, CRM_LINK_SOLID);
    if (id != CRM_NOBODY && touch.gap < INFINITY &&
        crm_contact_make(group, id, touch.near.normal, 0)) {
        crm_contact_place_stand_in(group, id, &touch);
        crm_contact_set_offset(group, id, crm_contact_resume(group, id, tie, touch.gap));
    }
}

void crm_group_add_tie(crm_group *group, uint32_t body, const crm_tie *tie) {
    if (tie->type == CRM_TIE_CIRCLE) {
        return;
    }
    crm_body *own = &group->bodies.items[body];
    const crm_fixture *fixture = crm_tie_fixture(group->setting->state, tie, own->extras.kind);
    if (!fixture) {
        return;
    }
    if (tie->type == CRM_TIE_PIECE) {
        restore_piece(group, body, tie, &fixture->parts[tie->piece]);
    } else if (tie->type == CRM_TIE_CARRIED) {
        own->carried_by = fixture;
        own->carried_until = tie->until - group->setting->start;
    } else if (tie->type == CRM_TIE_PASSING) {
        crm_contact_let_pass(group, body, fixture);
    } else {
        uint32_t link = crm_link_part(group, body, fixture->parts, CRM_LINK_SENSOR);
        if (link != CRM_NOBODY) {
            group->links.items[link].sensed = true;
            own->ties++;
        }
    }
}
