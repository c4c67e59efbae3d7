/* Finding the circles near a place, for queries. */
#ifndef CRM_WORLD_SEARCH_H
#define CRM_WORLD_SEARCH_H

#include "index/index.h"
#include "store/state.h"

#include <carom/query.h>

/* All zeros is a fresh one. The index holds the first `indexed` slots; the rest are scanned, until
 * scanning has cost as much as a new index would. So neither a single query after each step, nor
 * adding and asking in turn, pays for an index every time. */
typedef struct crm_search {
    crm_index *index;
    crm_discs indexed;
    crm_box extent; /* of the indexed circles */
    size_t scanned;

    crm_u32s slots;
    crm_parts_found parts;
    CRM_ARRAY(carom_found) found;
    CRM_ARRAY(carom_contact) contacts;
    CRM_ARRAY(vec) forces; /* by contact */
} crm_search;

static inline void crm_search_forget(crm_search *search) {
    search->indexed.count = 0;
    search->scanned = 0;
}

/* Replaces `slots` with the circles that touch this one, in no fixed order. */
bool crm_search_circles(const crm_runtime *runtime, crm_search *search, const crm_state *state,
                        vec at, double r);
void crm_search_release(const crm_runtime *runtime, crm_search *search);

#endif
