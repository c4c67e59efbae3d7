/* All of a world's fixtures: by id, and by place. */
#include "store/fixtures.h"

#include "base/maths.h"
#include "geometry/impact.h"

#include <stdlib.h>
#include <string.h>

static size_t seek(const crm_fixture_list *list, carom_id id) {
    size_t low = 0;
    size_t high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (list->items[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Puts a fixture under an id, or with NULL takes the id out. The list has room. */
static void list_set(crm_fixture_list *list, carom_id id, crm_fixture *fixture) {
    size_t at = seek(list, id);
    size_t had = at < list->count && list->items[at]->id == id;
    size_t has = fixture != NULL;
    if (had != has) {
        memmove(list->items + at + has, list->items + at + had,
                (list->count - at - had) * sizeof(void *));
        list->count += has - had;
    }
    if (fixture) {
        list->items[at] = fixture;
    }
}

size_t crm_fixtures_seek(const crm_fixtures *fixtures, carom_id id) {
    return seek(&fixtures->all, id);
}

crm_fixture *crm_fixtures_find(const crm_fixtures *fixtures, carom_id id) {
    const crm_fixture_list *all = &fixtures->all;
    if (id < 0) {
        bool wall = id >= CRM_WALL_ID(CAROM_SIDE_XMIN) && id <= CRM_WALL_ID(CAROM_SIDE_YMAX);
        return wall ? fixtures->walls[CRM_WALL_SIDE(id)] : NULL;
    }
    bool in_place = (uint64_t)id < all->count && all->items[id]->id == id;
    size_t at = in_place ? (size_t)id : seek(all, id);
    return at < all->count && all->items[at]->id == id ? all->items[at] : NULL;
}

static void unfile(crm_fixtures *fixtures, crm_fixture *fixture) {
    for (uint32_t i = 0; fixture->filed && i < fixture->part_count; i++) {
        if (fixture->parts[i].handle != CRM_NO_HANDLE) {
            crm_box_grid_remove(&fixtures->grid, fixture->parts[i].handle);
            fixture->parts[i].handle = CRM_NO_HANDLE;
        }
    }
    fixture->filed = false;
}

static void retally(crm_fixtures *fixtures, crm_fixture *fixture, uint32_t features) {
    crm_tally_features(&fixtures->features, fixture->features, -1);
    crm_tally_features(&fixtures->features, features, 1);
    fixture->features = (uint16_t)features;
}

void crm_fixtures_changed(crm_fixtures *fixtures, crm_fixture *fixture) {
    retally(fixtures, fixture, crm_fixture_features(&fixture->def));
    fixtures->changed = true;
    unfile(fixtures, fixture);
    list_set(&fixtures->movers, fixture->id, fixture->def.motion ? fixture : NULL);
    if (!fixture->queued) {
        fixture->queued = true;
        fixtures->unfiled.items[fixtures->unfiled.count++] = fixture->id;
    }
}

void crm_fixtures_wear(crm_fixtures *fixtures, crm_fixture *fixture, int64_t hits) {
    if (fixture->def.breaks_after && fixture->def.enabled) {
        fixture->hits_left = hits < fixture->hits_left ? fixture->hits_left - hits : 0;
        if (!fixture->hits_left) {
            fixture->def.enabled = 0;
            crm_fixtures_changed(fixtures, fixture);
        }
    }
}

bool crm_fixtures_put(const crm_runtime *runtime, crm_fixtures *fixtures, crm_fixture *fixture) {
    /* Room for every fixture to become a mover, and to change. */
    size_t most = fixtures->all.count + 1;
    if (!CRM_RESERVE(runtime, fixtures->all, most) ||
        !CRM_RESERVE(runtime, fixtures->movers, most) ||
        !CRM_RESERVE(runtime, fixtures->unfiled, fixtures->unfiled.count + most)) {
        return false;
    }
    crm_fixture *old = crm_fixtures_find(fixtures, fixture->id);
    fixtures->fitted_arcs += crm_fitted_arcs(fixture) - crm_fitted_arcs(old);
    fixture->filed = false;
    fixture->queued = old && old->queued;
    list_set(&fixtures->all, fixture->id, fixture);
    crm_fixtures_changed(fixtures, fixture);
    if (old) {
        retally(fixtures, old, 0);
        unfile(fixtures, old);
        crm_free(runtime, old);
    }
    return true;
}

void crm_fixtures_remove(const crm_runtime *runtime, crm_fixtures *fixtures, crm_fixture *fixture) {
    retally(fixtures, fixture, 0);
    fixtures->fitted_arcs -= crm_fitted_arcs(fixture);
    unfile(fixtures, fixture);
    fixtures->changed = true;
    list_set(&fixtures->all, fixture->id, NULL);
    list_set(&fixtures->movers, fixture->id, NULL);
    crm_free(runtime, fixture);
}

static crm_fixture *make_wall(const crm_runtime *runtime, const carom_settings *settings,
                              int side) {
    carom_fixture def = {.material = settings->bounds_material, .enabled = 1};
    crm_fixture *wall = crm_fixture_make(runtime, &def, CRM_WALL_ID(side));
    if (wall) {
        vec corner = side % 2 ? settings->max : settings->min;
        vec at = side < CAROM_SIDE_YMIN ? (vec){corner.x, 0} : (vec){0, corner.y};
        wall->parts[0].piece = crm_plane_piece(at, crm_side_inwards(side));
    }
    return wall;
}

bool crm_fixtures_set_walls(const crm_runtime *runtime, crm_fixtures *fixtures,
                            const carom_settings *settings) {
    crm_fixture *walls[4] = {NULL};
    fixtures->changed = true;
    bool ok = true;
    for (int side = 0; side < 4; side++) {
        if (settings->sides[side] == CAROM_BOUND_WALL) {
            walls[side] = make_wall(runtime, settings, side);
            ok &= walls[side] != NULL;
        }
    }
    for (int side = 0; side < 4; side++) {
        crm_free(runtime, ok ? fixtures->walls[side] : walls[side]);
        fixtures->walls[side] = ok ? walls[side] : fixtures->walls[side];
    }
    return ok;
}

void crm_fixtures_release(const crm_runtime *runtime, crm_fixtures *fixtures) {
    for (size_t i = 0; i < fixtures->all.count; i++) {
        crm_free(runtime, fixtures->all.items[i]);
    }
    for (int side = 0; side < 4; side++) {
        crm_free(runtime, fixtures->walls[side]);
    }
    CRM_RELEASE(runtime, fixtures->all);
    CRM_RELEASE(runtime, fixtures->movers);
    CRM_RELEASE(runtime, fixtures->unfiled);
    crm_box_grid_release(runtime, &fixtures->grid);
    *fixtures = (crm_fixtures){0};
}

double crm_fixture_sweep(const crm_fixture *fixture, double arm, double dt) {
    const carom_motion *motion = &fixture->motion;
    if (motion->type == CAROM_MOTION_OSCILLATING) {
        return vec_length(motion->amplitude) * lesser(2 * CRM_PI * dt / motion->period, 2);
    }
    if (motion->type == CAROM_MOTION_HINGE) {
        return arm * lesser(motion->travel_max - motion->travel_min, 2);
    }
    double turn = motion->type == CAROM_MOTION_FLIPPER ? motion->swing : motion->spin * dt;
    /* A paddle's two controls can add up to twice its speed. */
    double speed = vec_length(motion->velocity) * (motion->type == CAROM_MOTION_PADDLE ? 2 : 1);
    double travel = greater(speed, motion->return_speed) * dt;
    return (arm + travel) * lesser(fabs(turn), 2) + travel;
}

static crm_box swept_box(const crm_part *part, double dt) {
    const crm_fixture *fixture = part->fixture;
    crm_box local = crm_part_box(part);
    if (!fixture->posed) {
        return local;
    }
    vec pivot = fixture->leg.pivot;
    double arm = vec_length((vec){greater(local.max.x - pivot.x, pivot.x - local.min.x),
                                  greater(local.max.y - pivot.y, pivot.y - local.min.y)});
    return box_grow(crm_leg_box(&fixture->leg, local), crm_fixture_sweep(fixture, arm, dt));
}

static bool file(const crm_runtime *runtime, crm_fixtures *fixtures, crm_fixture *fixture) {
    fixture->filed = true;
    for (uint32_t i = 0; i < fixture->part_count; i++) {
        fixture->parts[i].handle = CRM_NO_HANDLE;
    }
    for (uint32_t i = 0; i < (fixture->def.sensor ? 1 : fixture->part_count); i++) {
        crm_part *part = &fixture->parts[i];
        part->plain = !fixture->posed && !fixture->filters && !fixture->def.sensor;
        part->handle =
            crm_box_grid_add(runtime, &fixtures->grid, swept_box(part, fixtures->filed_dt), part);
        if (part->handle == CRM_NO_HANDLE) {
            unfile(fixtures, fixture);
            return false;
        }
    }
    return true;
}

bool crm_fixtures_refresh(const crm_runtime *runtime, crm_fixtures *fixtures, double dt) {
    if (dt != fixtures->filed_dt) {
        fixtures->filed_dt = dt;
        for (size_t i = 0; i < fixtures->movers.count; i++) {
            crm_fixtures_changed(fixtures, fixtures->movers.items[i]);
        }
    }
    for (; fixtures->unfiled.count; fixtures->unfiled.count--) {
        crm_fixture *fixture =
            crm_fixtures_find(fixtures, fixtures->unfiled.items[fixtures->unfiled.count - 1]);
        if (!fixture) {
            continue;
        }
        if (fixture->def.enabled && !file(runtime, fixtures, fixture)) {
            return false;
        }
        fixture->queued = false;
    }
    return true;
}

void crm_fixtures_suit(crm_fixtures *fixtures, double width) {
    double now = fixtures->grid.least_cell;
    if (width > 0.25 * now && width < 4 * now) {
        return;
    }
    crm_box_grid_clear(&fixtures->grid);
    fixtures->grid.least_cell = width;
    for (size_t i = 0; i < fixtures->all.count; i++) {
        fixtures->all.items[i]->filed = false;
        crm_fixtures_changed(fixtures, fixtures->all.items[i]);
    }
}

static int compare_parts(const void *left, const void *right) {
    const crm_part *a = *(const crm_part *const *)left;
    const crm_part *b = *(const crm_part *const *)right;
    if (a->fixture != b->fixture) {
        return a->fixture->id < b->fixture->id ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

static void sort_parts(crm_parts_found *found) {
    const crm_part **parts = found->items;
    if (found->count > 16) {
        qsort((void *)parts, found->count, sizeof(void *), compare_parts);
        return;
    }
    for (size_t i = 1; i < found->count; i++) {
        const crm_part *part = parts[i];
        size_t to = i;
        for (; to && compare_parts(&parts[to - 1], &part) > 0; to--) {
            parts[to] = parts[to - 1];
        }
        parts[to] = part;
    }
}

bool crm_fixtures_around(const crm_runtime *runtime, const crm_fixtures *fixtures, crm_box box,
                         vec period, crm_parts_found *found) {
    found->count = 0;
    if (fixtures->all.count &&
        !crm_box_grid_find_wrapped(runtime, &fixtures->grid, box, period, &found->boxes)) {
        return false;
    }
    for (int side = 0; side < 4; side++) {
        const crm_part *wall = fixtures->walls[side] ? fixtures->walls[side]->parts : NULL;
        vec corner = side % 2 ? box.max : box.min;
        if (wall && vec_dot(vec_sub(corner, wall->piece.a), wall->piece.axis) <= 0 &&
            !CRM_PUSH(runtime, *found, wall)) {
            return false;
        }
    }
    return true;
}

void crm_parts_put_in_order(crm_parts_found *found) {
    if (found->count > 1) {
        sort_parts(found);
        size_t kept = 1;
        for (size_t i = 1; i < found->count; i++) {
            found->items[kept] = found->items[i];
            kept += found->items[i] != found->items[kept - 1];
        }
        found->count = kept;
    }
}

bool crm_fixtures_near(const crm_runtime *runtime, const crm_fixtures *fixtures, crm_box box,
                       vec period, crm_parts_found *found) {
    if (!crm_fixtures_around(runtime, fixtures, box, period, found)) {
        return false;
    }
    crm_parts_put_in_order(found);
    return true;
}

bool crm_part_divides(const crm_part *part, const crm_leg *leg, vec from, vec way, vec period,
                      const uint32_t kinds[2]) {
    const crm_fixture *fixture = part->fixture;
    if (fixture->def.sensor || !vec_is_zero(fixture->def.one_way) ||
        !crm_fixture_affects(fixture, kinds[0]) || !crm_fixture_affects(fixture, kinds[1])) {
        return false;
    }
    vec at = crm_leg_to_local(leg, crm_part_image(part, from, period));
    return crm_piece_cast(&part->piece, at, 0, vec_unturn(way, leg->turn)) <= 1;
}

typedef struct line {
    vec from, way, period;
    const uint32_t *kinds;
} line;

static bool divides(const void *item, const void *data) {
    const crm_part *part = item;
    const line *across = data;
    return crm_part_divides(part, &part->fixture->leg, across->from, across->way, across->period,
                            across->kinds);
}

bool crm_fixtures_divide(const crm_fixtures *fixtures, vec from, vec way, vec period,
                         const uint32_t kinds[2]) {
    crm_box box = box_join(box_around(from, 0), box_around(vec_add(from, way), 0));
    for (int y = -(period.y > 0); y <= (period.y > 0); y++) {
        for (int x = -(period.x > 0); x <= (period.x > 0); x++) {
            if (crm_box_grid_any(&fixtures->grid, box_shift(box, (vec){x * period.x, y * period.y}),
                                 divides, &(line){from, way, period, kinds})) {
                return true;
            }
        }
    }
    return false;
}
