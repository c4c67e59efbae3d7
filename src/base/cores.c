#define _GNU_SOURCE
#include "base/cores.h"

#ifdef CRM_NO_THREADS

int32_t crm_usable_cores(void) {
    return 1;
}

#else

#include <carom/core.h>
#include <math.h>
#include <stdlib.h>

#if defined(__linux__)

#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    PATH_BYTES = 1024
};

/* The file's whole number at `place`, or 0. Both ways to write "no limit", max and -1, give 0. */
static long long number_in(const char *folder, const char *name, int place) {
    char path[3 * PATH_BYTES], words[2][32] = {"", ""};
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) {
        return 0;
    }
    long long number =
        fscanf(file, "%31s %31s", words[0], words[1]) > place ? strtoll(words[place], NULL, 10) : 0;
    fclose(file);
    return number > 0 ? number : 0;
}

static double quota_of(const char *folder, bool unified) {
    long long quota = number_in(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    long long period = number_in(folder, unified ? "cpu.max" : "cpu.cfs_period_us", unified);
    return quota && period ? (double)quota / (double)period : INFINITY;
}

/* A container may have only the branch `root` of the hierarchy mounted. */
static double quota_under(const char *mount, const char *root, const char *group, bool unified) {
    size_t hidden = strcmp(root, "/") ? strlen(root) : 0;
    bool inside = strncmp(group, root, hidden) == 0 && (group[hidden] == '/' || !group[hidden]);
    char folder[2 * PATH_BYTES];
    snprintf(folder, sizeof folder, "%s%s", mount, inside ? group + hidden : "");
    double least = quota_of(folder, unified);
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = '\0';
        least = fmin(least, quota_of(folder, unified));
    }
    return least;
}

static bool lists_cpu(char *names) {
    for (const char *name; (name = strsep(&names, ","));) {
        if (strcmp(name, "cpu") == 0) {
            return true;
        }
    }
    return false;
}

static double quota_of_group(const char *mounts, const char *group, bool unified) {
    FILE *file = fopen(mounts, "re");
    if (!file) {
        return INFINITY;
    }
    double least = INFINITY;
    char *line = NULL, root[PATH_BYTES], mount[PATH_BYTES], type[16], options[256];
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        const char *tail = strstr(line, " - ");
        if (tail && sscanf(tail, " - %15s %*s %255s", type, options) == 2 &&
            strcmp(type, unified ? "cgroup2" : "cgroup") == 0 && (unified || lists_cpu(options)) &&
            sscanf(line, "%*s %*s %*s %1023s %1023s", root, mount) == 2) {
            least = fmin(least, quota_under(mount, root, group, unified));
        }
    }
    free(line);
    fclose(file);
    return least;
}

double crm_cgroup_quota(const char *cgroups, const char *mounts) {
    FILE *file = fopen(cgroups, "re");
    if (!file) {
        return INFINITY;
    }
    double least = INFINITY;
    char line[PATH_BYTES], controllers[256], group[PATH_BYTES];
    while (fgets(line, sizeof line, file)) {
        bool unified = sscanf(line, "0::%1023[^\n]", group) == 1;
        if (unified || (sscanf(line, "%*[0-9]:%255[^:]:%1023[^\n]", controllers, group) == 2 &&
                        lists_cpu(controllers))) {
            least = fmin(least, quota_of_group(mounts, group, unified));
        }
    }
    fclose(file);
    return least;
}

static long cores_at_hand(void) {
    /* Read once, since that takes longer than making a world. */
    static _Atomic int32_t known_quota;
    int32_t quota = atomic_load(&known_quota);
    if (!quota) {
        double cores = crm_cgroup_quota("/proc/self/cgroup", "/proc/self/mountinfo");
        quota = (int32_t)fmax(1, fmin(cores + 0.5, CAROM_MAX_THREADS));
        atomic_store(&known_quota, quota);
    }
    cpu_set_t mask;
    long allowed = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask)
                                                                 : sysconf(_SC_NPROCESSORS_ONLN);
    return allowed < quota ? allowed : quota;
}

#elif defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static long cores_at_hand(void) {
    DWORD_PTR allowed = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return __builtin_popcountll(allowed);
}

#else

#include <unistd.h>

static long cores_at_hand(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

#endif

int32_t crm_usable_cores(void) {
    const char *asked = getenv("OMP_NUM_THREADS");
    long cores = asked ? strtol(asked, NULL, 10) : 0;
    cores = cores > 0 ? cores : cores_at_hand();
    return cores < 1 ? 1 : cores < CAROM_MAX_THREADS ? (int32_t)cores : CAROM_MAX_THREADS;
}

#endif
