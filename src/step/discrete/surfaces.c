/* One circle against the walls, the fixtures, and the sides that wrap or are open. */
#include "step/discrete/discrete.h"
#include "step/dynamics/impact_rule.h"
#include "step/dynamics/then.h"

#include <stdlib.h>

enum {
    MOST_PUSHES = 4 /* out of the parts of one fixture, as in the corner of a chain */
};

typedef struct visit {
    const crm_discrete *step;
    crm_state *state;
    crm_discrete_worker *worker;
    uint32_t slot;
    vec at, v, period;
    double r, growth;
    crm_turns image;
    bool disturbed;
    const crm_fixture *acting; /* the one that it has hit, if that has a `then` */
} visit;

/* A part that the circle overlaps. */
typedef struct overlap {
    const crm_part *part;
    double distance;
    vec normal, surface_v;
    bool from_front; /* of a gate */
} overlap;

static const carom_material *material_against(const visit *circle, int32_t named) {
    int32_t own = circle->state->circles.extras[circle->slot].material;
    return &circle->state->materials.items[named == CAROM_NONE ? own : named];
}

/* Damps and kicks a circle that has just rebounded from the velocity `before`, and reports the hit.
 */
static void finish_hit(visit *circle, const carom_material *material, vec before, vec surface,
                       carom_event *event) {
    circle->v = crm_damp_and_kick(material, circle->v, surface, event->normal,
                                  crm_kick(material, event->speed));
    event->at = crm_wrap(&circle->state->settings, vec_step(circle->at, event->normal, -circle->r));
    event->impulse = circle->state->circles.mass[circle->slot] *
                     vec_dot(vec_sub(circle->v, before), event->normal);
    crm_report(circle->step, circle->worker, event, circle->v);
    crm_tally(circle->step, circle->worker, &circle->state->counts.hits);
}

/* How far inside a side the circle's centre is, plus `extra`: only the sign is of use. */
static double room_at(const visit *circle, int side, double extra) {
    const carom_settings *settings = &circle->state->settings;
    bool across = side < CAROM_SIDE_YMIN;
    double at = across ? circle->at.x : circle->at.y;
    if (side % 2) {
        return (across ? settings->max.x : settings->max.y) - (at - extra);
    }
    return (at + extra) - (across ? settings->min.x : settings->min.y);
}

static vec inwards_from(int side) {
    static const vec normals[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    return normals[side];
}

static void meet_wall(visit *circle, int side) {
    const carom_settings *settings = &circle->state->settings;
    const carom_material *material = material_against(circle, settings->bounds_material);
    vec corner = side % 2 ? settings->max : settings->min;
    double inwards = side % 2 ? -1 : 1;
    vec before = circle->v;
    double speed = -vec_dot(before, inwards_from(side)) + circle->growth;
    double after =
        inwards * (circle->growth + fabs(speed) * crm_restitution(material, fabs(speed)));
    if (side < CAROM_SIDE_YMIN) {
        circle->at.x = corner.x + inwards * circle->r;
        circle->v.x = after;
    } else {
        circle->at.y = corner.y + inwards * circle->r;
        circle->v.y = after;
    }
    circle->disturbed = true;
    if (speed > 0) {
        carom_event event = crm_event_of(circle->step, CAROM_EVENT_HIT, circle->slot);
        event.side = side;
        event.normal = inwards_from(side);
        event.speed = speed;
        finish_hit(circle, material, before, (vec){0, 0}, &event);
        crm_tally(circle->step, circle->worker, &circle->state->counts.side_events[side]);
    }
}

static bool leave_by_open_side(const visit *circle) {
    for (int side = 0; side < 4; side++) {
        if (circle->state->settings.sides[side] == CAROM_BOUND_OPEN &&
            room_at(circle, side, circle->r) < 0) {
            carom_event event = crm_event_of(circle->step, CAROM_EVENT_LOST, circle->slot);
            event.side = side;
            event.at = vec_step(circle->at, inwards_from(side), -room_at(circle, side, 0));
            event.normal = vec_scale(inwards_from(side), -1);
            event.speed = greater(vec_dot(circle->v, event.normal), 0);
            crm_lose(circle->step, circle->worker, circle->slot, &event, circle->v);
            crm_tally(circle->step, circle->worker, &circle->state->counts.side_events[side]);
            return true;
        }
    }
    return false;
}

static int by_fixture_id(const void *key, const void *element) {
    carom_id id = (*(crm_fixture *const *)element)->id;
    return (*(const carom_id *)key > id) - (*(const carom_id *)key < id);
}

/* Where a fixture is at the step's end. */
static const crm_leg *pose_of(const visit *circle, const crm_fixture *fixture) {
    if (!fixture->def.motion) {
        return &fixture->leg;
    }
    const crm_fixture_list *movers = &circle->state->fixtures.movers;
    crm_fixture **found = (crm_fixture **)bsearch(&fixture->id, (const void *)movers->items,
                                                  movers->count, sizeof(void *), by_fixture_id);
    return &circle->step->poses.items[found - movers->items];
}

static vec to_local(const crm_fixture *fixture, const crm_leg *pose, vec at) {
    return fixture->posed ? crm_leg_to_local(pose, at) : at;
}

static overlap measure(const visit *circle, const crm_part *part) {
    const crm_fixture *fixture = part->fixture;
    const crm_leg *pose = pose_of(circle, fixture);
    vec at = crm_part_image(part, circle->at, circle->period);
    crm_nearest near = crm_piece_nearest(&part->piece, to_local(fixture, pose, at));
    overlap found = {part, near.distance, near.normal, {0, 0}, true};
    if (!(near.distance < circle->r)) {
        return found;
    }
    if (fixture->posed) {
        found.normal = vec_turn(near.normal, pose->turn);
        found.surface_v = crm_leg_velocity(pose, vec_step(at, found.normal, -near.distance));
    }
    if (!vec_is_zero(fixture->def.one_way)) {
        /* A centre that has crossed a gate in this step is in front of it, but came from behind. */
        vec earlier =
            to_local(fixture, &fixture->leg, vec_step(at, circle->v, -circle->state->settings.dt));
        found.from_front =
            vec_dot(near.normal, fixture->def.one_way) > 0 &&
            vec_dot(crm_piece_nearest(&part->piece, earlier).normal, fixture->def.one_way) >= 0;
    }
    return found;
}

static bool look_around(const visit *circle) {
    crm_box box = box_around(circle->at, circle->r + 1e-12 * (circle->r + vec_span(circle->at) +
                                                              vec_span(circle->period)));
    circle->worker->failed |= !crm_fixtures_near(circle->step->runtime, &circle->state->fixtures,
                                                 box, circle->period, &circle->worker->parts);
    return !circle->worker->failed;
}

static bool is_among(const crm_part *part, const crm_part *const *parts, int count) {
    for (int i = 0; i < count; i++) {
        if (parts[i] == part) {
            return true;
        }
    }
    return false;
}

/* This step's hits so far on a fixture that can break, or NULL. */
static uint32_t *wear_of(const visit *circle, const crm_fixture *fixture) {
    return fixture->def.breaks_after
               ? &circle->step->wear.items[crm_fixtures_seek(&circle->state->fixtures, fixture->id)]
               : NULL;
}

static bool is_broken(const visit *circle, const crm_fixture *fixture) {
    const uint32_t *wear = wear_of(circle, fixture);
    return wear && *wear >= fixture->hits_left;
}

/* The deepest overlap with the first solid fixture from the id `from` on, but for the `spent`
 * parts. Taking the deepest part keeps a circle from tripping over the joints of a chain. */
static overlap next_overlap(const visit *circle, carom_id from, const crm_part *const *spent,
                            int spent_count) {
    const crm_parts_found *parts = &circle->worker->parts;
    uint32_t kind = circle->state->circles.extras[circle->slot].kind;
    overlap deepest = {.distance = circle->r};
    for (size_t i = 0; i < parts->count; i++) {
        const crm_part *part = parts->items[i];
        const crm_fixture *fixture = part->fixture;
        if (deepest.part && deepest.part->fixture != fixture) {
            break;
        }
        if (fixture->id >= from && !fixture->def.sensor && crm_fixture_affects(fixture, kind) &&
            !is_among(part, spent, spent_count) && !is_broken(circle, fixture)) {
            overlap found = measure(circle, part);
            deepest = found.distance < deepest.distance ? found : deepest;
        }
    }
    return deepest;
}

static crm_cached_contact contact_to(const visit *circle, const crm_fixture *fixture,
                                     crm_contact_type type) {
    return (crm_cached_contact){
        .rank = circle->state->circles.rank[circle->slot], .type = type, .other = fixture->id};
}

static int by_all_but_piece(const void *key, const void *element) {
    crm_cached_contact whole = *(const crm_cached_contact *)element;
    whole.piece = 0;
    return crm_contact_compare(key, &whole);
}

/* A circle that has entered a gate from behind goes through, until it is clear of it. */
static bool passes_gate(const visit *circle, const overlap *found) {
    const crm_contact_cache *contacts = &circle->state->contacts;
    crm_cached_contact contact = contact_to(circle, found->part->fixture, CRM_CONTACT_PASSING);
    if (vec_is_zero(found->part->fixture->def.one_way) ||
        (found->from_front &&
         !(contacts->count && bsearch(&contact, contacts->items, contacts->count, sizeof contact,
                                      by_all_but_piece)))) {
        return false;
    }
    circle->worker->failed |= !CRM_PUSH(circle->step->runtime, circle->worker->contacts, contact);
    return true;
}

static void rebound(visit *circle, const overlap *found) {
    crm_fixture *fixture = found->part->fixture;
    vec before = circle->v;
    double speed = vec_dot(vec_sub(found->surface_v, before), found->normal) + circle->growth;
    circle->at = crm_wrap_counting(&circle->state->settings,
                                   vec_step(circle->at, found->normal, circle->r - found->distance),
                                   &circle->image);
    circle->disturbed = true;
    if (speed > 0) {
        const carom_material *material = material_against(circle, fixture->def.material);
        carom_event event = crm_event_of(circle->step, CAROM_EVENT_HIT, circle->slot);
        event.fixture = fixture->id;
        event.normal = found->normal;
        event.speed = speed;
        circle->v = vec_step(before, found->normal, (1 + crm_restitution(material, speed)) * speed);
        finish_hit(circle, material, before, found->surface_v, &event);
        crm_tally(circle->step, circle->worker, &fixture->hits);
        if (fixture->def.breaks_after) {
            ++*wear_of(circle, fixture);
        }
        circle->acting = fixture->def.then ? fixture : NULL;
    }
}

/* Leaves the worker's `parts` as those near where the circle ends up. */
static void meet_solids(visit *circle) {
    const crm_part *spent[MOST_PUSHES] = {NULL};
    int spent_count = 0;
    carom_id from = 0;
    while (!circle->acting && look_around(circle)) {
        overlap found = next_overlap(circle, from, spent, spent_count);
        if (!found.part) {
            return;
        }
        carom_id id = found.part->fixture->id;
        spent_count = id == from ? spent_count : 0;
        spent[spent_count++] = found.part;
        from = id;
        bool passes = passes_gate(circle, &found);
        if (!passes) {
            rebound(circle, &found);
        }
        if (passes || spent_count == MOST_PUSHES) {
            spent_count = 0;
            from++;
        }
    }
}

static void meet_sensors(const visit *circle) {
    crm_discrete_worker *worker = circle->worker;
    for (size_t i = 0; i < worker->parts.count; i++) {
        const crm_fixture *fixture = worker->parts.items[i]->fixture;
        if (!fixture->def.sensor ||
            !crm_fixture_affects(fixture, circle->state->circles.extras[circle->slot].kind)) {
            continue;
        }
        vec at = crm_part_image(worker->parts.items[i], circle->at, circle->period);
        if (crm_fixture_covers(fixture, to_local(fixture, pose_of(circle, fixture), at),
                               fixture->def.sensor == CAROM_SENSOR_CENTER ? 0 : circle->r)) {
            crm_cached_contact contact = contact_to(circle, fixture, CRM_CONTACT_SENSED);
            worker->failed |= !CRM_PUSH(circle->step->runtime, worker->contacts, contact);
        }
    }
}

static visit visit_to(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot) {
    const crm_circles *all = &step->state->circles;
    visit circle = {.step = step,
                    .state = step->state,
                    .worker = worker,
                    .slot = slot,
                    .v = all->v[slot],
                    .period = crm_period(&step->state->settings),
                    .r = all->r[slot],
                    .growth = all->growth ? all->growth[slot] : 0,
                    .image = crm_image_in(all, slot)};
    circle.at = crm_wrap_counting(&step->state->settings, all->at[slot], &circle.image);
    return circle;
}

void crm_sense_circle(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot) {
    visit circle = visit_to(step, worker, slot);
    if (look_around(&circle)) {
        meet_sensors(&circle);
    }
}

static void lose(const visit *circle, carom_id fixture) {
    carom_event event = crm_event_of(circle->step, CAROM_EVENT_LOST, circle->slot);
    event.at = circle->at;
    event.fixture = fixture;
    crm_lose(circle->step, circle->worker, circle->slot, &event, circle->v);
}

/* Does what the fixture that it has hit says. Returns whether the circle is still there. */
static bool obey(visit *circle) {
    const crm_fixture *fixture = circle->acting;
    if (fixture->def.then == CAROM_THEN_REMOVE) {
        lose(circle, fixture->id);
        return false;
    }
    crm_circle whole = crm_circles_get(&circle->state->circles, circle->slot);
    whole.at = circle->at;
    whole.v = circle->v;
    whole.image = circle->image;
    crm_then_apply(circle->state, &fixture->def, &whole);
    crm_circles_put(&circle->state->circles, circle->slot, &whole);
    *circle = visit_to(circle->step, circle->worker, circle->slot);
    circle->disturbed = true;
    look_around(circle);
    return true;
}

void crm_visit_circle(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot) {
    const crm_state *state = step->state;
    const crm_circles *all = &state->circles;
    visit circle = visit_to(step, worker, slot);
    if (circle.growth < 0 && circle.r <= CAROM_MIN_MAGNITUDE) {
        lose(&circle, CAROM_NONE);
        return;
    }
    bool wrapped = circle.at.x != all->at[slot].x || circle.at.y != all->at[slot].y;
    for (int side = 0; side < 4; side++) {
        if (state->settings.sides[side] == CAROM_BOUND_WALL &&
            room_at(&circle, side, -circle.r) < 0) {
            meet_wall(&circle, side);
        }
    }
    if (state->fixtures.all.count) {
        meet_solids(&circle);
    }
    if ((!circle.acting || obey(&circle)) && !leave_by_open_side(&circle) &&
        state->fixtures.all.count) {
        meet_sensors(&circle);
    }
    if (wrapped || circle.disturbed) {
        crm_change_undoably(step, worker, slot, circle.at, circle.v, circle.image);
    }
    if (circle.disturbed) {
        worker->failed |= !CRM_PUSH(step->runtime, worker->disturbed, slot);
    }
}
