/* What a touch rule comes to for two circles of given sizes. */
#ifndef CRM_DYNAMICS_TOUCH_RULE_H
#define CRM_DYNAMICS_TOUCH_RULE_H

#include "store/state.h"

/* Whether some sizes give this action, under a rule from crm_touch_between. */
static inline bool crm_rule_may(const crm_touch_rule *rule, int32_t action) {
    return rule->action == action || (rule->min_ratio > 1 && rule->otherwise == action);
}

/* Whether all sizes do. */
static inline bool crm_rule_must(const crm_touch_rule *rule, int32_t action) {
    return rule->action == action && (rule->min_ratio == 1 || rule->otherwise == action);
}

static inline int32_t crm_rule_action(const crm_touch_rule *rule, double r_a, double r_b) {
    return greater(r_a, r_b) >= rule->min_ratio * lesser(r_a, r_b) ? rule->action : rule->otherwise;
}

/* The distance between the centres at which an action happens. Until then the circles pass. */
static inline double crm_rule_reach(const crm_touch_rule *rule, int32_t action, double r_a,
                                    double r_b) {
    bool deep = action == CAROM_TOUCH_MERGE || action == CAROM_TOUCH_SENSE;
    return deep ? r_a + r_b - 2 * rule->depth * lesser(r_a, r_b) : r_a + r_b;
}

#endif
