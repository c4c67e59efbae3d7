/* What a fixture does at the moment of a hit or an entry: its `then`, and breaking. */
#ifndef CRM_EVENTS_FIXTURE_RULES_H
#define CRM_EVENTS_FIXTURE_RULES_H

#include "step/continuous/islands/island.h"

/* Whether an impact on a part changes more than the body's motion, and so is resolved alone. */
static inline bool crm_part_has_rules(const crm_island *island, const crm_part *part) {
    const crm_fixture *fixture = part->fixture;
    return island->context->features & (CRM_USES_THEN | CRM_USES_BREAKING | CRM_USES_HINGES) &&
           (fixture->def.then || fixture->def.breaks_after ||
            fixture->motion.type == CAROM_MOTION_HINGE);
}

/* Whether a part that a body rests on has yet to do its `then`. */
static inline bool crm_then_is_due(const crm_island *island, uint32_t body,
                                   const crm_near_part *near) {
    const carom_fixture *def = &near->part->fixture->def;
    return island->context->features & CRM_USES_THEN && def->then && !near->acted &&
           (def->then != CAROM_THEN_BECOME || def->become != island->bodies.items[body].kind);
}

/* Does a fixture's `then`, if it has one. The body's lists may change, and it has predicted anew
 * if so. */
void crm_do_then(crm_island *island, uint32_t body, crm_fixture *fixture);

/* Counts a hit against a fixture's `breaks_after`. */
void crm_wear(crm_island *island, const crm_fixture *fixture);
bool crm_is_broken(const crm_island *island, const crm_fixture *fixture);
/* Takes the fixtures that have just broken out of all lists. */
void crm_clear_broken(crm_island *island);

#endif
