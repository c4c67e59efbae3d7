/* How many substeps a group takes, from its bodies' paces and masses. */
#include "step/continuous/contacts.h"
#include "step/continuous/errand.h"

static void add_burden(crm_burden *sum, crm_burden more) {
    sum->radii_per_step = greater(sum->radii_per_step, more.radii_per_step);
    sum->lightest = lesser(sum->lightest, more.lightest);
    sum->heaviest = greater(sum->heaviest, more.heaviest);
    sum->mass += more.mass;
    sum->paced += more.paced;
}

static uint32_t *pace_bodies(crm_group *group, const void *data, size_t from, size_t to,
                             uint32_t *flagged) {
    (void)data;
    const double dt = group->setting->dt;
    for (size_t chunk = from; chunk < to; chunk++) {
        crm_burden sum = {.lightest = INFINITY};
        for (size_t i = chunk * CRM_CHUNK; i < (chunk + 1) * CRM_CHUNK && i < group->bodies.count;
             i++) {
            crm_body *body = &group->bodies.items[i];
            double pace = crm_pace(vec_length(group->tethers.items[i].pull), body->r, dt);
            double mass = body->mass;
            body->pace = pace;
            add_burden(&sum,
                       (crm_burden){pace * dt / body->r, mass, mass, mass, mass * pace * pace});
        }
        group->burdens.items[chunk] = sum;
    }
    return flagged;
}

void crm_group_choose_substeps(crm_group *group) {
    if (group->substeps) {
        return;
    }
    size_t chunks = crm_chunks(group->bodies.count);
    group->failed |= !CRM_RESIZE(group->runtime, group->burdens, chunks);
    if (!group->failed) {
        crm_errand_run(group,
                       (crm_errand){pace_bodies, NULL, chunks, 0, CRM_ITEMS_A_THREAD / CRM_CHUNK});
    }
    crm_burden all = {.lightest = INFINITY};
    for (size_t chunk = 0; chunk < chunks && !group->failed; chunk++) {
        add_burden(&all, group->burdens.items[chunk]);
    }
    group->substeps = crm_substeps(&(crm_load){.circles = group->bodies.count,
                                               .radii_per_step = all.radii_per_step,
                                               .mass_ratio = all.heaviest / all.lightest,
                                               .total_ratio = all.mass / all.lightest});
    group->substep_length = group->setting->dt / group->substeps;
    group->sprung_energy = CRM_SPRUNG_PACES * CRM_SPRUNG_PACES * all.paced;
}
