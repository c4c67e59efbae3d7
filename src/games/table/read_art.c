/* Reads the `art` section: what is painted on the playfield. */
#include "games/table/reader.h"

#define PAINT_KEYS " fill stroke width opacity"

static const struct {
    const char *allowed, *required;
} KEYS[] = {[CRM_ART_DISC] = {"shape at r" PAINT_KEYS, "at r"},
            [CRM_ART_PATH] = {"shape points" PAINT_KEYS, "points"},
            [CRM_ART_TEXT] = {"shape text at size degrees fill opacity", "text at size"},
            [CRM_ART_GLOW] = {"shape at r fill opacity", "at r"},
            [CRM_ART_RAYS] = {"shape at r count degrees fill opacity", "at r count"},
            [CRM_ART_STARS] = {"shape size count fill opacity", "size count"}};

/* One color, or a list of two. */
static void read_gradient(crm_book_reader *reader, const carom_node *node, int32_t ends[2]) {
    const bool listed = carom_node_type(node) == CAROM_NODE_ARRAY;
    if (listed && carom_node_count(node) != 2) {
        crm_book_refuse(reader, node, "must be a color, or a list of two");
    }
    for (int32_t i = 0; i < 2; i++) {
        ends[i] = crm_book_color(reader, listed ? carom_node_at(node, i) : node, ends[i]);
    }
}

static double read_size(crm_book_reader *reader, const carom_node *node, double otherwise) {
    return crm_book_number(reader, node, 0, CAROM_MAX_MAGNITUDE, otherwise);
}

static crm_bend read_bend(crm_book_reader *reader, const carom_node *node) {
    if (carom_node_type(node) != CAROM_NODE_OBJECT) {
        return (crm_bend){.at = crm_book_vec(reader, node)};
    }
    crm_book_object(reader, node, "at r degrees", "at r degrees");
    const carom_node *degrees = carom_node_get(node, "degrees");
    const carom_vec angles = crm_book_vec(reader, degrees);
    if (fabs(angles.x) > 720 || fabs(angles.y) > 720) {
        crm_book_refuse(reader, degrees, "must be from -720 to 720");
    }
    crm_bend bend = {.from = angles.x * CRM_DEGREE, .to = angles.y * CRM_DEGREE};
    bend.at = crm_book_vec(reader, carom_node_get(node, "at"));
    bend.r = read_size(reader, carom_node_get(node, "r"), 0);
    return bend;
}

static void read_ornament(crm_book_reader *reader, const carom_node *node, crm_ornament *made) {
    crm_book_object(reader, node, "shape at r points text size count degrees" PAINT_KEYS, "shape");
    made->shape =
        crm_book_choice(reader, carom_node_get(node, "shape"), "disc path text glow rays stars");
    if (!crm_book_object(reader, node, KEYS[made->shape].allowed, KEYS[made->shape].required)) {
        return;
    }
    made->at = crm_book_vec(reader, carom_node_get(node, "at"));
    made->r = read_size(reader, carom_node_get(node, "r"), 0);
    made->size = read_size(reader, carom_node_get(node, "size"), 0);
    made->width = read_size(reader, carom_node_get(node, "width"), 0.1 * reader->book->ball_r);
    made->angle =
        CRM_DEGREE * crm_book_number(reader, carom_node_get(node, "degrees"), -360, 360, 0);
    made->opacity = crm_book_number(reader, carom_node_get(node, "opacity"), 0, 1, 1);
    made->text = crm_book_text(reader, carom_node_get(node, "text"));
    crm_book_check(reader, carom_node_integer(carom_node_get(node, "count"), 1, CRM_TABLE_MAX_ITEMS,
                                              &made->count, &reader->latest));
    made->stroke = crm_book_color(reader, carom_node_get(node, "stroke"), CAROM_NONE);
    made->fill[0] = made->fill[1] =
        made->stroke == CAROM_NONE ? reader->book->art.accent : CAROM_NONE;
    read_gradient(reader, carom_node_get(node, "fill"), made->fill);

    const carom_node *points = carom_node_get(node, "points");
    made->bend_count = crm_book_length(reader, points, CAROM_NODE_ARRAY, CRM_TABLE_MAX_ITEMS);
    made->bends = crm_book_allocate(reader, made->bend_count, sizeof *made->bends);
    for (int32_t i = 0; i < made->bend_count && made->bends != NULL; i++) {
        made->bends[i] = read_bend(reader, carom_node_at(points, i));
    }
}

void crm_book_art(crm_book_reader *reader, const carom_node *node) {
    crm_art *art = &reader->book->art;
    *art = (crm_art){.background = {0x1a1f45, 0x0f1229}};
    crm_book_object(reader, node, "background accent shapes", "");
    read_gradient(reader, carom_node_get(node, "background"), art->background);
    art->accent = crm_book_color(reader, carom_node_get(node, "accent"), CAROM_COLOR_GOLD);
    const carom_node *list = carom_node_get(node, "shapes");
    art->ornament_count = crm_book_length(reader, list, CAROM_NODE_ARRAY, CRM_TABLE_MAX_ITEMS);
    art->ornaments = crm_book_allocate(reader, art->ornament_count, sizeof *art->ornaments);
    for (int32_t i = 0; i < art->ornament_count && art->ornaments != NULL; i++) {
        read_ornament(reader, carom_node_at(list, i), &art->ornaments[i]);
    }
}
