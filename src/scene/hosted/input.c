#include "scene/hosted/input.h"

#include "scene/hosted/file.h"

#include <carom/table.h>
#include <stdlib.h>

static const char *after_mark(const char *text) {
    size_t length = strlen(CRM_BYTE_ORDER_MARK);
    return strncmp(text, CRM_BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

carom_status crm_input_open(crm_text_input *input, const char *path, carom_message *message) {
    *input = (crm_text_input){.file = crm_file_open(path)};
    if (!input->file) {
        return crm_file_failure(message);
    }
    input->chunk = malloc(CRM_INPUT_CHUNK + 1);
    input->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!input->chunk || !input->plain) {
        return crm_out_of_memory(message);
    }
    crm_input_refill(input);
    input->next = after_mark(input->next);
    return ferror(input->file) ? crm_file_failure(message) : CAROM_OK;
}

void crm_input_close(crm_text_input *input) {
    if (input->plain) {
        freelocale(input->plain);
    }
    if (input->file) {
        crm_file_close(input->file);
    }
    free(input->chunk);
    free(input->text.data);
    *input = (crm_text_input){0};
}

bool crm_input_refill(crm_text_input *input) {
    size_t size = feof(input->file) ? 0 : fread(input->chunk, 1, CRM_INPUT_CHUNK, input->file);
    input->chunk[size] = '\0';
    input->next = input->chunk;
    input->end = input->chunk + size;
    return size > 0;
}

static bool has_more(crm_text_input *input) {
    return input->next < input->end || crm_input_refill(input);
}

static carom_status gather_line(crm_text_input *input, carom_message *message) {
    input->text.size = 0;
    input->line_ended = false;
    while (!input->line_ended && has_more(input)) {
        size_t length = strcspn(input->next, "\r\n");
        crm_buffer_add(&input->text, input->next, length);
        input->next += length;
        if (input->text.size > CAROM_MAX_ROW_BYTES) {
            return crm_report(message, CAROM_ERROR_LIMIT, "line %lld is longer than %d bytes",
                              (long long)input->line, CAROM_MAX_ROW_BYTES);
        }
        if (input->next < input->end) {
            char last = *input->next++;
            if (!last) {
                return crm_refuse_line(message, input->line, "%s",
                                       "this is not text; the file is damaged");
            }
            if (last == '\r' && has_more(input) && *input->next == '\n') {
                input->next++;
            }
            input->line_ended = true;
        }
    }
    return crm_buffer_add(&input->text, "", 1) ? CAROM_OK : crm_out_of_memory(message);
}

carom_status crm_input_line(crm_text_input *input, char **line, carom_message *message) {
    *line = NULL;
    if (has_more(input)) {
        input->line++;
        CRM_TRY(gather_line(input, message));
        char *text = input->text.data;
        for (size_t end = input->text.size - 1; end > 0 && strchr(" \t", text[end - 1]);) {
            text[--end] = '\0';
        }
        /* Each of several joined files may begin with a mark. */
        text += after_mark(text) - text;
        *line = text + strspn(text, " \t");
    }
    return ferror(input->file) ? crm_file_failure(message) : CAROM_OK;
}
