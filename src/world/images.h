/* Where things repeat in a world that wraps. */
#ifndef CRM_WORLD_IMAGES_H
#define CRM_WORLD_IMAGES_H

#include "base/vec.h"

static inline vec crm_box_middle(crm_box box) {
    return vec_scale(vec_add(box.min, box.max), 0.5);
}

typedef struct crm_images {
    int count;
    vec shifts[9];
} crm_images;

/* No shift, and then one period each way along the axes that wrap. */
static inline crm_images crm_images_around(vec period) {
    static const double laps[] = {0, -1, 1};
    crm_images images;
    images.count = 0;
    for (int x = 0; x < (period.x > 0 ? 3 : 1); x++) {
        for (int y = 0; y < (period.y > 0 ? 3 : 1); y++) {
            images.shifts[images.count++] = (vec){laps[x] * period.x, laps[y] * period.y};
        }
    }
    return images;
}

#endif
