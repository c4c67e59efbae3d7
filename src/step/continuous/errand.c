#include "step/continuous/errand.h"

#include <string.h>

typedef struct shared {
    crm_group *group;
    crm_errand errand;
    uint32_t *flags;
    int32_t parts;
    size_t flag_counts[CAROM_MAX_THREADS];
} shared;

static uint32_t *part_flags(const shared *job, int32_t part) {
    return job->flags +
           job->errand.flags_each * crm_part_start(job->errand.count, part, job->parts);
}

static void run_part(void *data, int32_t part) {
    shared *job = data;
    const crm_errand *errand = &job->errand;
    uint32_t *flags = part_flags(job, part);
    uint32_t *end =
        errand->chore(job->group, errand->data, crm_part_start(errand->count, part, job->parts),
                      crm_part_start(errand->count, part + 1, job->parts), flags);
    job->flag_counts[part] = (size_t)(end - flags);
}

void crm_errand_share(crm_group *group, const crm_errand *errand, int32_t parts) {
    crm_u32s *flagged = &group->flagged;
    shared job;
    job.group = group;
    job.errand = *errand;
    job.flags = flagged->items + flagged->count;
    job.parts = parts;
    crm_parallel(group->runtime, run_part, &job, parts);
    for (int32_t part = 0; part < parts; part++) {
        if (job.flag_counts[part]) {
            memmove(flagged->items + flagged->count, part_flags(&job, part),
                    job.flag_counts[part] * sizeof(uint32_t));
            flagged->count += job.flag_counts[part];
        }
    }
}
