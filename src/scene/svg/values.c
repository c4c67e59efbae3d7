#include "scene/svg/values.h"

#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIGITS_KEPT = 40,
    LARGEST_EXPONENT = 100000000
};

typedef struct unit {
    const char *name;
    double size;
} unit;

static bool is_blank(char c) {
    return c && strchr(CRM_SVG_BLANKS, c);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

void crm_svg_trim(const char **text, size_t *size) {
    for (; *size > 0 && is_blank(**text); --*size) {
        ++*text;
    }
    while (*size > 0 && is_blank((*text)[*size - 1])) {
        --*size;
    }
}

char crm_svg_skip(const char **text) {
    while (is_blank(**text)) {
        ++*text;
    }
    return **text;
}

void crm_svg_skip_comma(const char **text) {
    *text += crm_svg_skip(text) == ',';
    crm_svg_skip(text);
}

static bool take_here(const char **text, const char *word) {
    size_t length = 0;
    for (; word[length]; length++) {
        if (lower((*text)[length]) != lower(word[length])) {
            return false;
        }
    }
    *text += length;
    return true;
}

bool crm_svg_take(const char **text, const char *word) {
    crm_svg_skip(text);
    return take_here(text, word);
}

bool crm_svg_is(const char *text, const char *word) {
    return text && take_here(&text, word) && !*text;
}

/* An `e` with no digits after it begins a unit, as in 2em. */
static long take_exponent(const char **text) {
    const char *at = *text;
    if (lower(*at++) != 'e') {
        return 0;
    }
    long sign = *at == '-' ? -1 : 1;
    long exponent = 0;
    for (at += *at == '-' || *at == '+'; is_digit(*at); *text = ++at) {
        exponent = exponent < LARGEST_EXPONENT ? 10 * exponent + (*at - '0') : exponent;
    }
    return sign * exponent;
}

/* strtod gets the digits with no decimal point, which is the part that depends on the locale. */
bool crm_svg_take_number(const char **text, double *number) {
    crm_svg_skip(text);
    const char *at = *text;
    char digits[DIGITS_KEPT + 32] = {*at == '-' ? '-' : '+', '0'};
    size_t count = 2;
    long exponent = 0;
    bool has_digit = false, has_point = false;
    for (at += *at == '-' || *at == '+'; is_digit(*at) || (*at == '.' && !has_point); at++) {
        if (*at == '.') {
            has_point = true;
            continue;
        }
        has_digit = true;
        exponent += (count == DIGITS_KEPT) - has_point;
        if (count < DIGITS_KEPT && (count > 2 || *at != '0')) {
            digits[count++] = *at;
        }
    }
    if (!has_digit) {
        return false;
    }
    snprintf(digits + count, sizeof digits - count, "e%ld", exponent + take_exponent(&at));
    *number = strtod(digits, NULL);
    if (fabs(*number) > CAROM_MAX_MAGNITUDE) {
        return false;
    }
    *text = at;
    return true;
}

/* The last of the units has the name "". */
static bool take_measure(const char **text, const unit *units, double *measure) {
    if (!crm_svg_take_number(text, measure)) {
        return false;
    }
    while (!take_here(text, units->name)) {
        units++;
    }
    *measure *= units->size;
    return true;
}

bool crm_svg_take_length(const char **text, double whole, double em, double *length) {
    const unit units[] = {
        {"px", 1},          {"in", 96}, {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"q", 96 / 101.6},
        {"pt", 96 / 72.0},  {"pc", 16}, {"em", em},

        {"%", whole / 100}, {"", 1}};
    return take_measure(text, units, length);
}

bool crm_svg_take_angle(const char **text, double *degrees) {
    static const unit units[] = {
        {"deg", 1}, {"grad", 0.9}, {"rad", 180 / CRM_PI}, {"turn", 360}, {"", 1}};
    return take_measure(text, units, degrees);
}

/* #rgb or #rrggbb, either with an alpha. */
static bool read_hex(const char *digits, int32_t *color, bool *transparent) {
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count != 3 && count != 4 && count != 6 && count != 8) {
        return false;
    }
    size_t width = count > 4 ? 2 : 1;
    *color = 0;
    for (size_t i = 0; i < 3 * width; i += width) {
        const char pair[] = {digits[i], digits[i + width - 1], '\0'};
        *color = *color << 8 | (int32_t)strtol(pair, NULL, 16);
    }
    *transparent = count == 4 * width && strspn(digits + 3 * width, "0") == width;
    return true;
}

static bool read_channels(const char *text, int32_t *color, bool *transparent) {
    double value = 0;
    *color = 0;
    for (int i = 0; i < 3; i++) {
        if (!crm_svg_take_length(&text, 255, 0, &value)) {
            return false;
        }
        *color = *color << 8 | (int32_t)(clamp(value, 0, 255) + 0.5);
        crm_svg_skip_comma(&text);
    }
    crm_svg_take(&text, "/");
    *transparent = crm_svg_take_number(&text, &value) && value <= 0;
    return true;
}

bool crm_svg_read_color(const char *text, int32_t *color, bool *transparent) {
    static const struct {
        const char *name;
        int32_t color;
    } BASIC[] = {{"black", 0x000000},  {"silver", 0xc0c0c0},  {"gray", 0x808080},
                 {"white", 0xffffff},  {"maroon", 0x800000},  {"red", 0xff0000},
                 {"purple", 0x800080}, {"fuchsia", 0xff00ff}, {"green", 0x008000},
                 {"lime", 0x00ff00},   {"olive", 0x808000},   {"yellow", 0xffff00},
                 {"navy", 0x000080},   {"blue", 0x0000ff},    {"teal", 0x008080},
                 {"aqua", 0x00ffff},   {"orange", 0xffa500}};
    *transparent = crm_svg_take(&text, "transparent");
    if (crm_svg_take(&text, "#")) {
        return read_hex(text, color, transparent);
    }
    if (crm_svg_take(&text, "rgb(") || crm_svg_take(&text, "rgba(")) {
        return read_channels(text, color, transparent);
    }
    for (size_t i = 0; i < sizeof BASIC / sizeof *BASIC; i++) {
        if (crm_svg_is(text, BASIC[i].name)) {
            *color = BASIC[i].color;
            return true;
        }
    }
    return false;
}
