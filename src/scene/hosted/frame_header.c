#include "scene/hosted/frame_header.h"

#include "scene/hosted/numerals.h"

#include <stdlib.h>
#include <string.h>

carom_status crm_header_line(crm_text_input *input, char **line, carom_message *message) {
    CRM_TRY(crm_input_line(input, line, message));
    return *line ? CAROM_OK
                 : crm_refuse_line(message, input->line, "%s",
                                   "the file ends in a frame's header; it has been cut short");
}

bool crm_is_whole(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits < CRM_FRAME_LABEL_BYTES && !text[digits];
}

carom_status crm_header_count(const crm_text_input *input, const char *line, int64_t *count,
                              carom_message *message) {
    if (!crm_is_whole(line)) {
        return crm_refuse_line(message, input->line,
                               "expected a frame's count of rows, not \"%.60s\"", line);
    }
    *count = strtoll(line, NULL, 10);
    return *count <= CAROM_MAX_CIRCLES
               ? CAROM_OK
               : crm_report(message, CAROM_ERROR_LIMIT,
                            "line %lld: a frame may have at most %d circles, not %s",
                            (long long)input->line, CAROM_MAX_CIRCLES, line);
}

int crm_header_numbers(const crm_text_input *input, char *text, const char *separators,
                       double *numbers, int most) {
    crm_numerals numerals = {.plain = input->plain};
    char *rest = NULL;
    int count = 0;
    for (char *word = strtok_r(text, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest)) {
        crm_respell_fortran_exponent(word);
        if (count == most || !crm_read_numeral(&numerals, word, input->line, &numbers[count]) ||
            fabs(numbers[count++]) > CAROM_MAX_MAGNITUDE) {
            return 0;
        }
    }
    return count;
}
