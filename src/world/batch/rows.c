#include "world/batch/rows.h"

#include "world/check.h"
#include "world/circle.h"

#include <carom/snapshot.h>

/* Each column but `id`, and whether it holds real numbers. */
#define COLUMN(name, real)                                                                         \
    {                                                                                              \
        offsetof(carom_columns, name), offsetof(carom_circle, name),                               \
            sizeof((carom_circle){0}.name), real                                                   \
    }
static const struct {
    size_t in_columns, in_circle, bytes;
    bool real;
} COLUMNS[] = {
    COLUMN(at, true),
    COLUMN(v, true),
    COLUMN(r, true),
    COLUMN(mass, true),
    COLUMN(spin, true),
    COLUMN(gravity_scale, true),
    COLUMN(color, false),
    COLUMN(material, false),
    COLUMN(kind, false),
    COLUMN(user, false),
    COLUMN(asleep, false),
    COLUMN(angle, true),
    COLUMN(roll, true),
    COLUMN(thrust, true),
    COLUMN(growth, true),
    {offsetof(carom_columns, image), offsetof(carom_circle, image_x), 2 * sizeof(int32_t), false},
};
enum {
    COLUMN_COUNT = sizeof COLUMNS / sizeof *COLUMNS
};
_Static_assert(offsetof(carom_columns, at) + COLUMN_COUNT * sizeof(void *) == sizeof(carom_columns),
               "every column of carom_columns must be in COLUMNS");

static bool take_columns(crm_batch_columns *to, const carom_columns *columns) {
    carom_columns whole;
    if (!CRM_TAKE(carom_columns_init, whole, columns) && columns) {
        return false;
    }
    to->id = whole.id;
    to->count = 0;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        crm_batch_column column = {NULL, COLUMNS[i].in_columns, COLUMNS[i].in_circle,
                                   COLUMNS[i].bytes};
        memcpy(&column.rows, (const char *)&whole + column.in_columns, sizeof column.rows);
        if (column.rows) {
            to->given[to->count++] = column;
        }
    }
    return true;
}

const char *crm_batch_rows_take(crm_batch_rows *rows, const carom_actions *actions,
                                const carom_observations *observations) {
    carom_actions *act = &rows->actions;
    carom_observations *see = &rows->observations;
    if (!CRM_TAKE(carom_actions_init, *act, actions) && actions) {
        return "the actions were not filled by carom_actions_init";
    }
    if (!CRM_TAKE(carom_observations_init, *see, observations) && observations) {
        return "the observations were not filled by carom_observations_init";
    }
    const crm_demand demands[] = {
        {take_columns(&rows->changes, act->columns) && take_columns(&rows->readings, see->columns),
         "the columns were not filled by carom_columns_init"},
        {crm_among(act->control_count, CAROM_MAX_CONTROLS + 1),
         "control_count must be from 0 to 256"},
        {crm_among(act->circle_count, CAROM_MAX_CIRCLES + 1) &&
             crm_among(see->circle_count, CAROM_MAX_CIRCLES + 1),
         "circle_count must be from 0 to 100000000"},
        {crm_among(see->fixture_count, CAROM_MAX_FIXTURES + 1),
         "fixture_count must be from 0 to 10000000"},
        {act->circles || !act->circle_count, "circles is NULL"},
        {see->fixtures || !see->fixture_count, "fixtures is NULL"},
    };
    act->control_count = act->controls || act->control_count < 0 ? act->control_count : 0;
    return CRM_FIRST_UNMET(demands);
}

carom_status crm_batch_check(const crm_batch_rows *rows, size_t index, const carom_world *world,
                             const char **error) {
    const carom_actions *actions = &rows->actions;
    for (int32_t control = 0; control < actions->control_count; control++) {
        double value = actions->controls[index * (size_t)actions->control_count + (size_t)control];
        *error = crm_check_press(&(crm_press){.value = value, .control = control});
        if (*error) {
            return CAROM_ERROR_ARGUMENT;
        }
    }
    const crm_circles *all = &world->state.circles;
    size_t width = (size_t)actions->circle_count;
    for (size_t i = 0; i < width; i++) {
        if (actions->circles[i] < 0 || actions->circles[i] >= all->next_id) {
            *error = "there is no circle with this id";
            return CAROM_ERROR_NOT_FOUND;
        }
        uint32_t slot = crm_circles_find(all, actions->circles[i]);
        if (slot == CRM_NO_SLOT) {
            continue;
        }
        carom_circle circle = crm_slot_describe(all, slot);
        for (size_t k = 0; k < rows->changes.count; k++) {
            const crm_batch_column *column = &rows->changes.given[k];
            memcpy((char *)&circle + column->in_circle,
                   column->rows + (index * width + i) * column->bytes, column->bytes);
        }
        *error = crm_check_circle(&world->state, &circle);
        if (*error) {
            return CAROM_ERROR_ARGUMENT;
        }
    }
    return CAROM_OK;
}

static carom_status change_circle(const crm_batch_columns *changes, size_t row, carom_world *world,
                                  carom_id id) {
    carom_columns one = {.size = sizeof one, .id = &id};
    for (size_t k = 0; k < changes->count; k++) {
        const crm_batch_column *column = &changes->given[k];
        const char *cell = column->rows + row * column->bytes;
        memcpy((char *)&one + column->in_columns, &cell, sizeof cell);
    }
    return carom_world_write_circles(world, &one, 1);
}

carom_status crm_batch_act(const crm_batch_rows *rows, size_t index, carom_world *world) {
    const carom_actions *actions = &rows->actions;
    carom_status status = CAROM_OK;
    for (int32_t control = 0; !status && control < actions->control_count; control++) {
        double value = actions->controls[index * (size_t)actions->control_count + (size_t)control];
        status = carom_world_press(world, control, value, crm_now(&world->state));
    }
    size_t width = (size_t)actions->circle_count;
    for (size_t i = 0; !status && i < width; i++) {
        if (crm_circles_find(&world->state.circles, actions->circles[i]) != CRM_NO_SLOT) {
            status = change_circle(&rows->changes, index * width + i, world, actions->circles[i]);
        }
    }
    return status;
}

static carom_circle missing_circle(void) {
    static const double nans[2] = {NAN, NAN};
    carom_circle circle = {0};
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        if (COLUMNS[i].real) {
            memcpy((char *)&circle + COLUMNS[i].in_circle, nans, COLUMNS[i].bytes);
        }
    }
    return circle;
}

/* The slot of the first circle from *rank on, which it moves past that circle. */
static uint32_t next_slot(const crm_circles *all, size_t *rank) {
    uint32_t slot = CRM_NO_SLOT;
    while (slot == CRM_NO_SLOT && *rank < all->slots.count) {
        slot = all->slots.items[(*rank)++];
    }
    return slot;
}

static void observe_circles(const crm_batch_rows *rows, size_t index, const crm_circles *all) {
    const carom_id *ids = rows->observations.circles;
    size_t width = (size_t)rows->observations.circle_count, rank = 0;
    for (size_t i = 0, row = index * width; i < width; i++, row++) {
        uint32_t slot = ids ? crm_circles_find(all, ids[i]) : next_slot(all, &rank);
        const carom_circle circle =
            slot == CRM_NO_SLOT ? missing_circle() : crm_slot_describe(all, slot);
        if (rows->readings.id) {
            rows->readings.id[row] = slot == CRM_NO_SLOT ? CAROM_NONE : crm_circles_id(all, slot);
        }
        for (size_t k = 0; k < rows->readings.count; k++) {
            const crm_batch_column *column = &rows->readings.given[k];
            memcpy(column->rows + row * column->bytes, (const char *)&circle + column->in_circle,
                   column->bytes);
        }
    }
}

#define PUT(array, row, value) ((array) ? (void)((array)[row] = (value)) : (void)0)

static void observe_fixtures(const carom_observations *to, size_t index, const crm_state *state) {
    static const crm_fixture missing = {.leg = {.offset = {NAN, NAN}, .angle = NAN}};
    size_t width = (size_t)to->fixture_count;
    for (size_t i = 0, row = index * width; i < width; i++, row++) {
        const crm_fixture *fixture =
            to->fixtures[i] < 0 ? NULL : crm_fixtures_find(&state->fixtures, to->fixtures[i]);
        fixture = fixture ? fixture : &missing;
        PUT(to->fixture_offset, 2 * row, fixture->leg.offset.x);
        PUT(to->fixture_offset, 2 * row + 1, fixture->leg.offset.y);
        PUT(to->fixture_angle, row, fixture->leg.angle);
        PUT(to->fixture_hits, row, fixture->hits);
        PUT(to->fixture_enters, row, fixture->enters);
    }
}

carom_status crm_batch_observe(const crm_batch_rows *rows, size_t index, carom_world *world) {
    const carom_observations *to = &rows->observations;
    const crm_state *state = &world->state;
    crm_world_catch_up(world);
    observe_circles(rows, index, &state->circles);
    observe_fixtures(to, index, state);
    PUT(to->time, index, crm_now(state));
    PUT(to->steps, index, state->steps);
    PUT(to->count, index, (int64_t)state->circles.count);
    PUT(to->hits, index, state->counts.hits);
    PUT(to->merges, index, state->counts.merges);
    PUT(to->lost, index, state->counts.lost);
    PUT(to->settled, index, carom_world_settled(world));
    return to->hash ? carom_world_hash(world, &to->hash[index]) : CAROM_OK;
}
