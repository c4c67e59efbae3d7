/* One panel of means with their intervals: a few series over the same places. */
#ifndef CRM_CLI_SWEEP_CHART_H
#define CRM_CLI_SWEEP_CHART_H

#include "cli/sweep/means.h"

#include <carom/draw.h>

enum {
    CRM_CHART_GROUND = 0x0b0e1a,
    CRM_CHART_TEXT = 0xeef2ff,
    CRM_CHART_MUTED = 0x8b93b5
};

typedef struct crm_chart {
    const char *title, *axis;
    int64_t places, series;
    bool bars; /* from 0; otherwise points on a line */
    const void *context;
    const char *(*label)(const void *context, int64_t place);
    crm_estimate (*estimate)(const void *context, int64_t series, int64_t place);
} crm_chart;

void crm_draw_chart(carom_drawing *drawing, const crm_chart *chart, carom_vec corner,
                    carom_vec size);
carom_color crm_series_color(int64_t series, int64_t count);
/* Text that is made smaller if it would be wider than `width`. */
void crm_chart_text(carom_drawing *drawing, const char *text, carom_vec at, double size,
                    double width, int32_t style, carom_color color);

#endif
