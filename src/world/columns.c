/* Circles by arrays. */
#include "world/check.h"
#include "world/circle.h"

#define BAD_COUNT "count must be 0 or more"

static carom_status take_columns(carom_world *world, carom_columns *whole,
                                 const carom_columns *columns, int64_t count) {
    if (!world || !CRM_TAKE(carom_columns_init, *whole, columns)) {
        return crm_refuse(world, CRM_UNFILLED(columns));
    }
    return count < 0 ? crm_refuse(world, BAD_COUNT) : CAROM_OK;
}

/* Lays the columns that are there over a definition. */
static void read_row(const carom_columns *from, size_t row, carom_circle *def) {
    def->at = from->at ? (vec){from->at[2 * row], from->at[2 * row + 1]} : def->at;
    def->v = from->v ? (vec){from->v[2 * row], from->v[2 * row + 1]} : def->v;
    def->r = from->r ? from->r[row] : def->r;
    def->mass = from->mass ? from->mass[row] : def->mass;
    def->spin = from->spin ? from->spin[row] : def->spin;
    def->gravity_scale = from->gravity_scale ? from->gravity_scale[row] : def->gravity_scale;
    def->color = from->color ? from->color[row] : def->color;
    def->material = from->material ? from->material[row] : def->material;
    def->kind = from->kind ? from->kind[row] : def->kind;
    def->user = from->user ? from->user[row] : def->user;
    def->angle = from->angle ? from->angle[row] : def->angle;
    def->roll = from->roll ? (vec){from->roll[2 * row], from->roll[2 * row + 1]} : def->roll;
    def->thrust =
        from->thrust ? (vec){from->thrust[2 * row], from->thrust[2 * row + 1]} : def->thrust;
    def->growth = from->growth ? from->growth[row] : def->growth;
    def->image_x = from->image ? from->image[2 * row] : def->image_x;
    def->image_y = from->image ? from->image[2 * row + 1] : def->image_y;
}

/* Each reads only what is asked for: in the order of ids, every array is a miss in the cache. */
static void write_motion(const carom_columns *to, size_t row, const crm_circles *all,
                         uint32_t slot) {
    if (to->at) {
        memcpy(&to->at[2 * row], &all->at[slot], sizeof(vec));
    }
    if (to->v) {
        memcpy(&to->v[2 * row], &all->v[slot], sizeof(vec));
    }
    if (to->r) {
        to->r[row] = all->r[slot];
    }
    if (to->mass) {
        to->mass[row] = all->mass[slot];
    }
    if (to->spin) {
        to->spin[row] = all->spin[slot];
    }
    if (to->gravity_scale) {
        to->gravity_scale[row] = all->gravity_scale[slot];
    }
    if (to->asleep) {
        to->asleep[row] = all->sleep_timer[slot] >= CRM_ASLEEP;
    }
}

#define WRITE_OPTIONAL(type, name)                                                                 \
    if (to->name) {                                                                                \
        memcpy((char *)to->name + row * sizeof(type), all->name ? &all->name[slot] : &(type){0},   \
               sizeof(type));                                                                      \
    }
static void write_optional(const carom_columns *to, size_t row, const crm_circles *all,
                           uint32_t slot) {
    CRM_OPTIONAL_COLUMNS(WRITE_OPTIONAL)
}

static void write_extras(const carom_columns *to, size_t row, const crm_extras *extras) {
    if (to->color) {
        to->color[row] = crm_packed_color(extras);
    }
    if (to->material) {
        to->material[row] = extras->material;
    }
    if (to->kind) {
        to->kind[row] = extras->kind;
    }
    if (to->user) {
        to->user[row] = extras->user;
    }
}

/* Always inlined, or the compiler drops it as a function with no effect. */
__attribute__((always_inline)) static inline void
fetch_ahead(const carom_columns *to, const crm_circles *all, uint32_t slot) {
    __builtin_prefetch(&all->at[to->at ? slot : 0]);
    __builtin_prefetch(&all->v[to->v ? slot : 0]);
    __builtin_prefetch(&all->r[to->r ? slot : 0]);
    __builtin_prefetch(&all->mass[to->mass ? slot : 0]);
    __builtin_prefetch(&all->spin[to->spin ? slot : 0]);
    __builtin_prefetch(&all->extras[to->color || to->kind || to->user ? slot : 0].color);
}

carom_status carom_world_reserve(carom_world *world, int64_t circles) {
    if (!world || circles < 0) {
        return crm_refuse(world, "circles must be 0 or more");
    }
    int64_t more = circles - carom_world_circle_count(world);
    return more > 0 ? crm_world_make_room(world, more) : CAROM_OK;
}

static void take_back(crm_circles *all, size_t appended) {
    all->count -= appended;
    all->ids.count -= appended;
    all->slots.count -= appended;
    all->next_id -= (carom_id)appended;
}

carom_status carom_world_add_circles(carom_world *world, const carom_columns *columns,
                                     int64_t count) {
    carom_columns whole;
    carom_status status = take_columns(world, &whole, columns, count);
    if (status == CAROM_OK) {
        status = crm_world_make_room(world, count);
    }
    if (status != CAROM_OK) {
        return status;
    }
    crm_state *state = &world->state;
    carom_id first = state->circles.next_id;
    CAROM_DECLARE(carom_circle, def);
    for (int64_t row = 0; row < count; row++) {
        read_row(&whole, (size_t)row, &def);
        crm_circle circle;
        status = crm_world_admit_circle(world, &def, &circle);
        if (status != CAROM_OK) {
            take_back(&state->circles, (size_t)row);
            return crm_fail_at(world, status, world->error, row);
        }
        crm_circles_append(&state->circles, &circle);
    }
    for (int64_t row = 0; whole.id && row < count; row++) {
        whole.id[row] = first + row;
    }
    return CAROM_OK;
}

carom_status carom_world_read_circles(carom_world *world, carom_id from,
                                      const carom_columns *columns, int64_t capacity,
                                      int64_t *count) {
    if (capacity < 0 || !count) {
        return crm_refuse(world, count ? "capacity must be 0 or more" : "count is NULL");
    }
    carom_columns whole;
    carom_status status = take_columns(world, &whole, columns, capacity);
    if (status != CAROM_OK) {
        return status;
    }
    if (whole.asleep) {
        crm_world_catch_up(world);
    }
    const crm_circles *all = &world->state.circles;
    bool optional = whole.angle || whole.roll || whole.thrust || whole.growth || whole.image;
    size_t row = 0;
    for (size_t rank = crm_circles_seek(all, from);
         rank < all->ids.count && (int64_t)row < capacity; rank++) {
        uint32_t slot = all->slots.items[rank];
        if (slot == CRM_NO_SLOT) {
            continue;
        }
        fetch_ahead(&whole, all, crm_slot_ahead(all, rank));
        if (whole.id) {
            whole.id[row] = all->ids.items[rank];
        }
        write_motion(&whole, row, all, slot);
        if (optional) {
            write_optional(&whole, row, all, slot);
        }
        write_extras(&whole, row++, &all->extras[slot]);
    }
    *count = (int64_t)row;
    return CAROM_OK;
}

/* Checks every row, or else makes the changes. */
static carom_status write_rows(carom_world *world, const carom_columns *columns, int64_t count,
                               bool checked) {
    for (int64_t row = 0; row < count; row++) {
        uint32_t slot = 0;
        carom_status status = crm_world_find_circle(world, columns->id[row], &slot);
        if (status != CAROM_OK) {
            return crm_fail_at(world, status, world->error, row);
        }
        crm_circle circle;
        crm_circles_read(&world->state.circles, slot, &circle);
        if (columns->kind && columns->kind[row] != circle.extras.kind &&
            crm_among(columns->kind[row], world->state.kinds.count)) {
            crm_become(&world->state, &circle, (uint32_t)columns->kind[row]);
        }
        carom_circle def = crm_circle_describe(&circle);
        read_row(columns, (size_t)row, &def);
        if (checked) {
            crm_circle_redefine(world, slot, &def);
            continue;
        }
        status = crm_world_admit_circle(world, &def, &circle);
        if (status != CAROM_OK) {
            return crm_fail_at(world, status, world->error, row);
        }
    }
    return CAROM_OK;
}

/* Steering writes a crowd's thrust or velocity at every step, which needs none of a whole circle.
 */
static bool only_steers(const carom_columns *columns) {
    const carom_columns steering = {columns->size, .id = columns->id, .v = columns->v,
                                    .thrust = columns->thrust};
    return memcmp(columns, &steering, sizeof steering) == 0;
}

static vec vec_in(const double *column, int64_t row) {
    return column ? (vec){column[2 * row], column[2 * row + 1]} : (vec){0, 0};
}

static bool set_vec(vec *kept, vec value) {
    bool differs = kept->x != value.x || kept->y != value.y;
    *kept = differs ? value : *kept;
    return differs;
}

/* False, with nothing changed, if some row needs more than plain copying. */
static bool steer(carom_world *world, const carom_columns *columns, int64_t count) {
    crm_circles *all = &world->state.circles;
    bool plain = !columns->thrust || all->thrust;
    for (int64_t row = 0; plain && row < count; row++) {
        plain = crm_bounded_vec(vec_in(columns->v, row)) &&
                crm_bounded_vec(vec_in(columns->thrust, row)) &&
                crm_circles_find(all, columns->id[row]) != CRM_NO_SLOT;
    }
    for (int64_t row = 0; plain && row < count; row++) {
        uint32_t slot = crm_circles_find(all, columns->id[row]);
        bool changed = columns->v && set_vec(&all->v[slot], vec_in(columns->v, row));
        changed |= columns->thrust && set_vec(&all->thrust[slot], vec_in(columns->thrust, row));
        all->sleep_timer[slot] = changed ? 0 : all->sleep_timer[slot];
        world->stepper.edited |= changed;
    }
    return plain;
}

carom_status carom_world_write_circles(carom_world *world, const carom_columns *columns,
                                       int64_t count) {
    carom_columns whole;
    carom_status status = take_columns(world, &whole, columns, count);
    if (status != CAROM_OK || count == 0) {
        return status;
    }
    if (!whole.id) {
        return crm_refuse(world, "the id column is NULL");
    }
    whole.reserved = 0;
    if (only_steers(&whole) && steer(world, &whole, count)) {
        return CAROM_OK;
    }
    status = write_rows(world, &whole, count, false);
    return status == CAROM_OK ? write_rows(world, &whole, count, true) : status;
}

/* Marks each circle by a negative radius for a moment, so that no memory is needed. */
static carom_status check_removals(carom_world *world, const carom_id *ids, int64_t count) {
    crm_circles *all = &world->state.circles;
    carom_status status = CAROM_OK;
    int64_t marked = 0;
    for (; marked < count; marked++) {
        uint32_t slot = 0;
        status = crm_world_find_circle(world, ids[marked], &slot);
        if (status == CAROM_OK && all->r[slot] < 0) {
            status = crm_refuse(world, "ids names a circle twice");
        }
        if (status != CAROM_OK) {
            world->error_index = marked;
            break;
        }
        all->r[slot] = -all->r[slot];
    }
    for (int64_t row = 0; row < marked; row++) {
        all->r[crm_circles_find(all, ids[row])] *= -1;
    }
    return status;
}

carom_status carom_world_remove_circles(carom_world *world, const carom_id *ids, int64_t count) {
    if (!world || count < 0 || (count && !ids)) {
        return crm_refuse(world, count < 0 ? BAD_COUNT : "ids is NULL");
    }
    carom_status status = check_removals(world, ids, count);
    for (int64_t row = 0; status == CAROM_OK && row < count; row++) {
        status = carom_world_remove_circle(world, ids[row]);
    }
    return status;
}
