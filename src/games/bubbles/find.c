/* Looking through the bubbles that are in the air. */
#include "games/bubbles/bubbles.h"

const crm_bubble *crm_bubbles_largest(const crm_bubbles *play) {
    const crm_bubble *largest = NULL;
    for (int32_t i = 0; i < play->bubble_count; i++) {
        if (largest == NULL || play->bubbles[i].r > largest->r) {
            largest = &play->bubbles[i];
        }
    }
    return largest;
}

crm_bubble *crm_bubbles_find(crm_bubbles *play, carom_id id) {
    for (int32_t i = 0; i < play->bubble_count; i++) {
        if (play->bubbles[i].id == id) {
            return &play->bubbles[i];
        }
    }
    return NULL;
}
