/* A text file that is read once, from the front, so that it may be a pipe. */
#ifndef CRM_SCENE_HOSTED_INPUT_H
#define CRM_SCENE_HOSTED_INPUT_H

#include "scene/buffer.h"
#include "scene/message.h"

#include <locale.h>
#include <stdio.h>

enum {
    CRM_INPUT_CHUNK = 1 << 16
};

#define CRM_BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct crm_text_input {
    FILE *file;
    locale_t plain; /* the "C" locale, for its numbers */
    char *chunk;
    const char *next, *end; /* what is left of the chunk. There is a NUL at `end` */

    /* The last line that crm_input_line read. */
    crm_buffer text;
    int64_t line;
    bool line_ended; /* false if the file stopped first */
} crm_text_input;

/* Reads the first chunk, and skips a byte-order mark. Close it also after a failure. */
carom_status crm_input_open(crm_text_input *input, const char *path, carom_message *message);
void crm_input_close(crm_text_input *input);
/* Replaces the chunk with the next. False if there is none: ferror says why. */
bool crm_input_refill(crm_text_input *input);
/* The next line, with no blanks round it, or NULL after the last. The caller may change it. */
carom_status crm_input_line(crm_text_input *input, char **line, carom_message *message);

#define crm_refuse_line(message, line, format, ...)                                                \
    crm_report(message, CAROM_ERROR_FORMAT, "line %lld: " format, (long long)(line), __VA_ARGS__)

#endif
