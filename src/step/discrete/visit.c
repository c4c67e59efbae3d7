/* Chooses the circles that may be near a side or a fixture, and shares them among the workers. */
#include "step/discrete/discrete.h"

#include <string.h>

enum {
    GRAIN = 1024,
    CIRCLES_PER_PART = 32 /* with this many for each part of a fixture, the parts look for them */
};

typedef struct visit_job {
    const crm_discrete *step;
    const uint32_t *slots; /* NULL: all */
    size_t count;
} visit_job;

#define APPEND(runtime, to, more)                                                                  \
    (!(more).count || (CRM_RESERVE(runtime, to, (to).count + (more).count) &&                      \
                       (memcpy((void *)((to).items + (to).count), (const void *)(more).items,      \
                               (more).count * sizeof *(more).items),                               \
                        (to).count += (more).count, true)))

static bool prepare_fixtures(crm_discrete *step) {
    crm_state *state = step->state;
    const crm_fixture_list *movers = &state->fixtures.movers;
    crm_fixtures_suit(&state->fixtures, 2 * state->circles.r[0]);
    if (!crm_fixtures_refresh(step->runtime, &state->fixtures, state->settings.dt) ||
        !CRM_RESIZE(step->runtime, step->poses, movers->count)) {
        return false;
    }
    for (size_t i = 0; i < movers->count; i++) {
        crm_course course = crm_course_first(state, movers->items[i]);
        step->poses.items[i] =
            crm_course_at(state, movers->items[i], &course, state->settings.dt).leg;
    }
    return true;
}

static bool list_near_fixture(crm_discrete *step, const crm_fixture *fixture) {
    for (uint32_t i = 0; fixture->filed && i < fixture->part_count; i++) {
        if (fixture->parts[i].handle == CRM_NO_HANDLE) {
            continue;
        }
        crm_box box = step->state->fixtures.grid.entries.items[fixture->parts[i].handle].box;
        vec half = vec_scale(vec_sub(box.max, box.min), 0.5);
        if (!crm_sweeps_near(&step->sweeps, step->state, vec_add(box.min, half), vec_length(half),
                             &step->visits)) {
            return false;
        }
    }
    return true;
}

static void drop_repeats(crm_u32s *slots, uint32_t *marks) {
    size_t kept = 0;
    for (size_t i = 0; i < slots->count; i++) {
        uint32_t slot = slots->items[kept] = slots->items[i];
        kept += !marks[slot];
        marks[slot] = 1;
    }
    slots->count = kept;
    for (size_t i = 0; i < kept; i++) {
        marks[slots->items[i]] = 0;
    }
}

/* Gives up, with `all` set, when a list would be longer than one of every slot. */
static bool list_visits(crm_discrete *step, bool *all) {
    const crm_fixtures *fixtures = &step->state->fixtures;
    size_t count = step->state->circles.count;
    *all = step->keeps_copy ||
           (fixtures->all.count &&
            (!step->sweeps.valid || step->sweeps.partial ||
             fixtures->all.count + fixtures->grid.entries.count > count / CIRCLES_PER_PART));
    bool ok = true;
    step->visits.count = 0;
    for (size_t i = 0; i < step->workers.count && ok && !*all; i++) {
        ok = APPEND(step->runtime, step->visits, step->workers.items[i].near_sides);
    }
    for (size_t i = 0; i < fixtures->all.count && ok && !*all; i++) {
        ok = list_near_fixture(step, fixtures->all.items[i]);
        *all = step->visits.count > count;
    }
    if (fixtures->all.count && !*all) {
        drop_repeats(&step->visits, crm_marks(step));
    }
    return ok;
}

static void visit_part(void *data, crm_range range) {
    const visit_job *job = data;
    crm_discrete_worker *worker = &job->step->workers.items[range.part];
    for (size_t i = range.first; i < range.end && !worker->failed; i++) {
        crm_visit_circle(job->step, worker, job->slots ? job->slots[i] : (uint32_t)i);
    }
}

static bool gather(const crm_runtime *runtime, crm_discrete_worker *first,
                   const crm_discrete_worker *other) {
    return !other->failed && APPEND(runtime, first->disturbed, other->disturbed) &&
           APPEND(runtime, first->gone, other->gone) &&
           APPEND(runtime, first->events, other->events) &&
           APPEND(runtime, first->contacts, other->contacts) &&
           APPEND(runtime, first->tallies, other->tallies);
}

/* Which hit breaks a fixture must not depend on slots or threads, so circles take turns by id. */
static bool visit_in_order(crm_discrete *step) {
    const crm_u32s *slots = &step->state->circles.slots;
    crm_discrete_worker *worker = step->workers.items;
    if (!CRM_RESIZE(step->runtime, step->wear, step->state->fixtures.all.count)) {
        return false;
    }
    memset(step->wear.items, 0, step->wear.count * sizeof *step->wear.items);
    for (size_t rank = 0; rank < slots->count && !worker->failed; rank++) {
        if (slots->items[rank] != CRM_NO_SLOT) {
            crm_visit_circle(step, worker, slots->items[rank]);
        }
    }
    return !worker->failed;
}

bool crm_visit(crm_discrete *step) {
    bool all = false;
    if ((step->state->fixtures.all.count && !prepare_fixtures(step)) || !list_visits(step, &all)) {
        return false;
    }
    if (step->features & CRM_USES_BREAKING) {
        return visit_in_order(step);
    }
    visit_job job = {step, all ? NULL : step->visits.items,
                     all ? step->state->circles.count : step->visits.count};
    int32_t parts = crm_parallel_for(step->runtime, visit_part, &job, job.count, GRAIN);
    crm_discrete_worker *workers = step->workers.items;
    bool ok = !workers[0].failed;
    for (int32_t part = 1; part < parts && ok; part++) {
        ok = gather(step->runtime, &workers[0], &workers[part]);
    }
    return ok;
}
