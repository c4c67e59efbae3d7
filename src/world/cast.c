/* A cast walks its way in stretches, which grow through empty space and shrink in a crowd, and
 * stops after the one that holds a hit. The stretches only propose: each hit is worked out from the
 * cast's own start, so their lengths decide no result. */
#include "geometry/impact.h"
#include "world/check.h"
#include "world/query.h"

/* Candidates in one stretch: with fewer the next is longer, with more it is shorter. */
#define FEW 8
#define MANY 48
/* A stretch is never under this share of the way so far, which bounds their number. */
#define LEAST_SHARE 0x1p-12
/* Of the coordinates: covers the rounding of a stretch's place. */
#define SLACK 1e-12

typedef struct cast {
    crm_query query;
    vec direction;
    double length;
    bool hit;
    carom_found best;
} cast;

typedef struct stretch {
    vec middle; /* wrapped */
    vec laps;   /* the whole periods that wrapping took off it */
    double half;
    double margin;
} stretch;

/* Looks at all that is near a stretch, and says how much that was. False if memory runs out. */
typedef bool (*inspector)(cast *ray, const stretch *part, size_t *seen);

/* The way travelled until a piece is met, or infinity. It looks no further than the piece reaches,
 * so that a way of any length keeps its precision. */
static double meet_piece(const crm_piece *piece, vec from, double r, vec direction) {
    if (piece->shape == CRM_PIECE_PLANE) {
        double approach = -vec_dot(piece->axis, direction);
        double gap = vec_dot(piece->axis, vec_sub(from, piece->a)) - r;
        return approach > 0 ? greater(gap, 0) / approach : INFINITY;
    }
    crm_box box = crm_piece_box(piece);
    double reach = vec_span(vec_sub(box.min, from)) + vec_span(vec_sub(box.max, from)) + 2 * r;
    return reach * crm_piece_cast(piece, from, r, vec_scale(direction, reach));
}

static bool may_be_first(const cast *ray, double way) {
    return way <= (ray->hit ? ray->best.distance : ray->length);
}

static void offer(cast *ray, carom_found found, double way) {
    found.distance = way;
    if (!ray->hit || way < ray->best.distance || crm_compare_found(&found, &ray->best) < 0) {
        ray->best = found;
        ray->hit = true;
    }
}

/* The cast's start, in the copy of the world that is `shift` away from the stretch's own. */
static vec start_for(const cast *ray, const stretch *part, vec shift) {
    vec period = ray->query.period;
    vec laps = {period.x > 0 ? shift.x / period.x - part->laps.x : 0,
                period.y > 0 ? shift.y / period.y - part->laps.y : 0};
    return vec_add(ray->query.at, (vec){laps.x * period.x, laps.y * period.y});
}

static bool inspect_circles(cast *ray, const stretch *part, size_t *seen) {
    carom_world *world = ray->query.world;
    const crm_circles *all = &world->state.circles;
    const crm_u32s *slots = &world->search.slots;
    double reach = part->half + part->margin;
    if (!crm_search_circles(&world->runtime, &world->search, &world->state, part->middle, reach)) {
        return false;
    }
    *seen = slots->count;
    crm_images images = crm_images_around(ray->query.period);
    for (size_t i = 0; i < slots->count; i++) {
        uint32_t slot = slots->items[i];
        crm_piece disc = crm_disc_piece(all->at[slot], all->r[slot]);
        for (int k = 0; k < images.count && crm_query_wants_circle(&ray->query, slot); k++) {
            vec from = start_for(ray, part, images.shifts[k]);
            if (fabs(vec_cross(ray->direction, vec_sub(disc.a, from))) > disc.ra + part->margin) {
                continue;
            }
            double way = meet_piece(&disc, from, ray->query.r, ray->direction);
            if (may_be_first(ray, way)) {
                vec at = vec_step(from, ray->direction, way);
                offer(ray, crm_found_circle(&world->state, slot, at), way);
            }
        }
    }
    return true;
}

static void cast_at_part(cast *ray, const crm_part *part, vec from) {
    const crm_fixture *fixture = part->fixture;
    const crm_leg *leg = &fixture->leg;
    vec local = fixture->posed ? crm_leg_to_local(leg, from) : from;
    vec heading = fixture->posed ? vec_unturn(ray->direction, leg->turn) : ray->direction;
    double way = meet_piece(&part->piece, local, ray->query.r, heading);
    if (!may_be_first(ray, way)) {
        return;
    }
    vec at = vec_step(from, ray->direction, way);
    crm_nearest near = crm_part_nearest(part, at);
    if (!isfinite(near.distance)) {
        near = crm_fixture_nearest(fixture, at);
    }
    /* A ray ends on a thin piece, where rounding may put it on either side. */
    if (vec_dot(near.normal, ray->direction) > 0) {
        near.normal = vec_scale(near.normal, -1);
        near.distance = -near.distance;
    }
    vec one_way = vec_turn(fixture->def.one_way, leg->turn);
    if (vec_is_zero(one_way) || vec_dot(one_way, near.normal) > 0) {
        offer(ray, crm_found_fixture(&ray->query.world->state, fixture, at, near), way);
    }
}

static bool inspect_fixtures(cast *ray, const stretch *part, size_t *seen) {
    carom_world *world = ray->query.world;
    crm_parts_found *parts = &world->search.parts;
    vec arm = vec_scale(ray->direction, part->half);
    crm_box box = box_join(box_around(vec_sub(part->middle, arm), part->margin),
                           box_around(vec_add(part->middle, arm), part->margin));
    if (!crm_fixtures_near(&world->runtime, &world->state.fixtures, box, ray->query.period,
                           parts)) {
        return false;
    }
    *seen = parts->count;
    crm_images images = crm_images_around(ray->query.period);
    for (size_t i = 0; i < parts->count; i++) {
        const crm_fixture *fixture = parts->items[i]->fixture;
        /* A sensor is filed as its first part. */
        uint32_t pieces = fixture->def.sensor ? fixture->part_count : 1;
        for (int k = 0; k < images.count && crm_query_wants_fixture(&ray->query, fixture); k++) {
            for (uint32_t piece = 0; piece < pieces; piece++) {
                cast_at_part(ray, parts->items[i] + piece, start_for(ray, part, images.shifts[k]));
            }
        }
    }
    return true;
}

static stretch stretch_of(const cast *ray, double from, double length) {
    const carom_settings *settings = &ray->query.world->state.settings;
    vec period = ray->query.period;
    vec middle = vec_step(ray->query.at, ray->direction, from + 0.5 * length);
    stretch part = {.middle = crm_wrap(settings, middle), .half = 0.5 * length};
    part.margin = ray->query.r + SLACK * (vec_span(ray->query.at) + from + length);
    part.laps.x = period.x > 0 ? rint((middle.x - part.middle.x) / period.x) : 0;
    part.laps.y = period.y > 0 ? rint((middle.y - part.middle.y) / period.y) : 0;
    return part;
}

/* The way in which the cast goes once round the world, along whichever axis does that first. */
static double lap_length(const cast *ray) {
    vec period = ray->query.period;
    return lesser(period.x > 0 ? period.x / fabs(ray->direction.x) : INFINITY,
                  period.y > 0 ? period.y / fabs(ray->direction.y) : INFINITY);
}

/* Where things lie thickly, and the length of stretch that suits them. */
typedef struct crowd {
    crm_box box;
    double stride;
} crowd;

/* From outside, no stretch reaches far into the crowd, or it would take in all of it at once. */
static double longest_stretch(const cast *ray, const crowd *thick, double from) {
    vec at = vec_step(ray->query.at, ray->direction, from);
    double outside = greater(greater(thick->box.min.x - at.x, at.x - thick->box.max.x),
                             greater(thick->box.min.y - at.y, at.y - thick->box.max.y));
    return outside > 0 ? greater(outside, thick->stride) : INFINITY;
}

static bool walk(cast *ray, inspector inspect, crowd thick) {
    thick.stride = greater(thick.stride, ray->query.r);
    double length = thick.stride;
    for (double from = 0; from < ray->length && may_be_first(ray, from);) {
        length = lesser(length, longest_stretch(ray, &thick, from));
        length = lesser(greater(length, LEAST_SHARE * from), 0.5 * lap_length(ray));
        stretch part = stretch_of(ray, from, lesser(length, ray->length - from));
        size_t seen = 0;
        if (!inspect(ray, &part, &seen)) {
            return false;
        }
        from += length;
        if (seen < FEW) {
            length *= 2;
        } else if (seen > MANY) {
            length = greater(0.5 * length, thick.stride);
        }
    }
    return true;
}

static bool walk_circles(cast *ray) {
    const carom_world *world = ray->query.world;
    const crm_circles *all = &world->state.circles;
    if (!(ray->query.filter.find & CAROM_FIND_CIRCLES) || all->count == 0) {
        return true;
    }
    crowd thick = {box_around(ray->query.at, INFINITY),
                   all->count > MANY ? FEW * all->r[0] : ray->length};
    if (world->search.indexed.count) {
        thick.box = world->search.extent;
    }
    return walk(ray, inspect_circles, thick);
}

static bool walk_fixtures(cast *ray) {
    const crm_box_grid *grid = &ray->query.world->state.fixtures.grid;
    if (!(ray->query.filter.find & ~CAROM_FIND_CIRCLES)) {
        return true;
    }
    crowd thick = {box_around(ray->query.at, -INFINITY), ray->length};
    for (size_t i = 0; i < grid->levels.count; i++) {
        const crm_box_level *level = &grid->levels.items[i];
        if (level->count > MANY) {
            thick.box = box_join(thick.box, level->bounds);
            thick.stride = lesser(thick.stride, FEW / level->per_cell);
        }
    }
    return walk(ray, inspect_fixtures, thick);
}

carom_status carom_world_cast_circle(carom_world *world, double x, double y, double r, double dx,
                                     double dy, const carom_filter *filter,
                                     const carom_found **found) {
    vec way = {dx, dy};
    if (!found || !crm_bounded_vec(way)) {
        return crm_refuse(world, found ? "dx and dy" CRM_BOUNDED : "found is NULL");
    }
    cast ray = {0};
    carom_status status = crm_query_begin(&ray.query, world, (vec){x, y}, r, filter);
    if (status != CAROM_OK) {
        return status;
    }
    *found = NULL;
    if (vec_span(way) < CAROM_MIN_MAGNITUDE) {
        return CAROM_OK;
    }
    double length = vec_length(way);
    ray.direction = (vec){dx / length, dy / length};
    ray.length = lesser(length, CAROM_MAX_CAST_LAPS * lap_length(&ray));
    if (!walk_fixtures(&ray) || !walk_circles(&ray) ||
        !CRM_RESERVE(&world->runtime, world->search.found, 1)) {
        return crm_no_memory(world);
    }
    if (ray.hit) {
        world->search.found.items[0] = ray.best;
        *found = world->search.found.items;
    } else if (ray.length < length) {
        return crm_fail(world, CAROM_ERROR_LIMIT, "the cast went 1000 times round a wrapped world");
    }
    return CAROM_OK;
}

carom_status carom_world_cast_ray(carom_world *world, double x, double y, double dx, double dy,
                                  const carom_filter *filter, const carom_found **found) {
    return carom_world_cast_circle(world, x, y, 0, dx, dy, filter, found);
}
