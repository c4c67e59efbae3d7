/* The scenery of the bubbles game: a garden at dusk. */
#ifndef CRM_GAMES_BUBBLES_GARDEN_H
#define CRM_GAMES_BUBBLES_GARDEN_H

#include "games/bubbles/bubbles.h"

/* All that lies behind the bubbles. `now` is in ticks. */
void crm_garden_draw(const crm_bubbles *play, carom_drawing *drawing, double now);

#endif
