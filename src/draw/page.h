/* What all whole pictures share: a caption, a scale and, over specks, a magnified sample. */
#ifndef CRM_DRAW_PAGE_H
#define CRM_DRAW_PAGE_H

#include "draw/view.h"

enum {
    CRM_COUNT_SIZE = 48
};

/* Of the circles in a picture. Start it with crm_circle_stats_of. */
typedef struct crm_circle_stats {
    crm_box shown;
    int64_t count;
    double total_r;
    vec nearest; /* the centre that is nearest to the middle */
    double distance;
} crm_circle_stats;

typedef struct crm_page {
    const char *summary, *note;
    crm_circle_stats stats;
    /* Draws in the units of what is shown, a second time if there is a magnified sample. */
    carom_status (*draw)(carom_drawing *drawing, const void *subject, bool magnified);
    const void *subject;
} crm_page;

crm_circle_stats crm_circle_stats_of(const carom_view *view);
void crm_circle_stats_add(crm_circle_stats *stats, const vec *at, const double *r, size_t count);

/* `view` has no defaults left. */
carom_status crm_draw_page(carom_drawing *drawing, const carom_view *view, const crm_page *page);

/* As in "1 circle" and "12,000 circles". */
void crm_write_count(char text[CRM_COUNT_SIZE], int64_t count, const char *noun);

#endif
