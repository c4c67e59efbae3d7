/* Copying a state into one that may already have the memory for it. */
#ifndef CRM_WORLD_COPY_H
#define CRM_WORLD_COPY_H

#include "store/state.h"

/* With `same_fixtures`, `to` has the fixtures and walls of an earlier copy, which only steps have
 * changed since; their counts are then left as they are. On failure `to` is fit only to be
 * released, or copied into afresh. */
bool crm_state_copy(const crm_runtime *runtime, crm_state *to, const crm_state *from,
                    bool same_fixtures);

#endif
