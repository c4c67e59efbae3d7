#include "cli/xyz.h"

#include "cli/text.h"

#include <string.h>
#include <strings.h>

crm_option crm_format_option(int32_t *format) {
    return (crm_option){"format", "csv|xyz", "Of those two (default: xyz for a name that ends so)",
                        .choice = format, .low = CRM_FORMAT_CSV};
}

bool crm_writes_xyz(int32_t format, const char *path) {
    const char *dot = strrchr(path, '.');
    return format == CRM_FORMAT_XYZ ||
           (format == CRM_FORMAT_BY_NAME && dot &&
            (strcasecmp(dot, ".xyz") == 0 || strcasecmp(dot, ".extxyz") == 0));
}

/* A blank before each. */
static void put_numbers(FILE *file, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char text[CRM_NUMBER_BYTES + 1] = " ";
        fwrite(text, 1, (size_t)(crm_format_number(text + 1, numbers[i]) - text), file);
    }
}

static void put_vector(FILE *file, const char *key, const double *numbers, size_t count) {
    fprintf(file, "%s=\"", key);
    crm_put_number(file, numbers[0]);
    put_numbers(file, numbers + 1, count - 1);
    fputs("\" ", file);
}

static void put_comment(FILE *file, carom_world *world, uint32_t with) {
    /* In the order of the bits of CRM_WITH_*. */
    static const char *const extras[] = {
        ":kind:S:1",   ":material:S:1",           ":gravity_scale:R:1",
        ":angle:R:1",  ":roll_x:R:1:roll_y:R:1",  ":thrust_x:R:1:thrust_y:R:1",
        ":growth:R:1", ":image_x:I:1:image_y:I:1"};
    CAROM_DECLARE(carom_settings, box);
    carom_world_get_settings(world, &box);
    if (box.max.x > box.min.x && box.max.y > box.min.y) {
        put_vector(file, "Lattice",
                   (double[9]){box.max.x - box.min.x, [4] = box.max.y - box.min.y, [8] = 1}, 9);
        put_vector(file, "Origin", (double[]){box.min.x, box.min.y, -0.5}, 3);
    }
    fputs("Properties=species:S:1:pos:R:3:radius:R:1:id:I:1:velo:R:3:masses:R:1:spin:R:1:color:R:3",
          file);
    for (size_t i = 0; i < sizeof extras / sizeof *extras; i++) {
        fputs(with >> i & 1 ? extras[i] : "", file);
    }
    fprintf(file, " pbc=\"%c %c F\" step=%lld time=",
            box.sides[CAROM_SIDE_XMIN] == CAROM_BOUND_WRAP ? 'T' : 'F',
            box.sides[CAROM_SIDE_YMIN] == CAROM_BOUND_WRAP ? 'T' : 'F',
            (long long)carom_world_steps(world));
    crm_put_number(file, carom_world_time(world));
    fputc('\n', file);
}

/* A cell may hold only printable ASCII with no blanks, so other bytes are spelt as in a URL. */
static void put_name(FILE *file, const carom_scene *scene, int32_t what, int32_t number) {
    const char *name = carom_scene_name(scene, what, number);
    fputc(' ', file);
    if (!name) {
        fprintf(file, "%d", (int)number);
        return;
    }
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (*at > ' ' && *at < 0x7f && *at != '%') {
            fputc(*at, file);
        } else {
            fprintf(file, "%%%02X", *at);
        }
    }
}

/* Three decimals tell the 256 levels apart. */
static double share_of(int32_t color, int shift) {
    int thousandths = ((color >> shift & 255) * 1000 + 127) / 255;
    return thousandths / 1000.0;
}

/* The species must be a chemical symbol, and X is that of no element. */
static void put_row(FILE *file, const carom_scene *scene, const crm_row_batch *read, int64_t i,
                    uint32_t with) {
    int32_t color = read->color[i];
    const double usual[] = {read->at[2 * i],
                            read->at[2 * i + 1],
                            0,
                            read->r[i],
                            (double)read->id[i],
                            read->v[2 * i],
                            read->v[2 * i + 1],
                            0,
                            read->mass[i],
                            read->spin[i],
                            share_of(color, 16),
                            share_of(color, 8),
                            share_of(color, 0)};
    const double image[] = {read->image[2 * i], read->image[2 * i + 1]};
    fputc('X', file);
    put_numbers(file, usual, sizeof usual / sizeof *usual);
    put_name(file, scene, CAROM_NAMED_KIND, read->kind[i]);
    if (with & CRM_WITH_MATERIAL) {
        put_name(file, scene, CAROM_NAMED_MATERIAL, read->material[i]);
    }
    put_numbers(file, &read->gravity_scale[i], with & CRM_WITH_GRAVITY_SCALE ? 1 : 0);
    put_numbers(file, &read->angle[i], with & CRM_WITH_ANGLE ? 1 : 0);
    put_numbers(file, &read->roll[2 * i], with & CRM_WITH_ROLL ? 2 : 0);
    put_numbers(file, &read->thrust[2 * i], with & CRM_WITH_THRUST ? 2 : 0);
    put_numbers(file, &read->growth[i], with & CRM_WITH_GROWTH ? 1 : 0);
    put_numbers(file, image, with & CRM_WITH_IMAGE ? 2 : 0);
    fputc('\n', file);
}

carom_status crm_put_xyz_frame(FILE *file, carom_scene *scene, uint32_t with) {
    carom_world *world = carom_scene_world(scene);
    fprintf(file, "%lld\n", (long long)carom_world_circle_count(world));
    put_comment(file, world, with | CRM_WITH_KIND);
    crm_row_batch read;
    read.count = 0;
    carom_status status = CAROM_OK;
    while (!ferror(file) && crm_read_row_batch(world, &read, &status)) {
        for (int64_t i = 0; i < read.count; i++) {
            put_row(file, scene, &read, i, with);
        }
    }
    return status;
}

carom_status crm_put_xyz_circles(FILE *file, carom_scene *scene, uint32_t with) {
    carom_status status = crm_find_needed_columns(carom_scene_world(scene), &with);
    return status ? status : crm_put_xyz_frame(file, scene, with);
}
