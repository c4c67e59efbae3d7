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
/* Breaks lines between words. Returns the baseline after the last. With no drawing, it only
 * measures. */
double crm_draw_paragraph(carom_drawing *drawing, const char *text, carom_vec at, double room,
                          double size, carom_color color);

/* "Left / Right" is two caps. `y` is the baseline. Both return the width. */
double crm_draw_keys(carom_drawing *drawing, const char *keys, double x, double y);
/* The rest leave out the lines of help that are for other devices. This is the width of the column
 * of keys, in a table that is `room` wide. */
double crm_key_column(const crm_help *help, crm_device device, double room);
/* One row of such a table. Returns its height; with no drawing, it only measures. */
double crm_draw_key_row(carom_drawing *drawing, const crm_help *line, carom_vec at, double room,
                        double column);
/* A row for each line that fits in the rectangle. */
void crm_draw_key_table(carom_drawing *drawing, const crm_help *help, crm_device device,
                        crm_rect rect);
/* The same in one line, for as many as fit. Returns the rest. */
const crm_help *crm_draw_key_line(carom_drawing *drawing, const crm_help *help, crm_device device,
                                  carom_vec at, double room);

void crm_draw_bar(carom_drawing *drawing, crm_rect rect, double share, carom_color color);
/* A ring that closes as the goal comes near, and then a lamp with a tick. */
void crm_draw_progress(carom_drawing *drawing, carom_vec at, const crm_goal *goal,
                       carom_color color);

#endif
