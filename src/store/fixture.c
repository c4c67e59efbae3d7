/* One fixture: its pieces, its place, and what is near it. */
#include "base/maths.h"
#include "store/fixtures.h"

#include <string.h>

/* Degrees that were turned into radians may miss a whole turn by rounding. */
static bool is_ring(const carom_fixture *def) {
    return fabs(def->angle_to - def->angle_from) >= 2 * CRM_PI * (1 - 1e-12);
}

static uint32_t rail_count(const carom_fixture *def) {
    double quarters = fabs(def->angle_to - def->angle_from) / (CRM_PI / 2);
    return is_ring(def) ? 4 : (uint32_t)ceil(quarters);
}

static uint32_t count_parts(const carom_fixture *def) {
    switch (def->shape) {
    case CAROM_SHAPE_CHAIN:
        return (uint32_t)def->point_count - (def->closed || def->point_count == 1 ? 0 : 1);
    case CAROM_SHAPE_ARC:
        return rail_count(def) + (is_ring(def) ? 0 : 2);
    default:
        return 1;
    }
}

/* Neighbouring rails share a direction bit for bit, so nothing slips between them. */
static vec arc_direction(const carom_fixture *def, uint32_t joint) {
    double low = lesser(def->angle_from, def->angle_to);
    if (is_ring(def)) {
        return crm_turn(low + (joint % 4) * (CRM_PI / 2));
    }
    double span = fabs(def->angle_to - def->angle_from);
    return crm_turn(joint ? low + span * joint / rail_count(def) : low);
}

static crm_piece arc_piece(const carom_fixture *def, uint32_t number) {
    uint32_t rails = rail_count(def);
    if (number < rails) {
        return crm_rail_piece(def->at, def->r, arc_direction(def, number),
                              arc_direction(def, number + 1));
    }
    vec end = arc_direction(def, number == rails ? 0 : rails);
    return crm_disc_piece(vec_step(def->at, end, def->r), 0);
}

static crm_piece make_piece(const carom_fixture *def, uint32_t number) {
    switch (def->shape) {
    case CAROM_SHAPE_DISC:
        return crm_disc_piece(def->at, def->r);
    case CAROM_SHAPE_SEGMENT:
        return crm_capsule_piece(def->from, def->r, def->to, def->r_to < 0 ? def->r : def->r_to);
    case CAROM_SHAPE_CHAIN:
        return crm_capsule_piece(def->points[number], def->r,
                                 def->points[(number + 1) % (uint32_t)def->point_count], def->r);
    default:
        return arc_piece(def, number);
    }
}

uint32_t crm_fixture_features(const carom_fixture *def) {
    return (def->zone ? CRM_USES_ZONES : 0) |
           (def->zone && def->zone->floor.g > 0 ? CRM_USES_FLOOR : 0) |
           (def->breaks_after ? CRM_USES_BREAKING : 0) | (def->then ? CRM_USES_THEN : 0) |
           (def->surface_speed != 0 ? CRM_USES_BELTS : 0) |
           (def->motion && def->motion->type == CAROM_MOTION_HINGE ? CRM_USES_HINGES : 0);
}

/* In the fixture's block, the parts are followed by room for a sensor's zone, the points and the
 * kinds. */
static carom_zone *zone_room(crm_fixture *fixture) {
    return (carom_zone *)(fixture->parts + fixture->part_count);
}

void crm_fixture_set_zone(crm_fixture *fixture, const carom_zone *zone) {
    fixture->def.zone = zone ? memmove(zone_room(fixture), zone, sizeof *zone) : NULL;
}

static void copy_lists(crm_fixture *fixture, const carom_fixture *def, size_t points,
                       size_t kinds) {
    vec *own_points = (vec *)(zone_room(fixture) + (def->sensor ? 1 : 0));
    int32_t *own_kinds = (int32_t *)(own_points + points);
    fixture->def.points = points ? memcpy(own_points, def->points, points * sizeof(vec)) : NULL;
    fixture->def.point_count = (int32_t)points;
    fixture->def.only = def->only ? own_kinds : NULL;
    fixture->def.only_count = (int32_t)kinds;
    fixture->filters = def->only != NULL;
    for (size_t i = 0; i < kinds; i++) {
        own_kinds[i] = def->only[i];
        fixture->kinds[def->only[i] / 64] |= UINT64_C(1) << def->only[i] % 64;
    }
}

crm_fixture *crm_fixture_make(const crm_runtime *runtime, const carom_fixture *def, carom_id id) {
    uint32_t parts = count_parts(def);
    size_t points = crm_shape_has_points(def->shape) ? (size_t)def->point_count : 0;
    size_t kinds = def->only ? (size_t)def->only_count : 0;
    crm_fixture *fixture = crm_allocate_zeroed(runtime, 1,
                                               sizeof *fixture + parts * sizeof(crm_part) +
                                                   (def->sensor ? sizeof(carom_zone) : 0) +
                                                   points * sizeof(vec) + kinds * sizeof(int32_t));
    if (!fixture) {
        return NULL;
    }
    fixture->id = id;
    fixture->def = *def;
    fixture->part_count = parts;
    fixture->leg.turn = (vec){1, 0};
    fixture->box = box_around((vec){0, 0}, -INFINITY);
    copy_lists(fixture, def, points, kinds);
    fixture->hits_left = def->breaks_after;
    crm_fixture_set_zone(fixture, def->zone);
    crm_fixture_set_motion(fixture, def->motion);
    for (uint32_t i = 0; i < parts; i++) {
        fixture->parts[i] = (crm_part){false, make_piece(def, i), fixture, i, CRM_NO_HANDLE};
        fixture->box = box_join(fixture->box, crm_piece_box(&fixture->parts[i].piece));
    }
    return fixture;
}

void crm_fixture_place(crm_fixture *fixture, vec offset, double angle) {
    fixture->leg.offset = offset;
    fixture->leg.angle = angle;
    fixture->leg.turn = crm_turn(angle);
    fixture->posed = fixture->def.motion || angle != 0 || !vec_is_zero(offset);
}

void crm_fixture_set_motion(crm_fixture *fixture, const carom_motion *motion) {
    crm_leg was = fixture->leg;
    carom_motion next = motion ? *motion : (carom_motion){.size = sizeof next};
    bool moves = next.type != CAROM_MOTION_NONE;
    bool same_type = next.type == fixture->motion.type;
    fixture->motion = next;
    fixture->def.motion = moves ? &fixture->motion : NULL;
    fixture->travel = same_type ? fixture->travel : 0;
    fixture->leg = (crm_leg){.pivot = moves ? next.pivot : (vec){0, 0},
                             .spin = same_type && next.type == CAROM_MOTION_FLIPPER ? was.spin : 0};
    /* The same place, told from the new pivot. */
    vec shift = vec_sub(fixture->leg.pivot, was.pivot);
    crm_fixture_place(fixture, vec_add(was.offset, vec_sub(vec_turn(shift, was.turn), shift)),
                      was.angle);
}

static vec to_local(const crm_fixture *fixture, vec at) {
    return fixture->posed ? crm_leg_to_local(&fixture->leg, at) : at;
}

static crm_nearest to_world(const crm_fixture *fixture, crm_nearest near) {
    if (fixture->posed) {
        near.normal = vec_turn(near.normal, fixture->leg.turn);
    }
    return near;
}

/* By the even-odd rule. */
static bool fills(const crm_fixture *fixture, vec local) {
    const carom_fixture *def = &fixture->def;
    if (!def->sensor || def->shape != CAROM_SHAPE_CHAIN || !def->closed) {
        return false;
    }
    bool inside = false;
    vec a = def->points[def->point_count - 1];
    for (int32_t i = 0; i < def->point_count; i++) {
        vec b = def->points[i];
        if ((a.y > local.y) != (b.y > local.y) &&
            (vec_cross(vec_sub(b, a), vec_sub(local, a)) > 0) == (b.y > a.y)) {
            inside = !inside;
        }
        a = b;
    }
    return inside;
}

crm_nearest crm_fixture_local_nearest(const crm_fixture *fixture, vec local) {
    crm_nearest best = crm_piece_nearest(&fixture->parts[0].piece, local);
    for (uint32_t i = 1; i < fixture->part_count; i++) {
        crm_nearest near = crm_piece_nearest(&fixture->parts[i].piece, local);
        best = near.distance < best.distance ? near : best;
    }
    if (fills(fixture, local)) {
        best.distance = -best.distance - 2 * fixture->def.r;
        best.normal = vec_scale(best.normal, -1);
    }
    return best;
}

crm_nearest crm_fixture_nearest(const crm_fixture *fixture, vec at) {
    return to_world(fixture, crm_fixture_local_nearest(fixture, to_local(fixture, at)));
}

crm_nearest crm_part_nearest(const crm_part *part, vec at) {
    return to_world(part->fixture, crm_piece_nearest(&part->piece, to_local(part->fixture, at)));
}

bool crm_fixture_covers(const crm_fixture *fixture, vec local, double r) {
    return crm_fixture_local_nearest(fixture, local).distance <= r;
}

crm_box crm_part_box(const crm_part *part) {
    return part->fixture->def.sensor ? part->fixture->box : crm_piece_box(&part->piece);
}

vec crm_part_image(const crm_part *part, vec at, vec period) {
    if (vec_is_zero(period) || part->piece.shape == CRM_PIECE_PLANE) {
        return at;
    }
    crm_box box = crm_part_box(part);
    vec middle = crm_leg_to_world(&part->fixture->leg, vec_scale(vec_add(box.min, box.max), 0.5));
    vec offset = vec_sub(at, middle);
    vec shift = vec_sub(vec_nearest_image(offset, period), offset);
    return (vec){at.x + clamp(shift.x, -period.x, period.x),
                 at.y + clamp(shift.y, -period.y, period.y)};
}
