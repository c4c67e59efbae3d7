#include <carom/core.h>

const char *carom_version(void) {
    return CAROM_VERSION;
}

const char *carom_status_text(carom_status status) {
    switch (status) {
    case CAROM_OK:
        return "no error";
    case CAROM_ERROR_ARGUMENT:
        return "a value is missing or out of range";
    case CAROM_ERROR_NOT_FOUND:
        return "no such id or name";
    case CAROM_ERROR_MEMORY:
        return "out of memory";
    case CAROM_ERROR_LIMIT:
        return "past a limit";
    case CAROM_ERROR_FORMAT:
        return "damaged or not understood";
    case CAROM_ERROR_IO:
        return "a file could not be read or written";
    case CAROM_ERROR_NOT_CONVERGED:
        return "the search did not converge";
    default:
        return "unknown status";
    }
}
