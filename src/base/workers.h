/* The process's worker threads, which start when first wanted.
 *
 * Each thread has a share of a call's parts, the same from call to call for the sake of its cache,
 * and steals from the others' when that is done. The caller is one of them, so it waits only for
 * parts that have begun: a worker that is asleep, has no core or could not start holds nothing up.
 *
 * Any threads may call at once, and a forked child may call. With CRM_NO_THREADS, the caller does
 * all. */
#ifndef CRM_BASE_WORKERS_H
#define CRM_BASE_WORKERS_H

#include <carom/core.h>

/* Runs each part once, on at most `threads` threads. A call from inside a part uses no others. */
void crm_workers_run(int32_t threads, carom_task task, void *data, int32_t parts);

#endif
