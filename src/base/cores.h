/* How many threads the process can keep running. */
#ifndef CRM_BASE_CORES_H
#define CRM_BASE_CORES_H

#include <stdint.h>

/* From 1 to CAROM_MAX_THREADS: the calling thread's affinity mask, cut to the cgroup's quota.
 * OMP_NUM_THREADS overrides both, since batch systems and process pools share out cores by it. */
int32_t crm_usable_cores(void);

#if defined(__linux__) && !defined(CRM_NO_THREADS)
/* The tightest CPU quota of a process's cgroups and their ancestors, in cores, or infinity. The
 * arguments are the paths of its `cgroup` and `mountinfo` files. */
double crm_cgroup_quota(const char *cgroups, const char *mounts);
#endif

#endif
