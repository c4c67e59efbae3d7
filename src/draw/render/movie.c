/* A palette serves until a frame no longer suits it. While it does, the pixels that stay the same
 * are left out of each frame. */
#include "draw/list.h"
#include "draw/render/output.h"
#include "draw/render/palette.h"
#include <cgif.h>
#include <stdlib.h>

/* In hundredths of a second. Browsers show a frame with any less for ten. */
static const double LEAST_DELAY = 2;

struct carom_movie {
    crm_picture_output output;
    carom_renderer *renderer;
    CGIF *gif;
    int32_t width, height;
    uint32_t *pixels;
    uint32_t *shown; /* the colors that the frames so far have left on the screen */
    uint8_t *entries;
    double owed; /* hundredths of a second that rounding has kept from earlier frames */
    bool held; /* `pixels` has a frame that was passed over, and is shown only if it is the last */
    crm_palette palette;
};

carom_status carom_movie_create(carom_movie **movie, carom_writer writer, void *context) {
    if (!movie || !writer) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_movie *made = calloc(1, sizeof *made);
    if (!made || carom_renderer_create(&made->renderer)) {
        free(made);
        return CAROM_ERROR_MEMORY;
    }
    made->output = (crm_picture_output){writer, context, CAROM_OK};
    *movie = made;
    return CAROM_OK;
}

/* A failure is kept and not passed to cgif, which would then leak its frames. */
static int put_gif(void *output, const uint8_t *bytes, size_t count) {
    crm_picture_put(output, bytes, count);
    return 0;
}

static carom_status begin(carom_movie *movie, const carom_drawing *drawing) {
    size_t count = (size_t)drawing->width * (size_t)drawing->height;
    movie->width = drawing->width;
    movie->height = drawing->height;
    movie->pixels = malloc(count * sizeof *movie->pixels);
    movie->shown = calloc(count, sizeof *movie->shown);
    movie->entries = malloc(count);
    CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                          .width = (uint16_t)movie->width,
                          .height = (uint16_t)movie->height,
                          .pWriteFn = put_gif,
                          .pContext = &movie->output};
    if (movie->pixels && movie->shown && movie->entries) {
        movie->gif = cgif_newgif(&config);
    }
    return movie->gif ? CAROM_OK : CAROM_ERROR_MEMORY;
}

static bool choose_entries(carom_movie *movie, size_t count) {
    crm_palette *palette = &movie->palette;
    if (palette->count && crm_palette_apply(palette, movie->pixels, count, movie->entries) <
                              1.3 * palette->error + 1) {
        return true;
    }
    if (!crm_palette_choose(palette, movie->pixels, count)) {
        return false;
    }
    palette->error = crm_palette_apply(palette, movie->pixels, count, movie->entries);
    return true;
}

static void leave_out_unchanged(carom_movie *movie, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = movie->palette.rgb[movie->entries[i]];
        uint32_t color = 0xff000000U | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
        if (movie->shown[i] == color) {
            movie->entries[i] = CRM_PALETTE_MOST;
        }
        movie->shown[i] = color;
    }
}

static carom_status put_frame(carom_movie *movie) {
    size_t count = (size_t)movie->width * (size_t)movie->height;
    bool first = !movie->palette.count;
    if (!choose_entries(movie, count)) {
        return CAROM_ERROR_MEMORY;
    }
    leave_out_unchanged(movie, count);
    double delay = clamp(round(movie->owed), LEAST_DELAY, UINT16_MAX);
    movie->owed = clamp(movie->owed - delay, -LEAST_DELAY, 1);
    CGIF_FrameConfig frame = {.pLocalPalette = &movie->palette.rgb[0][0],
                              .numLocalPaletteEntries = CRM_PALETTE_MOST,
                              .pImageData = movie->entries,
                              .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE |
                                           (first ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS),
                              .transIndex = CRM_PALETTE_MOST,
                              .delay = (uint16_t)delay};
    return cgif_addframe(movie->gif, &frame) ? CAROM_ERROR_MEMORY : movie->output.status;
}

static carom_status add_frame(carom_movie *movie, double seconds) {
    movie->owed += seconds * 100;
    movie->held = movie->palette.count && movie->owed < LEAST_DELAY / 2;
    return movie->held ? CAROM_OK : put_frame(movie);
}

carom_status carom_movie_add(carom_movie *movie, const carom_drawing *drawing, double seconds) {
    if (!movie || !drawing || !(seconds > 0) ||
        (movie->gif && (drawing->width != movie->width || drawing->height != movie->height))) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_status status = movie->output.status ? movie->output.status : drawing->status;
    if (status) {
        return status;
    }
    status = movie->gif ? CAROM_OK : begin(movie, drawing);
    if (!status) {
        status = carom_renderer_render(movie->renderer, drawing, movie->pixels, movie->width * 4);
    }
    if (!status) {
        status = add_frame(movie, seconds);
    }
    movie->output.status = status;
    return status;
}

carom_status carom_movie_close(carom_movie *movie) {
    if (!movie) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_status status = CAROM_ERROR_ARGUMENT;
    if (movie->gif) {
        status = movie->held && !movie->output.status ? put_frame(movie) : CAROM_OK;
        status = cgif_close(movie->gif) ? CAROM_ERROR_MEMORY : status;
    }
    status = movie->output.status ? movie->output.status : status;
    carom_renderer_destroy(movie->renderer);
    free(movie->pixels);
    free(movie->shown);
    free(movie->entries);
    free(movie);
    return status;
}
