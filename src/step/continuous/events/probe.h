/* When a circle in flight next hits a part, or enters or leaves a whole fixture: through all the
 * legs of the fixture's motion and all its images across wrapped sides. */
#ifndef CRM_CONTINUOUS_PROBE_H
#define CRM_CONTINUOUS_PROBE_H

#include "geometry/impact.h"
#include "step/dynamics/motion.h"

typedef enum crm_probe_goal {
    CRM_PROBE_HIT,
    CRM_PROBE_ENTER,
    CRM_PROBE_EXIT
} crm_probe_goal;

typedef struct crm_image {
    int8_t x, y;
} crm_image;

static inline vec crm_image_of(vec at, crm_image image, vec period) {
    return (vec){at.x + image.x * period.x, at.y + image.y * period.y};
}

/* How many images of a part count, and which each is. */
static inline int crm_image_count(const crm_part *part, vec period) {
    return part->piece.shape == CRM_PIECE_PLANE ? 1
                                                : (period.x > 0 ? 3 : 1) * (period.y > 0 ? 3 : 1);
}

static inline crm_image crm_image_at(int number, vec period) {
    int across = period.x > 0 ? 3 : 1, column = number % across, row = number / across;
    return (crm_image){(int8_t)((column == 2) - (column == 1)), (int8_t)((row == 2) - (row == 1))};
}

typedef struct crm_probe {
    const crm_state *state;
    const crm_part *part;
    const crm_course *course; /* from the flight's start; NULL if the fixture has no motion */
    crm_probe_goal goal;
    crm_flight flight;
    double r;
    double horizon;
    double growth;
} crm_probe;

crm_impact crm_probe_search(const crm_probe *probe);

#endif
