#include "games/app/help.h"
#include "games/app/widgets.h"
#include <math.h>
#include <stdio.h>

#define BODY_TYPE 13.5

enum {
    COLUMN = 330,
    LEAST_COLUMN = 280,
    MOST_COLUMNS = 3,
    GUTTER = 28,
    HEADING = 30,
    BUTTON_WIDTH = 84,
    SHORTENING = 12
};

static const crm_help app_keys[] = {
    {"P / Esc", "Pause", CRM_DEVICE_KEYS},
    {"R", "Restart", CRM_DEVICE_KEYS},
    {"M", "Sound", CRM_DEVICE_KEYS},
    {"A", "Autopilot", CRM_DEVICE_KEYS},
    {"V / N / T / G", "Velocities, normals, path, cells", CRM_DEVICE_KEYS},
    {"F11", "Full screen", CRM_DEVICE_KEYS},
    {"Pause", "Restart, autopilot, sound and overlays", CRM_DEVICE_TOUCH},
    {"Start", "Pause: restart, autopilot, sound and overlays", CRM_DEVICE_PAD},
    {"Back", "Help", CRM_DEVICE_PAD},
    {0}};

/* Text that runs from column to column and from page to page. */
typedef struct flow {
    const crm_help_sheet *sheet;
    carom_drawing *drawing; /* NULL: it is only measured */
    int32_t shown_page;
    int32_t column;
    double y;
    const char *heading; /* waits for the next block, to stay with it */
} flow;

/* Finds the place for a block. Returns the drawing if that is on the page that is shown. */
static carom_drawing *place(flow *text, double height, carom_vec *at) {
    crm_rect column = text->sheet->column;
    double heading = text->heading ? HEADING : 0;
    if (text->y > 0 && text->y + heading + height > column.height) {
        text->column++;
        text->y = 0;
    }
    carom_drawing *drawing =
        text->column / text->sheet->columns == text->shown_page ? text->drawing : NULL;
    *at = (carom_vec){column.x + text->column % text->sheet->columns * (column.width + GUTTER),
                      column.y + text->y + heading};
    if (drawing && text->heading) {
        crm_draw_label(drawing, text->heading, at->x, at->y - 9, CAROM_TEXT_LEFT,
                       CAROM_COLOR_MUTED);
    }
    text->heading = NULL;
    text->y += heading + height;
    return drawing;
}

static void add_paragraph(flow *text, const char *words, carom_color color) {
    double room = text->sheet->column.width;
    carom_vec at = {0, 0};
    double height = crm_draw_paragraph(NULL, words, at, room, BODY_TYPE, color) + 5;
    carom_drawing *drawing = place(text, height, &at);
    crm_draw_paragraph(drawing, words, (carom_vec){at.x, at.y + 15}, room, BODY_TYPE, color);
}

static void add_keys(flow *text, const char *heading, const crm_help *help, crm_device device) {
    double room = text->sheet->column.width, column = crm_key_column(help, device, room);
    text->heading = heading;
    for (carom_vec at = {0, 0}; help->keys; help++) {
        if (help->device == device) {
            carom_drawing *drawing =
                place(text, crm_draw_key_row(NULL, help, at, room, column), &at);
            crm_draw_key_row(drawing, help, at, room, column);
        }
    }
}

/* Returns the number of pages. */
static int32_t set_text(const crm_app *app, const crm_help_sheet *sheet, carom_drawing *drawing) {
    const crm_game *game = app->game;
    flow text = {.sheet = sheet, .drawing = drawing, .shown_page = app->help_page % sheet->pages};
    add_paragraph(&text, game->about, CAROM_COLOR_TEXT);
    add_keys(&text, "Controls", game->help, app->device);
    text.heading = "Scoring";
    for (const char *const *line = game->scoring; line && *line; line++) {
        add_paragraph(&text, *line, 0xb9c1e0);
    }
    add_keys(&text, "Everywhere", app_keys, app->device);
    return text.column / sheet->columns + 1;
}

crm_help_sheet crm_help_sheet_of(const crm_app *app, const crm_layout *page) {
    double padding = page->compact ? 16 : 32, head = CRM_TARGET + 6;
    double room = page->width - 2 * (CRM_EDGE + padding) + GUTTER;
    crm_help_sheet sheet = {.pages = 1};
    sheet.columns =
        crm_cells_across(app->game->scoring ? MOST_COLUMNS : 2, room, LEAST_COLUMN + GUTTER);
    sheet.column.width = fmin(room / sheet.columns - GUTTER, sheet.columns > 1 ? COLUMN : INFINITY);
    sheet.column.height = page->height - 2 * (CRM_EDGE + padding) - head;
    sheet.pages = set_text(app, &sheet, NULL);
    /* The shortest sheet that takes no more pages has the most even columns. */
    crm_help_sheet shorter = sheet;
    while (shorter.column.height > 4 * HEADING && set_text(app, &shorter, NULL) == sheet.pages) {
        sheet = shorter;
        shorter.column.height -= SHORTENING;
    }
    double width = sheet.columns * (sheet.column.width + GUTTER) - GUTTER + 2 * padding;
    double height = sheet.column.height + head + 2 * padding;
    sheet.frame = (crm_rect){(page->width - width) / 2, (page->height - height) / 2, width, height};
    sheet.column.x = sheet.frame.x + padding;
    sheet.column.y = sheet.frame.y + padding + head;
    sheet.button =
        (crm_rect){sheet.frame.x + width - padding - (sheet.pages > 1 ? 2 : 1) * BUTTON_WIDTH,
                   sheet.frame.y + padding - 4, BUTTON_WIDTH, CRM_TARGET};
    return sheet;
}

void crm_draw_help(const crm_app *app, const crm_layout *page, carom_drawing *drawing) {
    crm_help_sheet sheet = crm_help_sheet_of(app, page);
    char title[2 * CRM_LABEL_SIZE];
    snprintf(title, sizeof title, sheet.pages > 1 ? "%s %d/%d" : "%s", app->game->title,
             (int)(app->help_page % sheet.pages + 1), (int)sheet.pages);
    crm_draw_fitted(drawing, title, (carom_vec){sheet.column.x, sheet.button.y + 31},
                    sheet.button.x - sheet.column.x - 10, 26, CAROM_TEXT_BOLD, app->game->accent);
    set_text(app, &sheet, drawing);
}
