#include "games/app/widgets.h"
#include "games/kit/effects.h"
#include <stdio.h>
#include <string.h>

#define KEY_TYPE 11.5
#define MEANING_TYPE 13.5

enum {
    LINE_BYTES = 256,
    KEY_GAP = 4
};

void crm_write_score(char text[CRM_SCORE_SIZE], int64_t score, int32_t decimals) {
    int64_t unit = 1;
    for (int32_t i = 0; i < decimals; i++) {
        unit *= 10;
    }
    crm_write_number(text, CRM_SCORE_SIZE, score / unit);
    size_t used = strlen(text);
    if (decimals) {
        snprintf(text + used, CRM_SCORE_SIZE - used, ".%0*lld", (int)decimals,
                 (long long)(score % unit));
    }
}

void crm_draw_card(carom_drawing *drawing, crm_rect rect, double corner, carom_color fill,
                   carom_color edge) {
    carom_draw_box(drawing, rect.x, rect.y, rect.width, rect.height, corner);
    carom_draw_fill(drawing, fill);
    carom_draw_box(drawing, rect.x, rect.y, rect.width, rect.height, corner);
    carom_draw_stroke(drawing, 1, edge);
}

void crm_draw_label(carom_drawing *drawing, const char *text, double x, double y, int32_t align,
                    carom_color color) {
    char capitals[CRM_LABEL_SIZE];
    snprintf(capitals, sizeof capitals, "%s", text);
    for (char *letter = capitals; *letter; letter++) {
        *letter = (char)(*letter >= 'a' && *letter <= 'z' ? *letter - 'a' + 'A' : *letter);
    }
    carom_draw_text(drawing, capitals, x, y, 11, align | CAROM_TEXT_BOLD | CAROM_TEXT_SPACED,
                    color);
}

void crm_draw_fitted(carom_drawing *drawing, const char *text, carom_vec at, double room,
                     double size, int32_t style, carom_color color) {
    double width = carom_text_width(text, size, style);
    carom_draw_text(drawing, text, at.x, at.y, width > room ? size * room / width : size, style,
                    color);
}

double crm_draw_paragraph(carom_drawing *drawing, const char *text, carom_vec at, double room,
                          double size, carom_color color) {
    while (text && *text) {
        char line[LINE_BYTES];
        snprintf(line, sizeof line, "%s", text);
        for (char *space = strrchr(line, ' '); space && carom_text_width(line, size, 0) > room;
             space = strrchr(line, ' ')) {
            *space = 0;
        }
        crm_draw_fitted(drawing, line, at, room, size, CAROM_TEXT_LEFT, color);
        text += strlen(line);
        text += strspn(text, " ");
        at.y += 1.45 * size;
    }
    return at.y;
}

/* Copies the first key to `cap`, with an arrow for an arrow's name, and returns the rest. */
static const char *next_key(const char *keys, char cap[CRM_LABEL_SIZE]) {
    static const char *const arrows[][2] = {
        {"Left", "←"}, {"Right", "→"}, {"Up", "↑"}, {"Down", "↓"}};
    const char *end = strstr(keys, " / ");
    size_t length = end ? (size_t)(end - keys) : strlen(keys);
    snprintf(cap, CRM_LABEL_SIZE, "%.*s", (int)length, keys);
    for (int i = 0; i < 4; i++) {
        if (strcmp(cap, arrows[i][0]) == 0) {
            snprintf(cap, CRM_LABEL_SIZE, "%s", arrows[i][1]);
        }
    }
    return keys + length + (end ? 3 : 0);
}

static double cap_width(const char *cap) {
    return fmax(carom_text_width(cap, KEY_TYPE, CAROM_TEXT_BOLD) + 13, 22);
}

static double keys_width(const char *keys) {
    double width = 0;
    while (*keys) {
        char cap[CRM_LABEL_SIZE];
        keys = next_key(keys, cap);
        width += cap_width(cap) + (*keys ? KEY_GAP : 0);
    }
    return width;
}

double crm_draw_keys(carom_drawing *drawing, const char *keys, double x, double y) {
    double total = keys_width(keys);
    while (*keys) {
        char cap[CRM_LABEL_SIZE];
        keys = next_key(keys, cap);
        double width = cap_width(cap);
        crm_draw_card(drawing, (crm_rect){x, y - 15.5, width, 21}, 5, 0x1c2340, 0x38436b);
        carom_draw_text(drawing, cap, x + width / 2, y - 0.8, KEY_TYPE,
                        CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, 0xc5cdee);
        x += width + KEY_GAP;
    }
    return total;
}

double crm_draw_key_table(carom_drawing *drawing, const crm_help *help, crm_rect rect) {
    double column = 0;
    for (const crm_help *line = help; line && line->keys; line++) {
        column = fmax(column, fmin(keys_width(line->keys), 0.4 * rect.width));
    }
    double y = rect.y;
    for (; help && help->keys && y + CRM_KEY_ROW <= rect.y + rect.height; help++) {
        double indent = fmax(crm_draw_keys(drawing, help->keys, rect.x, y + 17), column) + 12;
        double below =
            crm_draw_paragraph(drawing, help->meaning, (carom_vec){rect.x + indent, y + 17},
                               rect.width - indent, MEANING_TYPE, CAROM_COLOR_MUTED);
        y = below - 17 - 1.45 * MEANING_TYPE + CRM_KEY_ROW;
    }
    return y;
}

void crm_draw_key_line(carom_drawing *drawing, const crm_help *help, carom_vec at, double room) {
    for (double used = 0; help->keys; help++) {
        double width =
            keys_width(help->keys) + 8 + carom_text_width(help->meaning, MEANING_TYPE, 0);
        if (used + width > room) {
            return;
        }
        double indent = crm_draw_keys(drawing, help->keys, at.x + used, at.y) + 8;
        carom_draw_text(drawing, help->meaning, at.x + used + indent, at.y, MEANING_TYPE,
                        CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
        used += width + 18;
    }
}
