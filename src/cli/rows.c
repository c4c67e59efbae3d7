#include "cli/rows.h"

#include "cli/text.h"

enum {
    BATCH = 1024,
    CIRCLE_CELLS = 10
};

const char *const CRM_SIDE_NAMES[4] = {"xmin", "xmax", "ymin", "ymax"};

typedef struct batch {
    int64_t count; /* start with 0 */
    carom_id id[BATCH];
    double at[2 * BATCH], v[2 * BATCH], r[BATCH], mass[BATCH], spin[BATCH], gravity_scale[BATCH];
    int32_t color[BATCH], kind[BATCH], material[BATCH];
} batch;

/* The columns that may follow the usual ones. */
typedef struct extras {
    bool kind, material, gravity_scale;
} extras;

/* False when no circle is left, or on failure. */
static bool read_next(carom_world *world, batch *read, carom_status *status) {
    const carom_columns columns = {sizeof columns,       .id = read->id,
                                   .at = read->at,       .v = read->v,
                                   .r = read->r,         .mass = read->mass,
                                   .spin = read->spin,   .gravity_scale = read->gravity_scale,
                                   .color = read->color, .material = read->material,
                                   .kind = read->kind};
    carom_id from = read->count ? read->id[read->count - 1] + 1 : 0;
    *status = carom_world_read_circles(world, from, &columns, BATCH, &read->count);
    return !*status && read->count > 0;
}

static void put_usual_cells(FILE *file, const batch *read, int64_t i, int64_t step) {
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
    fwrite(row, 1, (size_t)(end - row), file);
}

/* Those of a world that was saved without a scene have no names. */
static void put_name(FILE *file, const carom_scene *scene, int32_t what, int64_t number) {
    const char *name = carom_scene_name(scene, what, number);
    fputc(',', file);
    if (name) {
        crm_put_csv_text(file, name);
    } else {
        fprintf(file, "#%lld", (long long)number);
    }
}

static carom_status put_rows(FILE *file, carom_scene *scene, int64_t step, extras with) {
    batch read;
    read.count = 0;
    carom_status status = CAROM_OK;
    while (!ferror(file) && read_next(carom_scene_world(scene), &read, &status)) {
        for (int64_t i = 0; i < read.count; i++) {
            put_usual_cells(file, &read, i, step);
            if (with.kind) {
                put_name(file, scene, CAROM_NAMED_KIND, read.kind[i]);
            }
            if (with.material) {
                put_name(file, scene, CAROM_NAMED_MATERIAL, read.material[i]);
            }
            crm_put_cells(file, &read.gravity_scale[i], with.gravity_scale);
            fputc('\n', file);
        }
    }
    return status;
}

/* A column is needed if some circle would come back changed without it. */
static carom_status find_needed(carom_world *world, extras *needed) {
    carom_kind kind;
    carom_kind_init(&kind, sizeof kind);
    batch read;
    read.count = 0;
    carom_status status = CAROM_OK;
    while (read_next(world, &read, &status)) {
        for (int64_t i = 0; i < read.count; i++) {
            carom_world_get_kind(world, read.kind[i], &kind);
            needed->kind |= read.kind[i] != 0;
            needed->material |=
                read.material[i] != (kind.material == CAROM_NONE ? 0 : kind.material);
            needed->gravity_scale |= read.gravity_scale[i] != kind.gravity_scale;
        }
    }
    return status;
}

carom_status crm_put_circles(FILE *file, carom_scene *scene) {
    extras with = {0};
    carom_status status = find_needed(carom_scene_world(scene), &with);
    fprintf(file, CRM_CIRCLE_HEADER "%s%s%s\n", with.kind ? ",kind" : "",
            with.material ? ",material" : "", with.gravity_scale ? ",gravity_scale" : "");
    return status ? status : put_rows(file, scene, CAROM_NONE, with);
}

carom_status crm_put_trace(FILE *file, carom_scene *scene) {
    return put_rows(file, scene, carom_world_steps(carom_scene_world(scene)), (extras){0});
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
