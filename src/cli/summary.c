#include "cli/summary.h"

#include "cli/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    BATCH = 1024,
    MOMENTUM_X = 8,
    MOMENTUM_Y = 9,
    NAMES_SHOWN = 40
};

const char *const CRM_FIGURE_NAMES[CRM_FIGURE_COUNT] = {
    "steps",   "time",      "circles",    "hits",       "merges", "lost",
    "kinetic", "potential", "momentum_x", "momentum_y", "volume", "largest_r"};

const char *const CRM_MEASURE_NAMES[CRM_MEASURE_COUNT] = {"virial", "temperature", "pressure",
                                                          "area_fraction", "msd"};

double crm_temperature_of(const carom_stats *stats) {
    return stats->circles ? stats->translational / (double)stats->circles : 0;
}

double crm_box_area(carom_world *world) {
    CAROM_DECLARE(carom_settings, settings);
    carom_world_get_settings(world, &settings);
    for (int side = 0; side < 4; side++) {
        if (settings.sides[side] != CAROM_BOUND_WALL && settings.sides[side] != CAROM_BOUND_WRAP) {
            return NAN;
        }
    }
    return (settings.max.x - settings.min.x) * (settings.max.y - settings.min.y);
}

/* The sum of the circles' areas over the box's. */
static carom_status area_fraction(carom_world *world, double *fraction) {
    carom_id ids[BATCH];
    double radii[BATCH], squares = 0, area = crm_box_area(world);
    const carom_columns columns = {.size = sizeof columns, .id = ids, .r = radii};
    carom_status status = CAROM_OK;
    for (int64_t count = BATCH, from = 0; !isnan(area) && !status && count == BATCH;) {
        status = carom_world_read_circles(world, from, &columns, BATCH, &count);
        for (int64_t i = 0; !status && i < count; i++) {
            squares += radii[i] * radii[i];
            from = ids[i] + 1;
        }
    }
    *fraction = M_PI * squares / area;
    return status;
}

void crm_summary_list_figures(crm_summary *summary) {
    const carom_stats *stats = &summary->stats;
    const double figures[CRM_FIGURE_COUNT] = {
        (double)stats->steps,  stats->time,         (double)stats->circles, (double)stats->hits,
        (double)stats->merges, (double)stats->lost, stats->kinetic,         stats->potential,
        stats->momentum.x,     stats->momentum.y,   stats->volume,          stats->largest_r};
    memcpy(summary->figures, figures, sizeof figures);
}

carom_status crm_summarise(carom_scene *scene, crm_summary *summary) {
    carom_world *world = carom_scene_world(scene);
    carom_stats *stats = &summary->stats;
    carom_stats_init(stats, sizeof *stats);
    carom_status status = carom_world_get_stats(world, stats);
    crm_summary_list_figures(summary);
    double area = crm_box_area(world);
    summary->discarded_counts = NULL;
    summary->measured = 1 << CRM_VIRIAL | 1 << CRM_TEMPERATURE |
                        (isnan(area) ? 0 : 1 << CRM_PRESSURE | 1 << CRM_AREA_FRACTION);
    summary->measures[CRM_VIRIAL] = stats->virial;
    summary->measures[CRM_TEMPERATURE] = crm_temperature_of(stats);
    summary->measures[CRM_PRESSURE] = stats->translational / area;
    status = status ? status : area_fraction(world, &summary->measures[CRM_AREA_FRACTION]);
    return status ? status : carom_scene_counts(scene, &summary->counts, &summary->name_count);
}

double crm_summary_count(const crm_summary *summary, int64_t name) {
    const carom_count *count = &summary->counts[name];
    return (double)(count->hits + count->enters) -
           (summary->discarded_counts ? summary->discarded_counts[name] : 0);
}

static bool shows(const crm_summary *summary, int measure) {
    return summary->measured >> measure & 1;
}

void crm_put_summary_header(FILE *file, const crm_summary *summary) {
    for (int i = 0; i < CRM_FIGURE_COUNT; i++) {
        fprintf(file, "%s%s", i ? "," : "", CRM_FIGURE_NAMES[i]);
    }
    for (int64_t i = 0; i < summary->name_count; i++) {
        char column[sizeof "counts." + CAROM_MAX_NAME_BYTES];
        snprintf(column, sizeof column, "counts.%s", summary->counts[i].name);
        fputc(',', file);
        crm_put_csv_text(file, column);
    }
    for (int i = 0; i < CRM_MEASURE_COUNT; i++) {
        if (shows(summary, i)) {
            fprintf(file, ",%s", CRM_MEASURE_NAMES[i]);
        }
    }
}

void crm_put_summary_row(FILE *file, const crm_summary *summary) {
    crm_put_number(file, summary->figures[0]);
    crm_put_cells(file, summary->figures + 1, CRM_FIGURE_COUNT - 1);
    for (int64_t i = 0; i < summary->name_count; i++) {
        double count = crm_summary_count(summary, i);
        crm_put_cells(file, &count, 1);
    }
    for (int i = 0; i < CRM_MEASURE_COUNT; i++) {
        crm_put_cells(file, &summary->measures[i], shows(summary, i));
    }
}

void crm_put_summary_json(FILE *file, const crm_summary *summary) {
    fputc('{', file);
    for (int i = 0; i < CRM_FIGURE_COUNT; i++) {
        if (i == MOMENTUM_X) {
            fputs("\"momentum\": [", file);
        } else if (i != MOMENTUM_Y) {
            fprintf(file, "\"%s\": ", CRM_FIGURE_NAMES[i]);
        }
        crm_put_json_number(file, summary->figures[i]);
        fputs(i == MOMENTUM_Y ? "], " : ", ", file);
    }
    for (int i = 0; i < CRM_MEASURE_COUNT; i++) {
        if (shows(summary, i)) {
            fprintf(file, "\"%s\": ", CRM_MEASURE_NAMES[i]);
            crm_put_json_number(file, summary->measures[i]);
            fputs(", ", file);
        }
    }
    fputs("\"counts\": {", file);
    for (int64_t i = 0; i < summary->name_count; i++) {
        fputs(i ? ", " : "", file);
        crm_put_json_text(file, summary->counts[i].name);
        fputs(": ", file);
        crm_put_number(file, crm_summary_count(summary, i));
    }
    const carom_stats *stats = &summary->stats;
    fprintf(file,
            "}, \"settled\": %s, \"limited_steps\": %" PRId64 ", \"stopped\": \"%s\", "
            "\"seconds\": %.9f, \"hash\": \"%016" PRIx64 "\"}\n",
            stats->settled ? "true" : "false", stats->limited_steps, summary->stopped,
            summary->seconds, summary->hash);
}

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

static void put_circles(FILE *file, const carom_stats *stats) {
    fprintf(file, "%" PRId64 " circle%s", stats->circles, plural(stats->circles));
    if (stats->circles > 0) {
        fprintf(file, ", the largest of radius %.3g (id %" PRId64 ")", stats->largest_r,
                stats->largest);
    }
}

void crm_put_report(FILE *file, const crm_summary *summary) {
    fprintf(file, "Step %" PRId64 ": ", summary->stats.steps);
    put_circles(file, &summary->stats);
    fputc('\n', file);
}

static void put_counts(FILE *file, const crm_summary *summary) {
    for (int64_t i = 0; i < summary->name_count && i < NAMES_SHOWN; i++) {
        fprintf(file, "%-10s%9.0f  ", i ? "" : "  Counts", crm_summary_count(summary, i));
        crm_put_plain_text(file, summary->counts[i].name);
        fputc('\n', file);
    }
    if (summary->name_count > NAMES_SHOWN) {
        fprintf(file, "%12sand %" PRId64 " more names, which --json gives\n", "",
                summary->name_count - NAMES_SHOWN);
    }
}

void crm_put_summary_text(FILE *file, const crm_summary *summary) {
    const carom_stats *stats = &summary->stats;
    fprintf(file, "After %" PRId64 " step%s (time %g", stats->steps, plural(stats->steps),
            stats->time);
    if (strcmp(summary->stopped, "steps") != 0) {
        fprintf(file, ", %s", summary->stopped);
    }
    fputs("):\n  Left      ", file);
    put_circles(file, stats);
    fprintf(file, "\n  Events    %" PRId64 " hit%s, %" PRId64 " merge%s, %" PRId64 " lost\n",
            stats->hits, plural(stats->hits), stats->merges, plural(stats->merges), stats->lost);
    fprintf(file, "  Energy    %g kinetic, %g potential\n", stats->kinetic, stats->potential + 0.0);
    fprintf(file, "  Momentum  %g, %g\n", stats->momentum.x, stats->momentum.y);
    const double *measures = summary->measures;
    if (shows(summary, CRM_PRESSURE)) {
        fprintf(file, "  State     temperature %g, pressure %g, area fraction %.4g\n",
                measures[CRM_TEMPERATURE], measures[CRM_PRESSURE], measures[CRM_AREA_FRACTION]);
    }
    if (shows(summary, CRM_MSD)) {
        fprintf(file, "  MSD       %g\n", measures[CRM_MSD]);
    }
    put_counts(file, summary);
    if (stats->limited_steps > 0) {
        fprintf(file, "  Limited   %" PRId64 " step%s reached the bound on work\n",
                stats->limited_steps, plural(stats->limited_steps));
    }
    fprintf(file, "  Took      %.3g s\n  Hash      %016" PRIx64 "\n", summary->seconds,
            summary->hash);
}
