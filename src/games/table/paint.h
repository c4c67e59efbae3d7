/* How the things on a table look. All is drawn in the world's units. */
#ifndef CRM_GAMES_TABLE_PAINT_H
#define CRM_GAMES_TABLE_PAINT_H

#include "games/table/table.h"

void crm_paint_ornament(const crm_table *table, carom_drawing *drawing,
                        const crm_ornament *ornament);
/* `light` is 0 for the bare insert, and up to 1 for what is drawn over it when it shines. */
void crm_paint_lamp(const crm_table *table, carom_drawing *drawing, const crm_lamp *lamp,
                    double light);

/* Shadow, body and gleam. Fixtures that are given each coat in turn join up without a seam. */
enum {
    CRM_COATS = 3
};

void crm_paint_coat(const crm_table *table, carom_drawing *drawing, const carom_fixture *fixture,
                    int32_t coat);
/* A fixture's look follows from what it does: a disc that kicks is a bumper, and so on. */
void crm_paint_fixture(const crm_table *table, carom_drawing *drawing,
                       const carom_fixture *fixture);
/* The place of a fixture that is switched off. */
void crm_paint_slot(const crm_table *table, carom_drawing *drawing, const carom_fixture *fixture);
void crm_paint_flash(const crm_table *table, carom_drawing *drawing, const carom_fixture *fixture,
                     double light);
/* The rod and spring behind a plunger that has been drawn back by `offset`. */
void crm_paint_spring(const crm_table *table, carom_drawing *drawing, const carom_fixture *plunger,
                      carom_vec offset);

/* The world's y for a step down the stage. */
static inline double crm_downwards(const crm_table *table) {
    return table->game.y_up ? -1 : 1;
}

#endif
