/* Every threshold between exact impacts and resting contact.
 *
 * Lengths are in radii of the smaller circle, and speeds in its *pace*, so that none depends on the
 * user's units. docs/solver.md explains how they work together. */
#ifndef CRM_CONTINUOUS_HANDOVER_H
#define CRM_CONTINUOUS_HANDOVER_H

#include "base/vec.h"

/* A contact ends at this gap: wide enough that a settling pile keeps its contacts. */
#define CRM_RELEASE_GAP 0.02
/* A deeper overlap than this is eased out by position, since springs would turn it into speed. */
#define CRM_FLUSH 0.001
/* Overlap is eased out at this many paces, which looks like growth and not like a jump. */
#define CRM_EASING_PACES 0.4
/* A circle sinks no further than this into a fixture, whatever presses on it. */
#define CRM_HARD_FLOOR 0.05
/* Contacts between circles that are this deep leave even slow approaches to impacts. */
#define CRM_DEEP 0.04
/* This deep, they leave all but this share of a slow approach, so that a press meets resistance. */
#define CRM_SQUASHED 0.06
#define CRM_SQUASHED_SLOWNESS 0.02
/* Springs may speed a group up only until it moves at this many paces. Beyond that they would be
 * giving back the energy of an impact that was to be lost. */
#define CRM_SPRUNG_PACES 0.1
/* Slower approaches than this many paces are always the contact solver's. */
#define CRM_SLOW_PACES 0.5
/* A rebound lower than this becomes a contact: nobody would see it. */
#define CRM_LEAST_HOP 0.005
/* The same with no loss, where only a circle that was laid down should come to rest. */
#define CRM_LEAST_ELASTIC_HOP 1e-6
/* How high a fast circle hops along the inside of a rail, or a circle on a moving flipper. */
#define CRM_SKIM_HOP 1e-4
/* The last hop of a skim lands at less than this angle, and is no hit. */
#define CRM_LANDING_ANGLE 0.03
/* A chain of pieces shorter than this draws a curve, which contacts cannot follow at speed. A
 * circle skims it, as if it had this bend, once its squared speed is over this many squared paces.
 */
#define CRM_FACET 0.5
#define CRM_FACET_BEND 0.05
#define CRM_FACET_SPEED 0.1
/* An impact at less than this angle is an accident of rounding, and is not reported. */
#define CRM_GRAZING_ANGLE 1e-6
/* A held circle slower than this many paces is still. In a pile it may be faster, or one loose ball
 * that creeps along under an arch would keep them all awake. */
#define CRM_STILL_PACES 0.002
#define CRM_STILL_PACES_IN_A_PILE 0.02
#define CRM_PILE 8
/* It counts as settled once it has been still for the time that this many radii take at its pace.
 */
#define CRM_SETTLING_RADII 4.0

/* Impacts in a row with less than this gap between them are a rattle; with next to none, a jam. */
#define CRM_RATTLE_GAP 0.02
#define CRM_JAM_GAP 1e-7
enum {
    CRM_RATTLES_TO_REST = 8,     /* inelastic collapse: more would only lose the same energy */
    CRM_RATTLES_TO_SQUEEZE = 64, /* against a mover, which would pump up the speed without end */
    CRM_LOSSES_TO_BLOCK = 16,    /* rattles times the loss in each: see crm_approach_is_spent */
    CRM_JAMS_TO_REST = 1024,     /* elastic circles wedged between walls */
    CRM_JAMS_TO_YIELD = 64 /* a mover then sinks in further; a static fixture stops the circle */
};
/* A circle this many times lighter than two that pinch it is a speck. */
#define CRM_SPECK_RATIO 100
/* A mover that has sunk in this far goes through the circle. */
#define CRM_CRUSHED 0.5

/* The speed of a fall through half a radius, or with no gravity, of a radius in 16 steps. */
static inline double crm_pace(double pull, double r, double dt) {
    return greater(sqrt(pull * r), r / (16 * dt));
}

/* The fastest approach that the contact solver can stop within a substep. */
static inline double crm_guard_speed(double pace, double r, double substep) {
    return greater(CRM_HARD_FLOOR * r / substep, CRM_SLOW_PACES * pace);
}

typedef struct crm_approach {
    double speed;      /* along the normal */
    double elasticity; /* the share of it that a bounce would give back */
    double kick;
    double r;
    double closing; /* the acceleration that will bring the two together again */
    double gained;  /* the part of the speed that the contact solver added in this substep */
    double guard;
    uint32_t rattles, jams;
    bool against_mover;
} crm_approach;

/* Whether it comes from more than lying on the other, and so is worth a hit and a kick. */
bool crm_approach_is_blow(const crm_approach *approach, double least_hop);
/* Whether it has rattled for so long that all its energy is as good as lost. Then a circle with a
 * wall behind it stops another outright, where pairs of impacts would take thousands of turns. */
bool crm_approach_is_spent(const crm_approach *approach);
/* Whether an impact becomes a contact, with no rebound. */
bool crm_approach_rests(const crm_approach *approach);

typedef struct crm_load {
    double radii_per_step; /* the most that any circle of the group covers at its pace */
    double mass_ratio;     /* of the heaviest to the lightest */
    double total_ratio;    /* of them all to the lightest */
    size_t circles;
} crm_load;

/* The contacts are springs as stiff as a substep allows, so a greater load takes more substeps. */
uint32_t crm_substeps(const crm_load *load);

#endif
