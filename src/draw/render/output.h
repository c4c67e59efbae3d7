/* A writer that keeps its first failure. */
#ifndef CRM_DRAW_RENDER_OUTPUT_H
#define CRM_DRAW_RENDER_OUTPUT_H

#include <carom/draw_render.h>
#include <stdbool.h>

typedef struct crm_picture_output {
    carom_writer writer;
    void *context;
    carom_status status;
} crm_picture_output;

static inline bool crm_picture_put(crm_picture_output *output, const void *bytes, size_t count) {
    if (!output->status && count) {
        output->status = output->writer(output->context, bytes, count);
    }
    return !output->status;
}

#endif
