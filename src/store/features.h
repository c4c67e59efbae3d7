/* The features that a world uses, as a set, so that a step pays only for those. */
#ifndef CRM_STORE_FEATURES_H
#define CRM_STORE_FEATURES_H

#include <stdint.h>

enum {
    /* Of fixtures, enabled or not. */
    CRM_USES_ZONES = 1 << 0,
    CRM_USES_BREAKING = 1 << 1,
    CRM_USES_THEN = 1 << 2,
    CRM_USES_BELTS = 1 << 3,
    CRM_USES_HINGES = 1 << 4,
    CRM_USES_FLOOR = 1 << 5, /* the world's, or a zone's */
    /* Of touch rules, and `on_touch`. */
    CRM_USES_SENSE = 1 << 6,
    CRM_USES_VANISH = 1 << 7,
    CRM_USES_RATIO = 1 << 8,
    CRM_USES_DEPTH = 1 << 9,
    CRM_TALLIED_FEATURES = 10,
    /* Of the settings. The first two only with drag. */
    CRM_USES_WIND = 1 << 10,
    CRM_USES_DRAG_EXPONENT = 1 << 11,
    CRM_USES_BATH = 1 << 12,
    CRM_USES_CONTACT_EVENTS = 1 << 13,
    /* Of circles, and the presets of kinds. */
    CRM_USES_THRUST = 1 << 14,
    CRM_USES_GROWTH = 1 << 15
};

/* How many fixtures, or rules, use each feature. */
typedef struct crm_feature_tally {
    uint32_t set;
    int32_t users[CRM_TALLIED_FEATURES];
} crm_feature_tally;

/* `change` is 1 for a user of these features that comes, and -1 for one that goes. */
static inline void crm_tally_features(crm_feature_tally *tally, uint32_t features, int32_t change) {
    for (uint32_t i = 0; features >> i; i++) {
        tally->users[i] += features >> i & 1 ? change : 0;
        tally->set = (tally->set & ~(1U << i)) | (uint32_t)(tally->users[i] > 0) << i;
    }
}

#endif
