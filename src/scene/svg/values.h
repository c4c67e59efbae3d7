/* The words, numbers, lengths and colors of SVG and CSS, read alike in any locale. Each `take`
 * passes over blanks and then over its value, or else gives false. */
#ifndef CRM_SCENE_SVG_VALUES_H
#define CRM_SCENE_SVG_VALUES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CRM_SVG_BLANKS " \t\r\n\f"

void crm_svg_trim(const char **text, size_t *size);
/* Gives the character after the blanks. */
char crm_svg_skip(const char **text);
/* Blanks, with at most one comma among them. */
void crm_svg_skip_comma(const char **text);

/* In either case of letters. */
bool crm_svg_take(const char **text, const char *word);
/* The whole text, which may be NULL, is this word in either case. */
bool crm_svg_is(const char *text, const char *word);

/* Of at most CAROM_MAX_MAGNITUDE. */
bool crm_svg_take_number(const char **text, double *number);
/* In user units. `whole` is what 100% stands for, and `em` the font's size. */
bool crm_svg_take_length(const char **text, double whole, double em, double *length);
/* In degrees. */
bool crm_svg_take_angle(const char **text, double *degrees);

/* 0xrrggbb. False for a gradient, a pattern or a name beyond CSS's basic ones. */
bool crm_svg_read_color(const char *text, int32_t *color, bool *transparent);

#endif
