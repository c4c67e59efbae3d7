/* Rounds, written straight into pixels: through Cairo each would cost a hundred times as much. */
#ifndef CRM_DRAW_RENDER_SPLAT_H
#define CRM_DRAW_RENDER_SPLAT_H

#include "draw/render/stamp.h"
#include <stdbool.h>

enum {
    CRM_SPRITE_LEVELS = 6 /* of side 32 to 1024 */
};

/* Each is made when it is first needed. All zeros is an empty set. */
typedef struct crm_sprites {
    uint64_t *levels[CRM_LOOKS][CRM_SPRITE_LEVELS];
    crm_stamps stamps;
} crm_sprites;

void crm_sprites_release(crm_sprites *sprites);
/* The part of `within` that the round may touch. */
crm_area crm_round_area(const carom_round *round, crm_area within);
/* False when memory runs out. */
bool crm_splat(const crm_canvas *canvas, crm_sprites *sprites, int32_t look,
               const carom_round *rounds, size_t count);

#endif
