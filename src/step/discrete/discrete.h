/* The stages of a discrete step, and what they share.
 *
 * Moving, visiting and bouncing change centres and velocities in place, and note how to take that
 * back. All else is only worked out, until nothing can fail any more. A world with features that
 * change more of a circle than that keeps a copy of its circles instead. */
#ifndef CRM_STEP_DISCRETE_DISCRETE_H
#define CRM_STEP_DISCRETE_DISCRETE_H

#include "step/merging/event_order.h"
#include "step/merging/planner.h"

/* A circle's centre and velocity before a change. */
typedef struct crm_undo_entry {
    vec at, v;
    uint32_t slot;
    crm_turns image;
} crm_undo_entry;

typedef CRM_ARRAY(crm_undo_entry) crm_undo_log;

/* What one part of a parallel job writes to. The stages that run alone use the first. */
typedef struct crm_discrete_worker {
    size_t moved_from, moved_to; /* the slots that it has moved */
    crm_undo_log rounded;        /* centres that a subtraction would not bring back */
    crm_undo_log undo_log;       /* changes since the move, in order */
    crm_u32s near_sides;         /* slots */
    crm_u32s disturbed, gone;    /* slots */
    crm_events events;
    crm_contact_cache contacts;
    CRM_ARRAY(int64_t *) tallies; /* counters that go up by one if the step succeeds */
    crm_parts_found parts;
    bool failed;
    char own_cache_line[64];
} crm_discrete_worker;

typedef struct crm_discrete {
    const crm_runtime *runtime;
    crm_state *state;
    int32_t recorded;
    double end_time;
    bool edited; /* since the step before */
    uint32_t features;
    bool keeps_copy;
    crm_circles copy; /* as the step began */
    double virial;    /* of this step */

    /* These hold until the world is edited. */
    int64_t next_step;
    bool circles_meet; /* some pair of kinds does not pass */
    double largest_r;  /* no circle is larger */
    double far_apart;  /* how far circles in neighbouring slots may lie, in good order */

    CRM_ARRAY(crm_discrete_worker) workers;
    bool accelerated;
    CRM_ARRAY(vec) old_v;     /* by slot, if the step has accelerated */
    CRM_ARRAY(crm_leg) poses; /* of the fixtures that move, at the step's end */
    crm_u32s visits;
    crm_u32s wear;                      /* this step's hits on each fixture, if any can break */
    crm_contact_cache earlier_contacts; /* as they were before portals acted */
    crm_sweeps sweeps;
    crm_planner planner;
    crm_pairs by_rank;
    crm_pairs fillers;
    crm_event_sorter sorter;
} crm_discrete;

/* A zero for each slot, which a stage may change if it puts it back. */
static inline uint32_t *crm_marks(const crm_discrete *step) {
    return step->planner.overlay.marks.items;
}

/* Gravity, drag and velocity. */
bool crm_move(crm_discrete *step);
/* The same with each circle's own medium, and growth. It needs the copy. */
void crm_move_in_media(crm_discrete *step);
/* Takes back the move and every change since. */
void crm_unmove(crm_discrete *step);

/* Sides and fixtures, for each circle that may be near one. What the workers have found is gathered
 * in the first, but for `undo_log`. */
bool crm_visit(crm_discrete *step);
/* The same for one circle. */
void crm_visit_circle(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot);
/* Adds a cached contact for each sensor that a circle is in. */
void crm_sense_circle(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot);

/* Loses the pairs of slots, by lower id, but for circles that are about to merge. */
bool crm_vanish(crm_discrete *step, const crm_pairs *touching);
/* Bounces the pairs of slots, by lower id, but for circles that are about to merge. */
bool crm_bounce(crm_discrete *step, const crm_pairs *touching);

/* Sorts the cached contacts that have been found, and reports how those of one type differ from
 * `before`. */
void crm_sensors_compare(crm_discrete *step, const crm_contact_cache *before,
                         crm_contact_type type);
/* Adds a cached contact for each pair of slots that sense each other. */
bool crm_sense_pairs(crm_discrete *step, const crm_pairs *sensing);
/* Does what the sensors that circles have just entered say. */
void crm_sensors_act(crm_discrete *step);
/* Reports the exits of the circles that are gone, and drops their cached contacts. */
void crm_sensors_leave(crm_discrete *step);

/* Removes the circles that are gone. `fillers` must have room for them. */
void crm_remove_gone(crm_discrete *step);

/* An event at the step's end, with nothing in it yet but its circle. */
carom_event crm_event_of(const crm_discrete *step, int32_t type, uint32_t slot);
/* These set the worker's `failed` if memory runs out. */
void crm_report(const crm_discrete *step, crm_discrete_worker *worker, const carom_event *event,
                vec v);
void crm_tally(const crm_discrete *step, crm_discrete_worker *worker, int64_t *counter);
/* Reports a loss, counts it and lists the circle as gone. */
void crm_lose(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot,
              const carom_event *event, vec v);
/* Changes a circle's centre, velocity and image, unless that could not be taken back. */
void crm_change_undoably(const crm_discrete *step, crm_discrete_worker *worker, uint32_t slot,
                         vec at, vec v, crm_turns image);

#endif
