#include "cli/rows.h"

#include "cli/text.h"

enum {
    BATCH = 1024,
    CIRCLE_CELLS = 10
};

const char *const CRM_SIDE_NAMES[4] = {"xmin", "xmax", "ymin", "ymax"};

typedef struct batch {
    carom_id id[BATCH];
    double at[2 * BATCH], v[2 * BATCH], r[BATCH], mass[BATCH], spin[BATCH];
    int32_t color[BATCH];
} batch;

static void put_circle(FILE *file, const batch *read, int64_t i, int64_t step) {
    const double numbers[] = {read->at[2 * i],    read->at[2 * i + 1], read->r[i],   read->v[2 * i],
                              read->v[2 * i + 1], read->mass[i],       read->spin[i]};
    char row[CIRCLE_CELLS * CRM_NUMBER_BYTES];
    char *end = row;
    if (step != CAROM_NONE) {
        end = crm_format_integer(end, step);
        *end++ = ',';
    }
    end = crm_format_integer(end, read->id[i]);
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++) {
        *end++ = ',';
        end = crm_format_number(end, numbers[k]);
    }
    *end++ = ',';
    *end++ = '#';
    for (int shift = 20; shift >= 0; shift -= 4) {
        *end++ = "0123456789abcdef"[(read->color[i] >> shift) & 15];
    }
    *end++ = '\n';
    fwrite(row, 1, (size_t)(end - row), file);
}

carom_status crm_put_circles(FILE *file, carom_world *world, int64_t step) {
    batch read;
    const carom_columns columns = {sizeof columns,    .id = read.id,      .at = read.at,
                                   .v = read.v,       .r = read.r,        .mass = read.mass,
                                   .spin = read.spin, .color = read.color};
    for (carom_id from = 0;; from = read.id[BATCH - 1] + 1) {
        int64_t count = 0;
        carom_status status = carom_world_read_circles(world, from, &columns, BATCH, &count);
        for (int64_t i = 0; i < count; i++) {
            put_circle(file, &read, i, step);
        }
        if (status || count < BATCH || ferror(file)) {
            return status;
        }
    }
}

static const char *type_name(int32_t type) {
    switch (type) {
    case CAROM_EVENT_HIT:
        return "hit";
    case CAROM_EVENT_MERGE:
        return "merge";
    case CAROM_EVENT_ENTER:
        return "enter";
    case CAROM_EVENT_EXIT:
        return "exit";
    default:
        return "lost";
    }
}

static void put_fixture(FILE *file, const carom_scene *scene, const carom_event *event) {
    const char *name = carom_scene_name(scene, CAROM_NAMED_FIXTURE, event->fixture);
    if (name) {
        crm_put_csv_text(file, name);
    } else if (event->fixture != CAROM_NONE) {
        fprintf(file, "#%lld", (long long)event->fixture);
    } else if (event->side != CAROM_NONE) {
        fputs(CRM_SIDE_NAMES[event->side], file);
    }
}

void crm_put_events(FILE *file, carom_scene *scene) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(carom_scene_world(scene), &count);
    for (int64_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        crm_put_number(file, event->time);
        fprintf(file, ",%s,%lld,", type_name(event->type), (long long)event->circle);
        if (event->other != CAROM_NONE) {
            crm_put_number(file, (double)event->other);
        }
        fputc(',', file);
        put_fixture(file, scene, event);
        const double numbers[] = {event->at.x,  event->at.y,    event->normal.x, event->normal.y,
                                  event->speed, event->impulse, event->r};
        crm_put_cells(file, numbers, sizeof numbers / sizeof *numbers);
        fputc('\n', file);
    }
}
