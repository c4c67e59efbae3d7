#include "cli/failure.h"

#include "cli/progress.h"
#include "cli/text.h"

#include <stdarg.h>

void crm_say(const char *format, ...) {
    char text[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    crm_progress_clear();
    fputs("carom: ", stderr);
    crm_put_plain_text(stderr, text);
    fputc('\n', stderr);
}

int crm_check(carom_status status, const char *why) {
    if (status == CAROM_OK) {
        return 0;
    }
    crm_say("%s", why && *why ? why : carom_status_text(status));
    bool ours = status == CAROM_ERROR_MEMORY || status == CAROM_ERROR_NOT_CONVERGED;
    return ours ? CRM_EXIT_FAILURE : CRM_EXIT_BAD_INPUT;
}
