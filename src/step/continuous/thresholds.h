/* The thresholds that decide results in the continuous step.
 *
 * Lengths are in radii of the smaller circle, and speeds in its characteristic speed, so none
 * depends on the user's units. docs/solver.md shows how they work together. */
#ifndef CRM_CONTINUOUS_THRESHOLDS_H
#define CRM_CONTINUOUS_THRESHOLDS_H

#include "base/vec.h"

/* Radii. A rebound lower than this becomes a contact, since nobody would see it. */
#define CRM_LEAST_HOP 0.005
/* Radii. The same with no loss, where only a circle that was laid down should come to rest. */
#define CRM_LEAST_ELASTIC_HOP 1e-6
/* Radii. Circles nearer than this are in contact, and impacts this close together are a run. */
#define CRM_CONTACT_GAP 0.02
/* Radii of extra skin for a circle in a crowd. A thinner one is renewed more often. */
#define CRM_JOSTLE 0.1
/* Radii. A new overlap deeper than this is corrected by position: springs would make it speed. */
#define CRM_SLOP 0.001
/* Radii. Springs ignore this much overlap, which may be rounding. Correction goes this much too
 * far where there is no load, so that it ends. */
#define CRM_LAST_OFFSET (0.1F * (float)CRM_SLOP)
/* The sum of 1 - restitution over a run of impacts at which it is an inelastic collapse. By then
 * under 2% of its energy is left. */
#define CRM_COLLAPSE 2.0
/* Radii that two neighbours may move past each other in a substep. Overlap grows with it. */
#define CRM_TRAVEL 0.2
/* Their approach counts this many times, since it can be left as overlap. */
#define CRM_HEAD_ON 2
/* Radii that a supported circle can move in a substep, so that its centre never crosses a fixture.
 * Substeps are chosen to keep well under it. */
#define CRM_LONGEST_MOVE 0.9
/* Radii that a contact may sink under a pile's weight, and under the greatest load of the moment.
 * Substeps go as one over their square roots. */
#define CRM_SAG 0.02
#define CRM_PEAK_SAG (2 * CRM_SAG)
/* Radii. A spring pushes no harder when it is deeper, so a crushed pile stores little energy.
 * Shorter substeps push instead. */
#define CRM_DEEP 0.05
/* Radii of overlap at which a pile is crushed, and a moving fixture goes through it. */
#define CRM_CRUSHED 0.3
/* Radii a step, gained in a step. No substep could bear a greater cached force, and it might not
 * fit a float, so the solver starts without it. */
#define CRM_MOST_FORCE 1e18
/* Characteristic speeds. A supported circle that is slower is still. In a pile it may be faster,
 * or one ball that creeps under an arch would keep all awake. */
#define CRM_STILL 0.002
#define CRM_STILL_IN_A_PILE 0.02
/* Radii. A circle may sleep once it has been still for as long as these take at its
 * characteristic speed. */
#define CRM_TIME_TO_SLEEP 4.0
#define CRM_TIME_TO_SLEEP_IN_A_PILE 2.5

/* Radii, and shares of a speed: two events that differ by less differ only by rounding. */
#define CRM_SAME_MOMENT 1e-9
/* Steps. An event this soon after its circle's last makes no progress. */
#define CRM_STALLED 0x1p-20

/* The square of the speed of a fall through half a radius or, with no pull, of a radius in 16
 * steps. */
static inline double crm_characteristic_square(double pull, double r, double dt) {
    double least = r / (16 * dt);
    return greater(pull * r, least * least);
}

#endif
