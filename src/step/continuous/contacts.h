/* Resting contacts: making and ending them, and the stand-ins of the fixtures that they are on. */
#ifndef CRM_CONTINUOUS_CONTACTS_H
#define CRM_CONTINUOUS_CONTACTS_H

#include "step/continuous/group.h"

enum {
    CRM_BLOCKS_AHEAD = 2 /* that are fetched early; each colour has room for them */
};

/* Where a link's contact is kept. */
typedef struct crm_row {
    crm_block *block;
    crm_roll_block *roll; /* NULL if nothing resists rolling */
    uint32_t lane;
} crm_row;

static inline crm_row crm_contact_row(const crm_group *group, const crm_link *link) {
    const crm_colour *colour = &group->zones.items[link->zone].colours.items[link->colour];
    uint32_t block = link->row / CRM_BLOCK;
    return (crm_row){&colour->blocks.items[block],
                     group->setting->rolling ? &colour->rolls.items[block] : NULL,
                     link->row % CRM_BLOCK};
}

/* Bodies in order meet each colour's rows in order, but the colours are too many for the processor
 * to follow. Each lane fetches its share of a later block. */
static inline __attribute__((always_inline)) void crm_row_fetch_ahead(crm_row row) {
    const char *share =
        (const char *)(row.block + CRM_BLOCKS_AHEAD) + row.lane * sizeof(crm_block) / CRM_BLOCK;
    __builtin_prefetch(share);
    __builtin_prefetch(share + sizeof(crm_block) / CRM_BLOCK / 2);
}

/* The material that counts between a body and a part, or with NULL, the body's own. */
static inline const carom_material *crm_touch_material(const crm_group *group, uint32_t body,
                                                       const crm_part *part) {
    const crm_state *state = group->setting->state;
    if (state->materials.count == 1) {
        return state->materials.items;
    }
    bool named = part && part->fixture->def.material != CAROM_NONE;
    return &state->materials.items[named ? part->fixture->def.material
                                         : group->bodies.items[body].extras.material];
}

/* How a body lies to a part, and how the part moves there, at the present time. */
typedef struct crm_touch {
    crm_nearest near;
    double gap;
    vec point;         /* on the part */
    vec arm;           /* to it from the pivot, if the fixture has a motion */
    vec surface;       /* the part's velocity at the point */
    crm_course course; /* set only if the fixture has a motion */
} crm_touch;

/* The course of a fixture that has a motion, from the present time, as this group has left it. */
crm_course crm_group_course(crm_group *group, const crm_fixture *fixture);
/* The same group's pushes change a flipper's course from now on. */
void crm_group_push_flipper(crm_group *group, const crm_fixture *fixture, const crm_course *course);
/* With the nearest of the part's images, or with a given one. */
void crm_touch_measure(crm_group *group, uint32_t body, const crm_part *part, crm_touch *touch);
void crm_touch_measure_image(crm_group *group, uint32_t body, const crm_part *part, crm_image shift,
                             crm_touch *touch);

/* Whether the touch is on a piece's end that lies flush with a face that the body rests on. */
bool crm_touch_is_flush(crm_group *group, uint32_t body, const crm_touch *touch);
/* Whether impacts, and not a contact, must carry the body: they alone lose no speed round a rail,
 * and they alone slow a flipper. */
bool crm_touch_skims_rail(const crm_group *group, uint32_t body, const crm_part *part,
                          const crm_touch *touch);
bool crm_touch_rides_flipper(crm_group *group, const crm_part *part, const crm_touch *touch);

/* Works out the substeps and the bodies' paces, when they are first needed. */
void crm_group_choose_substeps(crm_group *group);
/* Gives a link a contact, and holds its bodies. False if memory runs out. */
bool crm_contact_make(crm_group *group, uint32_t id, vec normal, double gap);
/* Parts of that, which change only the link, its bodies and its zone. */
bool crm_contact_open(crm_group *group, uint32_t id);
void crm_contact_fill(crm_group *group, uint32_t id, vec normal, double gap);
/* Starts a new contact from its tie's forces. Returns the offset that it should have. */
double crm_contact_resume(crm_group *group, uint32_t id, const crm_tie *tie, double gap);
void crm_contact_release(crm_group *group, uint32_t id);
/* Fills up a colour's last block, as a sweep needs. */
void crm_contacts_pad(crm_group *group, uint32_t zone, uint32_t number);
void crm_contact_set_offset(crm_group *group, uint32_t id, double offset);
/* Moves a fixture's stand-in to where the touch is. */
void crm_contact_place_stand_in(crm_group *group, uint32_t id, const crm_touch *touch);
/* Gives a contact to a link whose two sides overlap and are not about to hit each other. */
void crm_contact_catch_overlap(crm_group *group, uint32_t id);
/* Lets a body through a fixture until it is clear. */
void crm_contact_let_pass(crm_group *group, uint32_t body, const crm_fixture *fixture);
/* Whether a gate lets through a body that touches it with this normal. */
bool crm_gate_is_open(const crm_fixture *fixture, const crm_touch *touch);

#endif
