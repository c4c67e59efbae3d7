/* The inside of a history. */
#ifndef CRM_DRAW_HISTORY_H
#define CRM_DRAW_HISTORY_H

#include "draw/circle_list.h"
#include "draw/list.h"
#include <carom/draw_world.h>

/* A smaller partner leaves a dent too slight to see. */
#define CRM_LEAST_JOIN_RATIO 0.15

enum {
    CRM_MAX_TRAILS = 64,
    CRM_TRAIL_POINTS = 64,
    CRM_MAX_JOINS = 48,
    CRM_JOIN_RATIOS = 10,
    CRM_JOIN_FRAMES = 16,
    CRM_JOIN_POINTS = 40
};

/* A merged circle that is not yet round. */
typedef struct crm_join {
    carom_id id;
    int64_t step;
    double ratio;          /* of the smaller radius to the larger */
    double angle;          /* from the larger part to the smaller */
    carom_color colors[2]; /* of those two */
} crm_join;

typedef struct crm_trail {
    carom_id id;
    vec points[CRM_TRAIL_POINTS]; /* the newest first */
    int32_t count;
} crm_trail;

struct carom_history {
    int64_t span; /* in steps */
    int64_t step; /* the world's, when last recorded */
    crm_circle_list now, before;
    crm_join joins[CRM_MAX_JOINS]; /* in order of id */
    size_t join_count;
    crm_trail trails[CRM_MAX_TRAILS]; /* one for each circle of `now`, or none */
    size_t trail_count;
    /* For a merged radius of 1, each worked out when it is first drawn. */
    bool has_outlines[CRM_JOIN_RATIOS];
    vec outlines[CRM_JOIN_RATIOS][CRM_JOIN_FRAMES][CRM_JOIN_POINTS];
};

#endif
