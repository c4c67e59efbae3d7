#include "step/continuous/contacts.h"

#include "base/maths.h"
#include "step/continuous/links.h"

static void hold(crm_group *group, uint32_t body) {
    crm_body *own = &group->bodies.items[body];
    if (own->held || !CRM_KEEP(group, group->held, body)) {
        return;
    }
    if (group->held.count == 1) {
        double done = lesser(floor(group->now / group->substep_length), group->substeps - 1);
        group->substep = (uint32_t)done + 1;
        group->substep_end = greater(crm_substep_end(group, group->substep), group->now);
    }
    crm_body_sync(group, body)->a = (vec){0, 0};
    group->tethers.items[body].pulled_until = group->now;
    own->held = true;
    own->version++;
    /* At the step's start, the links are watched all at once. */
    if (group->started) {
        CRM_EACH_LINK(group, body, id) {
            crm_link_watch(group, id);
        }
    }
}

/* The first colour that neither body has. */
static uint32_t take_colour(crm_body *a, crm_body *b) {
    uint64_t taken = a->colours | b->colours;
    if (taken == UINT64_MAX) {
        uint32_t beyond = a->next_colour > b->next_colour ? a->next_colour : b->next_colour;
        a->next_colour = b->next_colour = beyond + 1;
        return 64 + beyond;
    }
    uint32_t colour = (uint32_t)__builtin_ctzll(~taken);
    a->colours |= UINT64_C(1) << colour;
    b->colours |= UINT64_C(1) << colour;
    return colour;
}

static void move_row(crm_row to, crm_row from) {
#define MOVE(where, name) to.where->name[to.lane] = from.where->name[from.lane]
    MOVE(block, a), MOVE(block, b), MOVE(block, nx), MOVE(block, ny);
    MOVE(block, share_a), MOVE(block, share_b), MOVE(block, push), MOVE(block, grip);
    MOVE(block, slack), MOVE(block, friction), MOVE(block, r), MOVE(block, reach);
    MOVE(block, offset), MOVE(block, slow), MOVE(block, link);
    if (to.roll) {
        MOVE(roll, per_ra), MOVE(roll, per_rb), MOVE(roll, limit), MOVE(roll, torque);
    }
#undef MOVE
}

/* A lane with no contact joins the blank body to itself, and is never flagged. */
static void blank_row(const crm_group *group, crm_row row, uint32_t zone) {
    static crm_block block = {.share_a = {1}, .r = {1}};
    static crm_roll_block roll = {.per_ra = {1}};
    move_row(row, (crm_row){&block, &roll, 0});
    row.block->a[row.lane] = row.block->b[row.lane] = (uint32_t)group->bodies.count + zone;
}

static bool add_row(crm_group *group, crm_link *link, uint32_t number) {
    link->zone = (uint8_t)crm_zone_of(group, link->body[0], link->body[!link->part]);
    crm_zone *zone = &group->zones.items[link->zone];
    for (; zone->colours.count <= number; zone->colours.count++) {
        if (!CRM_RESERVE(group->runtime, zone->colours, zone->colours.count + 1)) {
            return false;
        }
        crm_colour *fresh = &zone->colours.items[zone->colours.count];
        if (zone->colours.count == zone->colours_made) {
            *fresh = (crm_colour){0};
            zone->colours_made++;
        }
        fresh->count = 0;
    }
    crm_colour *colour = &zone->colours.items[number];
    size_t blocks = colour->count / CRM_BLOCK + 1;
    if (!CRM_RESERVE(group->runtime, colour->blocks, blocks + CRM_BLOCKS_AHEAD) ||
        (group->setting->rolling && !CRM_RESERVE(group->runtime, colour->rolls, blocks))) {
        return false;
    }
    link->colour = number;
    link->row = colour->count++;
    colour->padded = false;
    return true;
}

void crm_contacts_pad(crm_group *group, uint32_t zone, uint32_t number) {
    crm_colour *colour = &group->zones.items[zone].colours.items[number];
    crm_link spare = {.zone = (uint8_t)zone, .colour = number, .row = colour->count};
    for (; spare.row % CRM_BLOCK; spare.row++) {
        blank_row(group, crm_contact_row(group, &spare), zone);
    }
    colour->padded = true;
}

void crm_contact_fill(crm_group *group, uint32_t id, vec normal, double gap) {
    const crm_link *link = &group->links.items[id];
    bool fixed = link->part != NULL;
    const crm_body *a = &group->bodies.items[link->body[0]];
    const crm_body *b = &group->bodies.items[link->body[!fixed]];
    const carom_material *first = crm_touch_material(group, link->body[0], link->part);
    const carom_material *second = crm_touch_material(group, link->body[!fixed], link->part);
    const crm_body *smaller = a->r <= b->r ? a : b;
    crm_row row = crm_contact_row(group, link);
    crm_block *block = row.block;
    uint32_t lane = row.lane;
    double per_mass = 1 / (a->mass + b->mass);
    block->a[lane] = link->body[0];
    block->b[lane] = fixed ? (uint32_t)group->kinetics.count - 1 : link->body[1];
    block->nx[lane] = normal.x;
    block->ny[lane] = normal.y;
    block->share_a[lane] = fixed ? 1 : b->mass * per_mass;
    block->share_b[lane] = fixed ? 0 : a->mass * per_mass;
    block->push[lane] = block->grip[lane] = block->offset[lane] = 0;
    block->slack[lane] = gap;
    block->friction[lane] = greater(first->friction, second->friction);
    block->r[lane] = smaller->r;
    block->reach[lane] = a->r + b->r;
    block->slow[lane] = CRM_SLOW_PACES * smaller->pace;
    block->link[lane] = id;
    if (row.roll) {
        row.roll->per_ra[lane] = 1 / a->r;
        row.roll->per_rb[lane] = 1 / b->r;
        row.roll->limit[lane] = greater(first->rolling, second->rolling) * smaller->r;
        row.roll->torque[lane] = 0;
    }
}

bool crm_contact_open(crm_group *group, uint32_t id) {
    crm_link *link = &group->links.items[id];
    bool fixed = link->part != NULL;
    crm_body *a = &group->bodies.items[link->body[0]];
    crm_body *b = &group->bodies.items[link->body[!fixed]];
    if (!add_row(group, link, take_colour(a, b))) {
        return false;
    }
    a->ties++;
    a->footings += fixed;
    a->contacts++;
    b->contacts += !fixed;
    return true;
}

double crm_contact_resume(crm_group *group, uint32_t id, const crm_tie *tie, double gap) {
    crm_row row = crm_contact_row(group, &group->links.items[id]);
    crm_block *block = row.block;
    double mass = group->bodies.items[block->a[row.lane]].mass * block->share_a[row.lane];
    double per_force = group->substep_length / mass;
    block->push[row.lane] = tie->force * per_force;
    block->grip[row.lane] = tie->friction * per_force;
    if (row.roll) {
        row.roll->torque[row.lane] = tie->torque * per_force;
    }
    /* Overlap that came between steps is from growth or placement. */
    double grown = lesser(tie->gap, 0) - gap;
    return tie->offset + (grown > 1e-3 * CRM_FLUSH * block->r[row.lane] ? grown : 0);
}

bool crm_contact_make(crm_group *group, uint32_t id, vec normal, double gap) {
    crm_group_choose_substeps(group);
    crm_link *link = &group->links.items[id];
    if (link->part && !link->in_footings) {
        link->in_footings = CRM_KEEP(group, group->footings, id);
    }
    if ((link->part && !CRM_KEEP(group, group->kinetics, (crm_kinetics){0})) ||
        !crm_contact_open(group, id)) {
        group->failed = true;
        return false;
    }
    hold(group, link->body[0]);
    hold(group, link->body[!link->part]);
    crm_contact_fill(group, id, normal, gap);
    crm_row row = crm_contact_row(group, &group->links.items[id]);
    if (gap < -CRM_FLUSH * row.block->r[row.lane]) {
        crm_contact_set_offset(group, id, -gap);
    }
    return true;
}

void crm_contact_release(crm_group *group, uint32_t id) {
    crm_link *link = &group->links.items[id];
    crm_colour *colour = &group->zones.items[link->zone].colours.items[link->colour];
    crm_link last = {.zone = link->zone, .colour = link->colour, .row = --colour->count};
    colour->padded = false;
    crm_row from = crm_contact_row(group, &last);
    group->links.items[from.block->link[from.lane]].row = link->row;
    move_row(crm_contact_row(group, link), from);
    for (int end = 0; end < 2 && link->body[end] != CRM_NOBODY; end++) {
        crm_body *body = &group->bodies.items[link->body[end]];
        body->colours &= link->colour < 64 ? ~(UINT64_C(1) << link->colour) : UINT64_MAX;
        body->footings -= link->part != NULL;
        group->loosened |= --body->contacts == 0;
    }
    group->bodies.items[link->body[0]].ties--;
    link->colour = CRM_NOBODY;
    link->shadowed = link->yielding = false;
    crm_link_watch(group, id);
}

void crm_contact_set_offset(crm_group *group, uint32_t id, double offset) {
    crm_link *link = &group->links.items[id];
    crm_row row = crm_contact_row(group, link);
    row.block->slack[row.lane] += offset - row.block->offset[row.lane];
    row.block->offset[row.lane] = offset;
    if (offset > 0 && !link->in_eased) {
        link->in_eased = CRM_KEEP(group, group->eased, id);
    }
}

void crm_contact_place_stand_in(crm_group *group, uint32_t id, const crm_touch *touch) {
    crm_link *link = &group->links.items[id];
    crm_row row = crm_contact_row(group, link);
    double r = group->bodies.items[link->body[0]].r;
    /* As large as the body, so that even a centre inside the fixture stays in front of it. */
    double behind = link->shadowed ? 3 * r : greater(touch->gap + 2 * r, 0.5 * r);
    vec at = vec_step(crm_body_flight(group, link->body[0]).at, touch->near.normal, -behind);
    group->kinetics.items[row.block->b[row.lane]] =
        (crm_kinetics){.v = touch->surface, .since = group->now, .at = at};
    link->on_face = !touch->near.on_end;
    link->sunk = (float)greater(-touch->gap / r, 0);
}

void crm_contact_let_pass(crm_group *group, uint32_t body, const crm_fixture *fixture) {
    CRM_EACH_LINK(group, body, id) {
        const crm_link *link = &group->links.items[id];
        if (link->part && link->part->fixture == fixture && crm_link_rests(link)) {
            crm_contact_release(group, id);
        }
    }
    crm_link_part(group, body, fixture->parts, CRM_LINK_PASSING);
}

static bool is_closing(vec normal, vec v, vec other_v) {
    return vec_dot(normal, vec_sub(other_v, v)) >
           2 * CRM_LEAST_APPROACH * (vec_span(v) + vec_span(other_v));
}

static void catch_part(crm_group *group, uint32_t id) {
    uint32_t body = group->links.items[id].body[0];
    const crm_part *part = group->links.items[id].part;
    crm_touch touch;
    crm_touch_measure(group, body, part, &touch);
    if (touch.gap >= -CRM_FLUSH * group->bodies.items[body].r ||
        crm_link_passes(group, body, part->fixture)) {
        return;
    }
    if (crm_gate_is_open(part->fixture, &touch)) {
        crm_contact_let_pass(group, body, part->fixture);
    } else if (!is_closing(touch.near.normal, crm_body_flight(group, body).v, touch.surface) &&
               !crm_touch_rides_flipper(group, part, &touch) &&
               crm_contact_make(group, id, touch.near.normal, touch.gap)) {
        group->links.items[id].shadowed = crm_touch_is_flush(group, body, &touch);
        crm_contact_place_stand_in(group, id, &touch);
    }
}

/* Circles with one centre part along a direction that differs from pair to pair. */
static vec any_direction(const crm_link *link) {
    return crm_turn(2.399963229728653 * (link->body[0] * 7.0 + link->body[1]));
}

static void catch_circle(crm_group *group, uint32_t id) {
    const crm_link *link = &group->links.items[id];
    double ra = group->bodies.items[link->body[0]].r;
    double rb = group->bodies.items[link->body[1]].r;
    crm_flight a = crm_body_flight(group, link->body[0]);
    crm_flight b = crm_body_flight(group, link->body[1]);
    vec offset = crm_group_offset(group, a.at, b.at);
    double apart = vec_length(offset);
    vec normal = apart > 0 ? vec_scale(offset, 1 / apart) : any_direction(link);
    if (!is_closing(vec_scale(offset, 1 / (ra + rb)), a.v, b.v)) {
        crm_contact_make(group, id, normal, apart - ra - rb);
    }
}

void crm_contact_catch_overlap(crm_group *group, uint32_t id) {
    const crm_link *link = &group->links.items[id];
    if (crm_link_rests(link)) {
        return;
    }
    if (link->type == CRM_LINK_CIRCLE && crm_link_overlaps(group, link)) {
        catch_circle(group, id);
    } else if (link->type == CRM_LINK_SOLID) {
        catch_part(group, id);
    }
}
