/* The order in which contacts are swept. Those of one colour share no body, nor do the zones of one
 * phase, so lanes and threads can take them in any order and give the same bits. */
#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"
#include "step/continuous/substep.h"

enum {
    BLOCKS_A_THREAD = 128
};

typedef struct phase {
    crm_sweep how;
    bool warm_first;       /* each zone gets that pass too, while it is in the cache */
    uint32_t zone, colour; /* the first zone; or the one colour that is being swept */
} phase;

static size_t ready_blocks(crm_group *group, uint32_t zone, uint32_t number) {
    const crm_colour *colour = &group->zones.items[zone].colours.items[number];
    if (colour->count && !colour->padded) {
        crm_contacts_pad(group, zone, number);
    }
    return (colour->count + CRM_BLOCK - 1) / CRM_BLOCK;
}

static uint32_t *sweep_blocks(crm_group *group, const void *data, size_t from, size_t to,
                              uint32_t *flagged) {
    const phase *job = data;
    const crm_colour *colour = &group->zones.items[job->zone].colours.items[job->colour];
    return group->setting->sweeper(&job->how, colour->blocks.items + from,
                                   group->setting->rolling ? colour->rolls.items + from : NULL,
                                   to - from, flagged);
}

static uint32_t *sweep_zone(crm_group *group, phase job, uint32_t *flagged) {
    size_t colours = job.zone == group->strips ? 0 : group->zones.items[job.zone].colours.count;
    for (job.colour = 0; job.colour < colours; job.colour++) {
        size_t blocks = ready_blocks(group, job.zone, job.colour);
        flagged = blocks ? sweep_blocks(group, &job, 0, blocks, flagged) : flagged;
    }
    return flagged;
}

static uint32_t *sweep_zones(crm_group *group, const void *data, size_t from, size_t to,
                             uint32_t *flagged) {
    phase job = *(const phase *)data;
    uint32_t end = job.zone + (uint32_t)to;
    for (job.zone += (uint32_t)from; job.zone < end; job.zone++) {
        if (job.warm_first) {
            phase warming = job;
            warming.how.pass = CRM_PASS_WARM;
            flagged = sweep_zone(group, warming, flagged);
        }
        flagged = sweep_zone(group, job, flagged);
    }
    return flagged;
}

static void sweep_side_by_side(crm_group *group, phase *job, uint32_t first) {
    size_t most = 0;
    for (uint32_t zone = first; zone < first + group->strips; zone++) {
        size_t rows = 0;
        for (size_t i = 0; zone != group->strips && i < group->zones.items[zone].colours.count;
             i++) {
            rows += group->zones.items[zone].colours.items[i].count;
        }
        most = rows > most ? rows : most;
    }
    job->zone = first;
    size_t grain = most * group->strips < 2 * (size_t)BLOCKS_A_THREAD ? SIZE_MAX : 1;
    crm_errand_run(group, (crm_errand){sweep_zones, job, group->strips, most, grain});
}

static void sweep_between_strips(crm_group *group, phase job) {
    if (group->strips == 1) {
        return;
    }
    sweep_side_by_side(group, &job, group->strips);
    job.zone = group->strips;
    for (job.colour = 0; job.colour < group->zones.items[job.zone].colours.count; job.colour++) {
        size_t blocks = ready_blocks(group, job.zone, job.colour);
        if (blocks) {
            crm_errand_run(group,
                           (crm_errand){sweep_blocks, &job, blocks, CRM_BLOCK, BLOCKS_A_THREAD});
        }
    }
}

static phase phase_of(const crm_group *group, crm_pass pass) {
    return (phase){.how = {pass, group->kinetics.items, 1 / group->substep_length,
                           group->setting->per_inertia, group->setting->period}};
}

void crm_sweep_contacts(crm_group *group, crm_pass pass) {
    phase job = phase_of(group, pass);
    if (pass == CRM_PASS_SPRING) {
        sweep_between_strips(group, phase_of(group, CRM_PASS_WARM));
        job.warm_first = true;
    }
    sweep_side_by_side(group, &job, 0);
    sweep_between_strips(group, phase_of(group, pass));
}
