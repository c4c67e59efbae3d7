#include "cli/shape.h"

#include "cli/text.h"

#include <math.h>

enum {
    FRAMES_A_LINE = 4
};

static void put_member(const char *before, double number) {
    fputs(before, stdout);
    crm_put_json_number(stdout, number);
}

static void put_point(const char *key, carom_vec point) {
    printf(", \"%s\": ", key);
    put_member("[", point.x + 0.0);
    put_member(", ", point.y + 0.0);
    putchar(']');
}

/* The outside is null. */
static void put_cells(const int32_t *cells, int count) {
    for (int i = 0; i < count; i++) {
        put_member(i ? ", " : "{\"cells\": [", cells[i] == CAROM_NONE ? (double)NAN : cells[i]);
    }
    putchar(']');
}

static void put_film(const carom_film *film) {
    put_cells((int32_t[]){film->left, film->right}, 2);
    put_member(", \"area\": ", film->area);
    put_member(", \"radius\": ", film->radius);
    put_member(", \"curvature\": ", film->turn / film->length);
    put_point("from", film->from);
    put_point("to", film->to);
    carom_vec middle;
    carom_film_point(film, 0.5, &middle);
    put_point("middle", middle);
    put_member(", \"degrees\": ", film->turn * CRM_DEGREES);
    putchar('}');
}

static void put_junction(const carom_junction *junction) {
    put_cells(junction->cells, 3);
    printf(", \"films\": [%d, %d, %d]", junction->films[0], junction->films[1], junction->films[2]);
    put_point("at", junction->at);
    for (int i = 0; i < 3; i++) {
        put_member(i ? ", " : ", \"degrees\": [", junction->angles[i] * CRM_DEGREES);
    }
    fputs("]}", stdout);
}

void crm_put_shape_json(const carom_cluster *cluster, const crm_relaxation *relaxation) {
    put_member("{\"area\": ", cluster->area);
    printf(", \"planar\": %s, \"converged\": true, \"arrangements\": %d, \"cells\": [",
           cluster->planar ? "true" : "false", cluster->arrangements);
    for (int i = 0; i < cluster->cell_count; i++) {
        put_member(i ? ", {\"volume\": " : "{\"volume\": ", cluster->cells[i].volume);
        put_member(", \"pressure\": ", cluster->cells[i].pressure);
        putchar('}');
    }
    fputs("], \"films\": [", stdout);
    for (int i = 0; i < cluster->film_count; i++) {
        fputs(i ? ", " : "", stdout);
        put_film(&cluster->films[i]);
    }
    fputs("], \"junctions\": [", stdout);
    for (int i = 0; i < cluster->junction_count; i++) {
        fputs(i ? ", " : "", stdout);
        put_junction(&cluster->junctions[i]);
    }
    if (relaxation) {
        put_member("], \"relaxation\": {\"volume\": ", relaxation->volume);
        for (int i = 0; i < CRM_RELAX_FRAMES; i++) {
            put_member(i ? ", " : ", \"areas\": [", relaxation->areas[i]);
        }
    }
    puts(relaxation ? "]}}" : "]}");
}

static void put_names(const int32_t *cells, int count) {
    int width = printf("  ");
    for (int i = 0; i < count; i++) {
        width += printf("%s", i ? ", " : "");
        width += cells[i] == CAROM_NONE ? printf("outside") : printf("%d", cells[i]);
    }
    printf("%*s", 20 - width, "");
}

static void put_tables(const carom_cluster *cluster) {
    printf("\n  %-18s%-14sPressure\n", "Cell", cluster->planar ? "Area" : "Volume");
    for (int i = 0; i < cluster->cell_count; i++) {
        printf("  %-18d%-14.5g%.5g\n", i, cluster->cells[i].volume, cluster->cells[i].pressure);
    }
    printf("\n  %-18s%-14sRadius\n", "Film between", cluster->planar ? "Length" : "Area");
    for (int i = 0; i < cluster->film_count; i++) {
        const carom_film *film = &cluster->films[i];
        put_names((int32_t[]){film->left, film->right}, 2);
        printf("%-14.5g", film->area);
        printf(isfinite(film->radius) ? "%.5g\n" : "flat\n", film->radius);
    }
    if (cluster->junction_count > 0) {
        printf("\n  %-18sAngles in degrees\n", "Junction of");
    }
    for (int i = 0; i < cluster->junction_count; i++) {
        const carom_junction *junction = &cluster->junctions[i];
        put_names(junction->cells, 3);
        for (int k = 0; k < 3; k++) {
            printf("%s%.2f", k ? "  " : "", junction->angles[k] * CRM_DEGREES);
        }
        if (!cluster->planar) {
            printf("  (a ring of radius %.5g)", junction->at.y);
        }
        putchar('\n');
    }
}

void crm_put_shape_text(const carom_cluster *cluster, const crm_relaxation *relaxation) {
    printf("%s %.7g round %d %s%s", cluster->planar ? "Length" : "Area", cluster->area,
           cluster->cell_count, cluster->planar ? "planar cell" : "bubble",
           cluster->cell_count == 1 ? "" : "s");
    if (cluster->arrangements > 1) {
        printf(", the least of %d arrangements tried", cluster->arrangements);
    }
    putchar('\n');
    put_tables(cluster);
    if (relaxation) {
        printf("\nMerged, at a volume of %.7g, the area falls:", relaxation->volume);
        for (int i = 0; i < CRM_RELAX_FRAMES; i++) {
            printf("%s%5d  %-13.7g", i % FRAMES_A_LINE ? "" : "\n", i, relaxation->areas[i]);
        }
        putchar('\n');
    }
}
