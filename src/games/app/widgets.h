/* The few things that the screens are made of, in points. */
#ifndef CRM_GAMES_APP_WIDGETS_H
#define CRM_GAMES_APP_WIDGETS_H

#include "games/app/layout.h"

enum {
    CRM_KEY_ROW = 29,
    CRM_SCORE_SIZE = 40
};

/* With commas between the thousands. */
void crm_write_score(char text[CRM_SCORE_SIZE], int64_t score, int32_t decimals);

void crm_draw_card(carom_drawing *drawing, crm_rect rect, double corner, carom_color fill,
                   carom_color edge);
/* Small capitals. */
void crm_draw_label(carom_drawing *drawing, const char *text, double x, double y, int32_t align,
                    carom_color color);
/* As carom_draw_text, but smaller if it would be wider than `room`. */
void crm_draw_fitted(carom_drawing *drawing, const char *text, carom_vec at, double room,
                     double size, int32_t style, carom_color color);
/* Breaks lines between words. Returns the baseline after the last. */
double crm_draw_paragraph(carom_drawing *drawing, const char *text, carom_vec at, double room,
                          double size, carom_color color);

/* "Left / Right" is two caps. `y` is the baseline. Both return the width. */
double crm_draw_keys(carom_drawing *drawing, const char *keys, double x, double y);
/* A row for each line of help that fits in the rectangle. Returns the y below the last. */
double crm_draw_key_table(carom_drawing *drawing, const crm_help *help, crm_rect rect);
/* The same in one line, for as many as fit. */
void crm_draw_key_line(carom_drawing *drawing, const crm_help *help, carom_vec at, double room);

#endif
