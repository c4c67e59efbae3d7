/* What a stroke will do, found by taking it in a copy of the world, so it is right to the last bit.
 */
#ifndef CRM_GAMES_POOL_PREVIEW_H
#define CRM_GAMES_POOL_PREVIEW_H

#include "games/pool/table.h"

enum {
    CRM_PREVIEW_POINTS = 256
};

typedef struct crm_preview_path {
    carom_vec points[CRM_PREVIEW_POINTS]; /* after each step and at each bounce */
    int32_t count;
    double length;
    bool ended, potted;
} crm_preview_path;

typedef struct crm_preview {
    crm_stroke stroke; /* that it is of */
    uint64_t world_hash;
    int32_t struck;               /* the number of the ball that is hit first; 0: none */
    crm_preview_path approach;    /* the cue ball's, up to that hit */
    crm_preview_path cue, object; /* the start of each one's, after it */
} crm_preview;

/* Costs little if neither the stroke nor the table has changed. */
carom_status crm_preview_update(crm_preview *preview, const crm_pool_table *table,
                                crm_stroke stroke);

#endif
