#include "cli/summary.h"

#include "cli/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOMENTUM_X = 8,
    MOMENTUM_Y = 9,
    NAMES_SHOWN = 40
};

const char *const CRM_FIGURE_NAMES[CRM_FIGURE_COUNT] = {
    "steps",   "time",      "circles",    "hits",       "merges", "lost",
    "kinetic", "potential", "momentum_x", "momentum_y", "volume", "largest_r"};

carom_status crm_summarise(carom_scene *scene, crm_summary *summary) {
    carom_stats *stats = &summary->stats;
    carom_stats_init(stats, sizeof *stats);
    carom_status status = carom_world_get_stats(carom_scene_world(scene), stats);
    const double figures[CRM_FIGURE_COUNT] = {
        (double)stats->steps,  stats->time,         (double)stats->circles, (double)stats->hits,
        (double)stats->merges, (double)stats->lost, stats->kinetic,         stats->potential,
        stats->momentum.x,     stats->momentum.y,   stats->volume,          stats->largest_r};
    memcpy(summary->figures, figures, sizeof figures);
    return status ? status : carom_scene_counts(scene, &summary->counts, &summary->name_count);
}

/* What `counts` says of a name: its hits and entries. */
static double count_of(const carom_count *count) {
    return (double)(count->hits + count->enters);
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
}

void crm_put_summary_row(FILE *file, const crm_summary *summary) {
    crm_put_number(file, summary->figures[0]);
    crm_put_cells(file, summary->figures + 1, CRM_FIGURE_COUNT - 1);
    for (int64_t i = 0; i < summary->name_count; i++) {
        double count = count_of(&summary->counts[i]);
        crm_put_cells(file, &count, 1);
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
    fputs("\"counts\": {", file);
    for (int64_t i = 0; i < summary->name_count; i++) {
        fputs(i ? ", " : "", file);
        crm_put_json_text(file, summary->counts[i].name);
        fputs(": ", file);
        crm_put_number(file, count_of(&summary->counts[i]));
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
        fprintf(file, "%-10s%9.0f  ", i ? "" : "  Counts", count_of(&summary->counts[i]));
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
    put_counts(file, summary);
    if (stats->limited_steps > 0) {
        fprintf(file, "  Limited   %" PRId64 " step%s reached the bound on work\n",
                stats->limited_steps, plural(stats->limited_steps));
    }
    fprintf(file, "  Took      %.3g s\n  Hash      %016" PRIx64 "\n", summary->seconds,
            summary->hash);
}
