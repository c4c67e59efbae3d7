/* Searches of a table's rows that keep the values of its frame column apart. */
#ifndef CRM_CLI_FRAMES_H
#define CRM_CLI_FRAMES_H

#include <carom/pairs.h>
#include <carom/table.h>
#include <stdbool.h>

/* A table's circles, sorted by frame and then by row. All zeros is empty. */
typedef struct crm_frames {
    const carom_table *table;
    int64_t count;
    const double *at, *r;
    uint32_t *ends, *rows; /* of each frame, and of each circle; NULL with only one frame */
    double *memory;
} crm_frames;

/* Replaces what `frames` held. False if memory runs out. */
bool crm_frames_sort(crm_frames *frames, const carom_table *table);
void crm_frames_release(crm_frames *frames);

/* Pairs of rows, in order. Start from zeros, and free `memory` at the end. */
typedef struct crm_row_pairs {
    const carom_pair *items;
    int64_t count, capacity;
    carom_pair *memory;
} crm_row_pairs;

/* `rules` gives all of a search but its circles. `against` may be NULL. If it has a frame column,
 * each frame meets that with its own cell or, where `ours` has no such column, that with `label`.
 */
carom_status crm_frames_pair(carom_finder *finder, const carom_search *rules,
                             const crm_frames *ours, const crm_frames *against, const char *label,
                             crm_row_pairs *pairs);

typedef struct crm_membership {
    uint32_t cluster, size;
} crm_membership;

/* Fills `members` by row. Clusters are numbered by their first row, through all the frames. */
carom_status crm_frames_cluster(carom_finder *finder, const carom_search *rules,
                                const crm_frames *ours, crm_membership *members, int64_t *count);

#endif
