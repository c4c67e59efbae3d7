#include "cli/rows.h"

#include "cli/failure.h"
#include "cli/text.h"

#include <math.h>
#include <string.h>

enum {
    CIRCLE_CELLS = 10
};

const char *const CRM_SIDE_NAMES[4] = {"xmin", "xmax", "ymin", "ymax"};

/* In the order of the bits of CRM_WITH_*. */
static const struct {
    const char *name, *header;
} EXTRAS[] = {
    {"kind", ",kind"},     {"material", ",material"},    {"gravity_scale", ",gravity_scale"},
    {"angle", ",angle"},   {"roll", ",roll_x,roll_y"},   {"thrust", ",thrust_x,thrust_y"},
    {"growth", ",growth"}, {"image", ",image_x,image_y"}};

enum {
    EXTRA_COUNT = sizeof EXTRAS / sizeof *EXTRAS
};

static uint32_t extra_named(const char *name, size_t length) {
    for (int i = 0; i < EXTRA_COUNT; i++) {
        if (strlen(EXTRAS[i].name) == length && strncmp(EXTRAS[i].name, name, length) == 0) {
            return 1U << i;
        }
    }
    return 0;
}

int crm_parse_with(const crm_words *lists, uint32_t *with) {
    for (int32_t i = 0; i < lists->count; i++) {
        const char *name = lists->items[i];
        do {
            name += strspn(name, ", ");
            size_t length = strcspn(name, ", ");
            uint32_t extra = extra_named(name, length);
            if (!extra) {
                return crm_refuse("--with has no column \"%.*s\"; it takes kind, material, "
                                  "gravity_scale, angle, roll, thrust, growth and image",
                                  (int)length, name);
            }
            *with |= extra;
            name += length;
        } while (name[strspn(name, ", ")]);
    }
    return 0;
}

void crm_put_circle_header(FILE *file, uint32_t with) {
    fputs("id,x,y,r,vx,vy,mass,spin,color", file);
    for (int i = 0; i < EXTRA_COUNT; i++) {
        fputs(with >> i & 1 ? EXTRAS[i].header : "", file);
    }
    fputc('\n', file);
}

bool crm_read_row_batch(carom_world *world, crm_row_batch *read, carom_status *status) {
    const carom_columns columns = {sizeof columns,         .id = read->id,
                                   .at = read->at,         .v = read->v,
                                   .r = read->r,           .mass = read->mass,
                                   .spin = read->spin,     .gravity_scale = read->gravity_scale,
                                   .color = read->color,   .material = read->material,
                                   .kind = read->kind,     .angle = read->angle,
                                   .roll = read->roll,     .thrust = read->thrust,
                                   .growth = read->growth, .image = read->image};
    carom_id from = read->count ? read->id[read->count - 1] + 1 : 0;
    *status = carom_world_read_circles(world, from, &columns, CRM_ROW_BATCH, &read->count);
    return !*status && read->count > 0;
}

static void put_usual_cells(FILE *file, const crm_row_batch *read, int64_t i, int64_t step) {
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

static void put_extra_cells(FILE *file, const carom_scene *scene, const crm_row_batch *read,
                            int64_t i, uint32_t with) {
    if (with & CRM_WITH_KIND) {
        put_name(file, scene, CAROM_NAMED_KIND, read->kind[i]);
    }
    if (with & CRM_WITH_MATERIAL) {
        put_name(file, scene, CAROM_NAMED_MATERIAL, read->material[i]);
    }
    crm_put_cells(file, &read->gravity_scale[i], with & CRM_WITH_GRAVITY_SCALE ? 1 : 0);
    crm_put_cells(file, &read->angle[i], with & CRM_WITH_ANGLE ? 1 : 0);
    crm_put_cells(file, &read->roll[2 * i], with & CRM_WITH_ROLL ? 2 : 0);
    crm_put_cells(file, &read->thrust[2 * i], with & CRM_WITH_THRUST ? 2 : 0);
    crm_put_cells(file, &read->growth[i], with & CRM_WITH_GROWTH ? 1 : 0);
    if (with & CRM_WITH_IMAGE) {
        fprintf(file, ",%d,%d", (int)read->image[2 * i], (int)read->image[2 * i + 1]);
    }
}

static carom_status put_rows(FILE *file, carom_scene *scene, int64_t step, uint32_t with) {
    crm_row_batch read;
    read.count = 0;
    carom_status status = CAROM_OK;
    while (!ferror(file) && crm_read_row_batch(carom_scene_world(scene), &read, &status)) {
        for (int64_t i = 0; i < read.count; i++) {
            put_usual_cells(file, &read, i, step);
            put_extra_cells(file, scene, &read, i, with);
            fputc('\n', file);
        }
    }
    return status;
}

static bool differs(double own, double preset) {
    return own != (isnan(preset) ? 0 : preset);
}

static uint32_t needed_by(const crm_row_batch *read, int64_t i, const carom_kind *kind) {
    bool material = read->material[i] != (kind->material == CAROM_NONE ? 0 : kind->material);
    bool thrust = differs(read->thrust[2 * i], kind->thrust.x) ||
                  differs(read->thrust[2 * i + 1], kind->thrust.y);
    return (read->kind[i] != 0 ? CRM_WITH_KIND : 0) | (material ? CRM_WITH_MATERIAL : 0) |
           (read->gravity_scale[i] != kind->gravity_scale ? CRM_WITH_GRAVITY_SCALE : 0) |
           (read->roll[2 * i] != 0 || read->roll[2 * i + 1] != 0 ? CRM_WITH_ROLL : 0) |
           (thrust ? CRM_WITH_THRUST : 0) |
           (differs(read->growth[i], kind->growth) ? CRM_WITH_GROWTH : 0);
}

carom_status crm_find_needed_columns(carom_world *world, uint32_t *needed) {
    CAROM_DECLARE(carom_kind, kind);
    crm_row_batch read;
    read.count = 0;
    carom_status status = CAROM_OK;
    while (crm_read_row_batch(world, &read, &status)) {
        for (int64_t i = 0; i < read.count; i++) {
            carom_world_get_kind(world, read.kind[i], &kind);
            *needed |= needed_by(&read, i, &kind);
        }
    }
    return status;
}

carom_status crm_put_circles(FILE *file, carom_scene *scene, uint32_t with) {
    carom_status status = crm_find_needed_columns(carom_scene_world(scene), &with);
    crm_put_circle_header(file, with);
    return status ? status : put_rows(file, scene, CAROM_NONE, with);
}

carom_status crm_put_trace(FILE *file, carom_scene *scene, uint32_t with) {
    return put_rows(file, scene, carom_world_steps(carom_scene_world(scene)), with);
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
    case CAROM_EVENT_CONTACT:
        return "contact";
    case CAROM_EVENT_RELEASE:
        return "release";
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
    const carom_vec *velocities = carom_world_event_velocities(carom_scene_world(scene), NULL);
    for (int64_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        crm_put_number(file, event->time);
        fprintf(file, ",%s,%lld,", type_name(event->type), (long long)event->circle);
        if (event->other != CAROM_NONE) {
            crm_put_number(file, (double)event->other);
        }
        fputc(',', file);
        put_fixture(file, scene, event);
        const double numbers[] = {event->at.x,     event->at.y,     event->normal.x,
                                  event->normal.y, event->speed,    event->impulse,
                                  event->r,        velocities[i].x, velocities[i].y};
        crm_put_cells(file, numbers, sizeof numbers / sizeof *numbers);
        fputc('\n', file);
    }
}
