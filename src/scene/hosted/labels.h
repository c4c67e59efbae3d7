/* A column whose cells put rows in groups, such as the frames of a film. */
#ifndef CRM_SCENE_HOSTED_LABELS_H
#define CRM_SCENE_HOSTED_LABELS_H

#include "scene/buffer.h"
#include "scene/hosted/rows.h"

/* Start from zeros. It keeps one record for each run of rows that have the same cell. */
typedef struct crm_labels {
    crm_buffer runs, texts;
    crm_buffer examples; /* a cell of each group, in order */
    int64_t rows, groups;
} crm_labels;

/* As numbers if both are, and else as text. */
int crm_compare_labels(crm_cell a, crm_cell b);

/* These two give false if memory runs out. */
bool crm_labels_add(crm_labels *labels, crm_cell cell);
/* After the last row. */
bool crm_labels_group(crm_labels *labels);

const char *crm_labels_text(const crm_labels *labels, int64_t row);
int64_t crm_labels_group_of(const crm_labels *labels, int64_t row);
/* The group of rows with such a cell, or CAROM_NONE. */
int64_t crm_labels_find(const crm_labels *labels, crm_cell cell);
/* Leaves it empty, to be used again. */
void crm_labels_free(crm_labels *labels);

#endif
