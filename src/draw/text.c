#include "draw/list.h"
#include <string.h>

#define LARGEST_TEXT 4096.0

/* The bytes in the character at `text`, or 0 if it is not one that Cairo and XML both accept. */
static int printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0, 0x20, 0x80, 0x800, 0x10000};
    int length = text[0] < 0x80   ? 1
                 : text[0] < 0xc0 ? 0
                                  : 2 + (text[0] >= 0xe0) + (text[0] >= 0xf0);
    uint32_t code = length == 1 ? text[0] : text[0] & 0xffU >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool reserved = (code >= 0xd800 && code < 0xe000) || (code >= 0xfdd0 && code < 0xfdf0) ||
                    (code & 0xfffe) == 0xfffe || code > 0x10ffff;
    return code < least[length] || reserved ? 0 : length;
}

void carom_draw_text(carom_drawing *drawing, const char *text, double x, double y, double size,
                     int32_t style, carom_color color) {
    const crm_space *space = &drawing->space;
    vec at = crm_to_pixels(space, x, y);
    double pixels = size * space->scale;
    size_t length = text ? strlen(text) : 0;
    if (!length || !(pixels >= 1 && pixels <= LARGEST_TEXT && vec_span(at) < 1e6)) {
        return;
    }
    if (!crm_draw_reserve(&drawing->text, &drawing->text_capacity, drawing->text_count + length + 1,
                          1)) {
        crm_draw_fail(drawing, CAROM_ERROR_MEMORY);
        return;
    }
    char *copy = memcpy(drawing->text + drawing->text_count, text, length + 1);
    while (*copy) {
        int bytes = printable_length((const unsigned char *)copy);
        if (!bytes) {
            *copy = '?';
        }
        copy += bytes;
    }
    carom_command command = {.op = CAROM_OP_TEXT,
                             .style = (uint32_t)style,
                             .color = crm_draw_ink(drawing, color),
                             .first = (uint32_t)drawing->text_count,
                             .count = (uint32_t)length,
                             .v = {(float)at.x, (float)at.y, (float)pixels, (float)space->angle}};
    drawing->text_count += length + 1;
    crm_draw_push(drawing, &drawing->commands, command);
}

/* Inter's letters, in five classes. */
static double letter_width(unsigned char letter) {
    if (strchr(" .,:;!'|ijlI", letter)) {
        return 0.27;
    }
    if (strchr("frt1/()-", letter)) {
        return 0.38;
    }
    if (strchr("mwMW%", letter)) {
        return 0.88;
    }
    return letter >= 'a' && letter <= 'z' ? 0.58 : 0.66;
}

/* By a character's first two bytes: Chinese, Japanese and Korean are square, as are emoji. */
static double character_width(const unsigned char *at) {
    bool full_width_form = at[0] == 0xef && (at[1] == 0xbc || at[1] == 0xbd);
    if ((at[0] >= 0xe3 && at[0] <= 0xed) || full_width_form) {
        return 1;
    }
    return at[0] >= 0xf0 ? 1.2 : letter_width(*at);
}

double carom_text_width(const char *text, double size, int32_t style) {
    double width = 0;
    for (const unsigned char *at = (const unsigned char *)text; at && *at; at++) {
        if ((*at & 0xc0) != 0x80) {
            width += character_width(at) * (style & CAROM_TEXT_BOLD ? 1.04 : 1) +
                     (style & CAROM_TEXT_SPACED ? 0.125 : 0);
        }
    }
    return width * size;
}
