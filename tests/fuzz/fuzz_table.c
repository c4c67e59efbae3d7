/* Any bytes are a table of valid circles, or get a message. */
#include "as_file.h"

#include <carom/table.h>
#include <math.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_rows(const carom_table *table, size_t size) {
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    carom_table_get_columns(table, &columns);
    for (int64_t row = 0; row < carom_table_rows(table); row++) {
        const char *id = carom_table_text(table, CAROM_COLUMN_ID, row);
        if (!isfinite(columns.at[2 * row + 1]) || !(columns.r[row] >= 0) ||
            (columns.v && !isfinite(columns.v[2 * row + 1])) || (id && strlen(id) > size) ||
            carom_table_line(table, row) <= row ||
            carom_table_frame(table, row) >= carom_table_frame_count(table)) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    carom_table_options options;
    carom_table_options_init(&options, sizeof options);
    options.r = size % 4 == 0 ? "size" : NULL;
    if (size % 3 == 0) {
        options.x = "2";
        options.y = "1";
        options.r = "3";
    }
    options.size_is = (int32_t)(size / 4 % 4);
    options.radius = size % 7 == 0 ? 1 : CAROM_NONE;
    options.columns &= size % 5 == 0 ? ~CAROM_COLUMN_FRAME : ~0;
    carom_table *table = NULL;
    carom_message message = {""};
    if (carom_table_open(&table, as_file(data, size), &options, &message) && !message.text[0]) {
        abort();
    }
    do {
        check_rows(table, size);
    } while (carom_table_next_frame(table, &message) == CAROM_OK);
    carom_table_destroy(table);
    return 0;
}
