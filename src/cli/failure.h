/* Messages on standard error, and the exit statuses that go with them. Throughout the command line
 * an `int` result is 0, or the exit status of a failure that has been reported. */
#ifndef CRM_CLI_FAILURE_H
#define CRM_CLI_FAILURE_H

#include <carom/core.h>

enum {
    CRM_EXIT_HELPED = -1, /* the help was printed: stop, and exit with 0 */
    CRM_EXIT_FAILURE = 1,
    CRM_EXIT_BAD_INPUT = 2
};

#define CRM_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

/* Prints "carom: ", the message and a new line. */
CRM_PRINTF(1) void crm_say(const char *format, ...);

#define crm_refuse(...) (crm_say(__VA_ARGS__), CRM_EXIT_BAD_INPUT)
#define crm_fail(...) (crm_say(__VA_ARGS__), CRM_EXIT_FAILURE)

/* For a library call on the user's input: 0 if the status is CAROM_OK, and else says `why`. Only a
 * lack of memory or of convergence is not the input's fault. */
int crm_check(carom_status status, const char *why);

#endif
