#include "cli/watch.h"

#include "cli/text.h"

#include <math.h>
#include <string.h>

enum {
    BATCH = 1024,
    BINS_A_DOUBLING = 4,
    BIN_OF_ONE = CRM_BIN_COUNT / 2
};

crm_option crm_until_option(int32_t *until) {
    return (crm_option){"until", "empty|settled|jammed",
                        "Stop early when no circle is left, all rest, or none can grow",
                        .choice = until, .low = CRM_UNTIL_EMPTY};
}

const char *crm_until_name(int32_t until) {
    static const char *const names[] = {"steps", "empty", "settled", "jammed"};
    return names[until];
}

carom_status crm_reached(carom_scene *scene, int32_t until, crm_stillness *stillness,
                         bool *reached) {
    *reached = false;
    if (until == CRM_UNTIL_STEPS || until == CRM_UNTIL_JAMMED) {
        return CAROM_OK;
    }
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    carom_scene_get_info(scene, &info);
    if (info.pending_circles > 0) {
        return CAROM_OK;
    }
    carom_world *world = carom_scene_world(scene);
    *reached = carom_world_circle_count(world) == 0;
    if (*reached || until != CRM_UNTIL_SETTLED || info.pending_presses > 0) {
        return CAROM_OK;
    }
    *reached = carom_world_settled(world);
    return *reached ? CAROM_OK : crm_stillness_follow(stillness, world, reached);
}

crm_option crm_bin_width_option(double *width) {
    return (crm_option){"bin-width",
                        "W",
                        "The histogram's bins (default: four to a doubling)",
                        .number = width,
                        .low = CAROM_MIN_MAGNITUDE,
                        .high = CAROM_MAX_MAGNITUDE};
}

static double lower_edge(const crm_histogram *histogram, int bin) {
    static const double roots_of_two[BINS_A_DOUBLING] = {1, 1.189207115002721, 1.4142135623730951,
                                                         1.681792830507429};
    if (bin == CRM_BIN_COUNT) {
        return INFINITY;
    }
    if (histogram->width > 0) {
        /* Dividing gives a width of 0.1 the edge 0.3, where multiplying misses it by a bit. */
        return bin / (1 / histogram->width);
    }
    return ldexp(roots_of_two[bin % BINS_A_DOUBLING],
                 bin / BINS_A_DOUBLING - BIN_OF_ONE / BINS_A_DOUBLING);
}

/* The edges as printed decide, so that every radius lies in [r_low, r_high). */
static int bin_of(const crm_histogram *histogram, double r) {
    double below = histogram->width > 0 ? r / histogram->width - 1
                                        : BIN_OF_ONE + (double)ilogb(r) * BINS_A_DOUBLING;
    int bin = (int)fmax(0, fmin(below, CRM_BIN_COUNT - 1));
    while (bin < CRM_BIN_COUNT - 1 && r >= lower_edge(histogram, bin + 1)) {
        bin++;
    }
    return bin;
}

carom_status crm_histogram_fill(crm_histogram *histogram, carom_world *world) {
    carom_id ids[BATCH];
    double radii[BATCH];
    carom_columns columns = {.size = sizeof columns, .id = ids, .r = radii};
    memset(histogram->counts, 0, sizeof histogram->counts);
    for (carom_id from = 0;; from = ids[BATCH - 1] + 1) {
        int64_t count = 0;
        carom_status status = carom_world_read_circles(world, from, &columns, BATCH, &count);
        for (int64_t i = 0; i < count; i++) {
            histogram->counts[bin_of(histogram, radii[i])]++;
        }
        if (status || count < BATCH) {
            return status;
        }
    }
}

void crm_put_histogram(FILE *file, const char *prefix, const crm_histogram *histogram,
                       const carom_world *world) {
    for (int bin = 0; bin < CRM_BIN_COUNT; bin++) {
        if (histogram->counts[bin] > 0) {
            const double cells[] = {carom_world_time(world), lower_edge(histogram, bin),
                                    lower_edge(histogram, bin + 1), (double)histogram->counts[bin]};
            fprintf(file, "%s%lld", prefix, (long long)carom_world_steps(world));
            crm_put_cells(file, cells, sizeof cells / sizeof *cells);
            fputc('\n', file);
        }
    }
}
