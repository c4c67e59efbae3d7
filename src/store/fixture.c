/* One fixture: its pieces, its place, and what is near it. */
#include "base/maths.h"
#include "store/shapes.h"

#include <string.h>

uint32_t crm_fixture_features(const carom_fixture *def) {
    return (def->zone ? CRM_USES_ZONES : 0) |
           (def->zone && def->zone->floor.g > 0 ? CRM_USES_FLOOR : 0) |
           (def->breaks_after ? CRM_USES_BREAKING : 0) | (def->then ? CRM_USES_THEN : 0) |
           (def->surface_speed != 0 ? CRM_USES_BELTS : 0) |
           (def->motion && def->motion->type == CAROM_MOTION_HINGE ? CRM_USES_HINGES : 0);
}

/* In the fixture's block, the parts are followed by room for a sensor's zone, the vertices, the
 * points and the kinds. */
static carom_zone *zone_room(crm_fixture *fixture) {
    return (carom_zone *)(fixture->parts + fixture->part_count);
}

void crm_fixture_set_zone(crm_fixture *fixture, const carom_zone *zone) {
    fixture->def.zone = zone ? memmove(zone_room(fixture), zone, sizeof *zone) : NULL;
}

/* Points the fixture at the lists in its own block. */
static void find_lists(crm_fixture *fixture) {
    carom_fixture *def = &fixture->def;
    fixture->vertices = (crm_vertex *)(zone_room(fixture) + (def->sensor ? 1 : 0));
    const vec *points = (const vec *)(fixture->vertices + fixture->vertex_count);
    def->points = def->point_count ? points : NULL;
    def->only = fixture->filters ? (const int32_t *)(points + def->point_count) : NULL;
}

static size_t block_size(const carom_fixture *def, uint32_t parts, uint32_t vertices) {
    return sizeof(crm_fixture) + parts * sizeof(crm_part) + (def->sensor ? sizeof(carom_zone) : 0) +
           vertices * sizeof(crm_vertex) + (size_t)def->point_count * sizeof(vec) +
           (size_t)def->only_count * sizeof(int32_t);
}

static void copy_lists(crm_fixture *fixture, const carom_fixture *def) {
    fixture->filters = def->only != NULL;
    find_lists(fixture);
    if (fixture->def.points) {
        memcpy((vec *)fixture->def.points, def->points, (size_t)def->point_count * sizeof(vec));
    }
    for (int32_t i = 0; def->only && i < def->only_count; i++) {
        ((int32_t *)fixture->def.only)[i] = def->only[i];
        fixture->kinds[def->only[i] / 64] |= UINT64_C(1) << def->only[i] % 64;
    }
}

crm_fixture *crm_fixture_make(const crm_runtime *runtime, const carom_fixture *def, carom_id id) {
    crm_cut cut = {0};
    crm_shape_cut(def, &cut);
    crm_fixture *fixture =
        crm_allocate_zeroed(runtime, 1, block_size(def, cut.part_count, cut.vertex_count));
    if (!fixture) {
        return NULL;
    }
    fixture->id = id;
    fixture->def = *def;
    fixture->part_count = cut.part_count;
    fixture->vertex_count = cut.vertex_count;
    fixture->leg.turn = (vec){1, 0};
    fixture->box = box_around((vec){0, 0}, -INFINITY);
    fixture->hits_left = def->breaks_after;
    copy_lists(fixture, def);
    crm_fixture_set_zone(fixture, def->zone);
    crm_fixture_set_motion(fixture, def->motion);
    crm_shape_cut(def, &(crm_cut){.parts = fixture->parts, .vertices = fixture->vertices});
    for (uint32_t i = 0; i < cut.part_count; i++) {
        fixture->parts[i] = (crm_part){false, fixture->parts[i].piece, fixture, i, CRM_NO_HANDLE};
        const crm_piece *piece = &fixture->parts[i].piece;
        fixture->box = box_join(fixture->box, crm_piece_box(piece));
        fixture->magnitude = greater(fixture->magnitude, vec_span(piece->a) + piece->ra);
    }
    return fixture;
}

crm_fixture *crm_fixture_copy(const crm_runtime *runtime, const crm_fixture *from) {
    size_t size = block_size(&from->def, from->part_count, from->vertex_count);
    crm_fixture *copy = crm_reallocate(runtime, NULL, 1, size);
    if (!copy) {
        return NULL;
    }
    memcpy(copy, from, size);
    copy->features = 0;
    copy->def.motion = from->def.motion ? &copy->motion : NULL;
    crm_fixture_set_zone(copy, from->def.zone);
    find_lists(copy);
    for (uint32_t i = 0; i < copy->part_count; i++) {
        copy->parts[i] = (crm_part){false, from->parts[i].piece, copy, i, CRM_NO_HANDLE};
    }
    return copy;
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
    bool keeps_spin =
        same_type && (next.type == CAROM_MOTION_FLIPPER ||
                      (next.type == CAROM_MOTION_HINGE && next.spin == fixture->motion.spin));
    double first_spin = next.type == CAROM_MOTION_HINGE ? next.spin : 0;
    fixture->motion = next;
    fixture->def.motion = moves ? &fixture->motion : NULL;
    fixture->travel = same_type ? fixture->travel : 0;
    fixture->leg = (crm_leg){.pivot = moves ? next.pivot : (vec){0, 0},
                             .spin = keeps_spin ? was.spin : first_spin};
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

crm_nearest crm_fixture_local_nearest(const crm_fixture *fixture, vec local) {
    crm_nearest best = crm_piece_nearest(&fixture->parts[0].piece, local);
    for (uint32_t i = 1; i < fixture->part_count; i++) {
        crm_nearest near = crm_piece_nearest(&fixture->parts[i].piece, local);
        best = near.distance < best.distance ? near : best;
    }
    if (crm_shape_fills(fixture, local)) {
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

vec crm_belt_velocity(const crm_part *part, const crm_leg *leg, vec at) {
    vec along = crm_piece_along(&part->piece, crm_leg_to_local(leg, at));
    return vec_scale(vec_turn(along, leg->turn), part->fixture->def.surface_speed);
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
