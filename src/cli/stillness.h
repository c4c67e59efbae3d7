/* Rest in discrete stepping. There a circle that lies on something still falls in every step and is
 * put back, so no one state shows that it rests: only its place from step to step does. */
#ifndef CRM_CLI_STILLNESS_H
#define CRM_CLI_STILLNESS_H

#include <carom/carom.h>
#include <stdbool.h>

/* Starts as zeros. */
typedef struct crm_stillness {
    carom_vec *places; /* after the last step, by id */
    int64_t count;
    int64_t quiet_steps; /* in a row */
} crm_stillness;

/* Call after each step. `still` is never true in continuous stepping, where the world knows. */
carom_status crm_stillness_follow(crm_stillness *stillness, carom_world *world, bool *still);
void crm_stillness_release(crm_stillness *stillness);

#endif
