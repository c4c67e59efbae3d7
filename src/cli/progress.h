/* Long work: the clock, a progress bar, and Ctrl-C. */
#ifndef CRM_CLI_PROGRESS_H
#define CRM_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Seconds since some fixed moment. */
double crm_now(void);

/* There is one bar, on standard error if that is a terminal, and only once the work has taken a
 * moment. It shows the time left. `unit` is a plural, such as "steps". Use it from one thread at a
 * time. */
void crm_progress_start(const char *unit, int64_t total);
void crm_progress_show(int64_t done);
/* Wipes the bar, at the end or before other text. */
void crm_progress_clear(void);

/* From now on SIGINT, SIGTERM and SIGHUP only raise a flag. Another, two seconds later, ends the
 * program. */
void crm_catch_interrupts(void);
bool crm_interrupted(void);

#endif
