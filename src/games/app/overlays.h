/* What the engine knows, drawn over any game. */
#ifndef CRM_GAMES_APP_OVERLAYS_H
#define CRM_GAMES_APP_OVERLAYS_H

#include "games/game.h"
#include <carom/carom.h>

/* Each is one bit. */
enum {
    CRM_OVERLAY_VELOCITIES = 1,
    CRM_OVERLAY_NORMALS = 2,
    CRM_OVERLAY_PATH = 4,
    CRM_OVERLAY_GRID = 8,
    CRM_OVERLAY_QUADTREE = 16
};

enum {
    CRM_KEPT_HITS = 256
};

typedef struct crm_kept_hit {
    carom_vec at, normal;
    int32_t ticks_left;
} crm_kept_hit;

/* All zeros shows none. */
typedef struct crm_overlays {
    uint32_t shown;
    double world_time; /* after the last tick */
    double tick_time;  /* how much of the world's time a tick takes */
    crm_kept_hit hits[CRM_KEPT_HITS];
    int32_t next_hit;
    carom_finder *finder;
    int32_t finder_index;
} crm_overlays;

void crm_overlays_release(crm_overlays *overlays);
/* Call these at a game's start, and after each tick. */
void crm_overlays_reset(crm_overlays *overlays, const crm_game *game);
void crm_overlays_follow(crm_overlays *overlays, const crm_game *game);
/* On the stage, with lines `line` wide. */
carom_status crm_overlays_draw(crm_overlays *overlays, const crm_game *game, carom_drawing *drawing,
                               double line);

/* From the stage's units to the world's. */
void crm_enter_world(carom_drawing *drawing, const crm_game *game);

#endif
