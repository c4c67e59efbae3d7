/* The merges that an order would make. */
#include "world/world.h"

carom_status carom_world_plan_merges(carom_world *world, int32_t order, const carom_merge **merges,
                                     int64_t *count) {
    if (!world || !merges || !count) {
        return crm_refuse(world, "merges and count must not be NULL");
    }
    if (order < CAROM_ORDER_LARGEST || order > CAROM_ORDER_BEST) {
        return crm_refuse(world, "order must be one of CAROM_ORDER_*");
    }
    crm_state *state = &world->state;
    carom_status status =
        crm_fixtures_refresh(&world->runtime, &state->fixtures, state->settings.dt)
            ? crm_foresee_merges(&world->stepper, state, order, &world->plan)
            : CAROM_ERROR_MEMORY;
    if (status != CAROM_OK) {
        return status == CAROM_ERROR_LIMIT ? crm_fail(world, status, world->stepper.error)
                                           : crm_no_memory(world);
    }
    *merges = world->plan.items;
    *count = (int64_t)world->plan.count;
    return CAROM_OK;
}
