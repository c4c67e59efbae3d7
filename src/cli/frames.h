/* Touching pairs within each frame of a table. */
#ifndef CRM_CLI_FRAMES_H
#define CRM_CLI_FRAMES_H

#include <carom/pairs.h>
#include <carom/table.h>

/* As carom_finder_find on a search over all the table's rows, but the pairs are to be freed, also
 * after a failure. */
carom_status crm_find_in_frames(carom_finder *finder, const carom_search *search,
                                const carom_table *table, carom_pair **pairs, int64_t *count);

#endif
