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
        if (drawing) {
            crm_draw_fitted(drawing, line, at, room, size, CAROM_TEXT_LEFT, color);
        }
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

double crm_key_column(const crm_help *help, crm_device device, double room) {
    double column = 0;
    for (; help->keys; help++) {
        if (help->device == device) {
            column = fmax(column, fmin(keys_width(help->keys), 0.4 * room));
        }
    }
    return column;
}

double crm_draw_key_row(carom_drawing *drawing, const crm_help *line, carom_vec at, double room,
                        double column) {
    double indent = fmax(keys_width(line->keys), column) + 12, baseline = at.y + 17;
    if (drawing) {
        crm_draw_keys(drawing, line->keys, at.x, baseline);
    }
    double below = crm_draw_paragraph(drawing, line->meaning, (carom_vec){at.x + indent, baseline},
                                      room - indent, MEANING_TYPE, CAROM_COLOR_MUTED);
    return below - baseline - 1.45 * MEANING_TYPE + CRM_KEY_ROW;
}

void crm_draw_key_table(carom_drawing *drawing, const crm_help *help, crm_device device,
                        crm_rect rect) {
    double column = crm_key_column(help, device, rect.width);
    for (carom_vec at = {rect.x, rect.y}; help->keys; help++) {
        if (help->device != device) {
            continue;
        }
        if (at.y + crm_draw_key_row(NULL, help, at, rect.width, column) > rect.y + rect.height) {
            return;
        }
        at.y += crm_draw_key_row(drawing, help, at, rect.width, column);
    }
}

const crm_help *crm_draw_key_line(carom_drawing *drawing, const crm_help *help, crm_device device,
                                  carom_vec at, double room) {
    for (double used = 0; help->keys; help++) {
        if (help->device != device) {
            continue;
        }
        double width =
            keys_width(help->keys) + 8 + carom_text_width(help->meaning, MEANING_TYPE, 0);
        if (used + width > room) {
            break;
        }
        double indent = crm_draw_keys(drawing, help->keys, at.x + used, at.y) + 8;
        carom_draw_text(drawing, help->meaning, at.x + used + indent, at.y, MEANING_TYPE,
                        CAROM_TEXT_LEFT, CAROM_COLOR_MUTED);
        used += width + 18;
    }
    return help;
}

void crm_draw_bar(carom_drawing *drawing, crm_rect rect, double share, carom_color color) {
    carom_draw_box(drawing, rect.x, rect.y, rect.width, rect.height, rect.height);
    carom_draw_fill(drawing, CAROM_COLOR_RULE);
    if (share > 0) {
        carom_draw_box(drawing, rect.x, rect.y, rect.width * fmin(share, 1), rect.height,
                       rect.height);
        carom_draw_fill(drawing, color);
    }
}

void crm_draw_progress(carom_drawing *drawing, carom_vec at, const crm_goal *goal,
                       carom_color color) {
    double share = goal->done >= goal->needed ? 1 : (double)goal->done / goal->needed;
    if (share >= 1) {
        carom_draw_round(drawing, CAROM_LOOK_GLOW, at.x, at.y, 22, carom_color_fade(color, 0.4));
        carom_draw_round(drawing, CAROM_LOOK_DISC, at.x, at.y, 9, color);
        carom_draw_move(drawing, at.x - 4, at.y);
        carom_draw_line(drawing, at.x - 1, at.y + 3);
        carom_draw_line(drawing, at.x + 4, at.y - 3);
        carom_draw_stroke(drawing, 2, CAROM_COLOR_GROUND);
        return;
    }
    carom_draw_circle(drawing, at.x, at.y, 8);
    carom_draw_stroke(drawing, 2.4, CAROM_COLOR_RULE);
    if (share > 0) {
        carom_draw_arc(drawing, at.x, at.y, 8, -CRM_TURN / 4, (share - 0.25) * CRM_TURN);
        carom_draw_stroke(drawing, 2.4, color);
    }
}
