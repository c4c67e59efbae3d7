#include "cli/meter.h"

#include <math.h>
#include <stdlib.h>

enum {
    BATCH = 1024,
    MOST_LENGTHENING = 4,        /* of the wait for the next sample */
    MOST_SAMPLES_A_DOUBLING = 32 /* of the steps so far */
};

/* A sample of the kinetic energy reads every circle. So unless --discard asks for means, the next
 * one waits until it is likely to have changed by this share. */
static const double CHANGE_A_SAMPLE = 0.1;
/* Of a step: one that ends at the time of --discard does not miss it by a rounding error. */
static const double TIME_SLACK = 1e-6;

crm_option crm_discard_option(double *discard) {
    return (crm_option){"discard", "T", "Leave the first T of time out of the means and counts",
                        .number = discard, .high = CAROM_MAX_MAGNITUDE};
}

crm_option crm_msd_option(bool *with_msd) {
    return (crm_option){"msd", NULL, "Measure the mean squared displacement too", .flag = with_msd};
}

static carom_settings settings_of(carom_world *world) {
    CAROM_DECLARE(carom_settings, settings);
    carom_world_get_settings(world, &settings);
    return settings;
}

const char *crm_meter_check(const crm_meter *meter, carom_world *world, int64_t steps) {
    double last_start =
        carom_world_time(world) + ((double)steps - 1 + TIME_SLACK) * settings_of(world).dt;
    return meter->discard > 0 && last_start < meter->discard ? CRM_ALL_DISCARDED : NULL;
}

/* Reads the next circles, from the one after the last call's. Begin with `*count` 0. */
static carom_status read_unwrapped(carom_world *world, crm_meter_origin *read, int64_t *count) {
    carom_id ids[BATCH];
    double at[2 * BATCH];
    int32_t images[2 * BATCH];
    const carom_columns columns = {.size = sizeof columns, .id = ids, .at = at, .image = images};
    const carom_settings settings = settings_of(world);
    carom_status status = carom_world_read_circles(world, *count ? read[*count - 1].id + 1 : 0,
                                                   &columns, BATCH, count);
    for (int64_t i = 0; !status && i < *count; i++) {
        read[i] = (crm_meter_origin){
            ids[i],
            {at[2 * i] + images[2 * i] * (settings.max.x - settings.min.x),
             at[2 * i + 1] + images[2 * i + 1] * (settings.max.y - settings.min.y)}};
    }
    return status;
}

static carom_status note_origins(crm_meter *meter, carom_world *world) {
    crm_meter_origin read[BATCH],
        *next = meter->origins = calloc((size_t)meter->first.circles + 1, sizeof *next);
    carom_status status = next ? CAROM_OK : CAROM_ERROR_MEMORY;
    for (int64_t count = 0; !status && !(status = read_unwrapped(world, read, &count)) && count;) {
        for (int64_t i = 0; i < count; i++) {
            *next++ = read[i];
        }
    }
    return status;
}

/* Of the circles that were there at the beginning and still are. */
static carom_status measure_msd(const crm_meter *meter, carom_world *world, crm_summary *summary) {
    crm_meter_origin read[BATCH];
    double sum = 0, matched = 0;
    carom_status status = CAROM_OK;
    int64_t origin = 0;
    for (int64_t count = 0;
         meter->origins && !(status = read_unwrapped(world, read, &count)) && count;) {
        for (int64_t i = 0; i < count; i++) {
            while (origin < meter->first.circles && meter->origins[origin].id < read[i].id) {
                origin++;
            }
            if (origin < meter->first.circles && meter->origins[origin].id == read[i].id) {
                double dx = read[i].at.x - meter->origins[origin].at.x,
                       dy = read[i].at.y - meter->origins[origin].at.y;
                sum += dx * dx + dy * dy;
                matched++;
            }
        }
    }
    summary->measures[CRM_MSD] = matched > 0 ? sum / matched : 0;
    summary->measured |= meter->with_msd << CRM_MSD;
    return status;
}

static carom_status begin(crm_meter *meter, carom_scene *scene) {
    crm_summary summary = {.stats.size = sizeof summary.stats};
    carom_status status = carom_world_get_stats(carom_scene_world(scene), &summary.stats);
    status = status ? status : carom_scene_counts(scene, &summary.counts, &summary.name_count);
    if (status) {
        return status;
    }
    meter->has_begun = true;
    meter->first = meter->latest = summary.stats;
    meter->first_counts = calloc((size_t)summary.name_count + 1, sizeof *meter->first_counts);
    if (!meter->first_counts) {
        return CAROM_ERROR_MEMORY;
    }
    for (int64_t i = 0; i < summary.name_count; i++) {
        meter->first_counts[i] = crm_summary_count(&summary, i);
    }
    return meter->with_msd ? note_origins(meter, carom_scene_world(scene)) : CAROM_OK;
}

/* By the trapezoid rule. */
static void add_sample(crm_meter *meter, const carom_stats *now) {
    double half = (now->time - meter->latest.time) / 2;
    meter->energy += half * (meter->latest.translational + now->translational);
    meter->temperature += half * (crm_temperature_of(&meter->latest) + crm_temperature_of(now));
    meter->latest = *now;
}

carom_status crm_meter_follow(crm_meter *meter, carom_scene *scene) {
    carom_world *world = carom_scene_world(scene);
    if (!meter->has_begun) {
        bool due = carom_world_time(world) + TIME_SLACK * settings_of(world).dt >= meter->discard;
        return due ? begin(meter, scene) : CAROM_OK;
    }
    int64_t waited = carom_world_steps(world) - meter->latest.steps;
    if (meter->discard < 0 && ((double)waited < meter->wait || isnan(crm_box_area(world)))) {
        return CAROM_OK;
    }
    CAROM_DECLARE(carom_stats, now);
    carom_status status = carom_world_get_stats(world, &now);
    double change = fabs(now.translational - meter->latest.translational);
    double lengthening = change > 0 ? CHANGE_A_SAMPLE * now.translational / change : INFINITY;
    meter->wait = fmax((double)waited * fmin(lengthening, MOST_LENGTHENING),
                       (double)(now.steps - meter->first.steps) / MOST_SAMPLES_A_DOUBLING);
    add_sample(meter, &now);
    return status;
}

/* The virial theorem in a plane. `energy` is the kinetic energy's integral since `before`. */
static void set_pressure(crm_summary *summary, carom_world *world, const carom_stats *before,
                         double energy) {
    double time = summary->stats.time - before->time;
    if (time > 0) {
        summary->measures[CRM_PRESSURE] =
            (energy + (summary->stats.virial - before->virial) / 2) / (time * crm_box_area(world));
    }
}

carom_status crm_meter_read_row(crm_meter *meter, carom_world *world, crm_summary *summary) {
    const carom_stats *before = &meter->last_row, *now = &summary->stats;
    if (before->size) {
        set_pressure(summary, world, before,
                     (now->time - before->time) * (before->translational + now->translational) / 2);
    }
    meter->last_row = *now;
    return measure_msd(meter, world, summary);
}

static void leave_out_first(const crm_meter *meter, crm_summary *summary) {
    carom_stats *stats = &summary->stats;
    summary->measures[CRM_TEMPERATURE] = meter->temperature / (stats->time - meter->first.time);
    summary->measures[CRM_VIRIAL] -= meter->first.virial;
    summary->discarded_counts = meter->first_counts;
    stats->hits -= meter->first.hits;
    stats->merges -= meter->first.merges;
    stats->lost -= meter->first.lost;
    crm_summary_list_figures(summary);
}

carom_status crm_meter_read_end(crm_meter *meter, carom_world *world, crm_summary *summary) {
    bool has_lasted = meter->has_begun && summary->stats.time > meter->first.time;
    if (has_lasted) {
        add_sample(meter, &summary->stats);
        set_pressure(summary, world, &meter->first, meter->energy);
    }
    if (has_lasted && meter->discard >= 0) {
        leave_out_first(meter, summary);
    }
    carom_status status = measure_msd(meter, world, summary);
    return !status && !has_lasted && meter->discard > 0 ? CAROM_ERROR_ARGUMENT : status;
}

void crm_meter_release(crm_meter *meter) {
    free(meter->first_counts);
    free(meter->origins);
}
