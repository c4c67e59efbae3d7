/* What stands still in the fruit game: an orchard at dusk, a table and the jar's glass. */
#ifndef CRM_GAMES_FRUIT_ORCHARD_H
#define CRM_GAMES_FRUIT_ORCHARD_H

#include "games/fruit/fruit.h"

void crm_orchard_draw(carom_drawing *drawing);
/* The glass behind the fruit, and the glass in front. */
void crm_jar_draw_back(carom_drawing *drawing);
void crm_jar_draw_front(carom_drawing *drawing);

#endif
