/* A script as bytes: a tag, a version, then little-endian 64-bit words and counted texts. The
 * snapshot round it has the checksum. One walk over the fields serves to write and to read. */
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

static const char TAG[8] = "caromscn";

enum {
    VERSION = 3, /* 2 added the final counts, and 3 a scatter's angle, roll, thrust and growth */
    WORD = 8
};

typedef struct stream {
    crm_buffer *out; /* NULL when reading */
    const uint8_t *next;
    size_t left;
    carom_status status; /* once it is set, all reads give zeros */
} stream;

static void demand(stream *s, bool holds, carom_status otherwise) {
    if (!holds && !s->status) {
        s->status = otherwise;
    }
}

static const uint8_t *take(stream *s, size_t size) {
    demand(s, size <= s->left, CAROM_ERROR_FORMAT);
    if (s->status) {
        return NULL;
    }
    s->next += size;
    s->left -= size;
    return s->next - size;
}

/* Each of these writes `value` and gives it back, or ignores it and gives what it reads. */

static uint64_t word(stream *s, uint64_t value) {
    if (s->out) {
        uint8_t bytes[WORD];
        for (int i = 0; i < WORD; i++) {
            bytes[i] = (uint8_t)(value >> (8 * i));
        }
        crm_buffer_add(s->out, bytes, WORD);
        return value;
    }
    const uint8_t *bytes = take(s, WORD);
    value = 0;
    for (int i = 0; bytes && i < WORD; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static int64_t whole(stream *s, int64_t value, int64_t low, int64_t high) {
    value = (int64_t)word(s, (uint64_t)value);
    demand(s, value >= low && value <= high, CAROM_ERROR_FORMAT);
    return s->status ? low : value;
}

static int32_t small(stream *s, int32_t value, int32_t low, int32_t high) {
    return (int32_t)whole(s, value, low, high);
}

static double any_real(stream *s, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = word(s, bits);
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static double real(stream *s, double value, double low) {
    value = any_real(s, value);
    demand(s, value >= low && value <= CAROM_MAX_MAGNITUDE, CAROM_ERROR_FORMAT);
    return value;
}

static vec point(stream *s, vec value, vec low) {
    value.x = real(s, value.x, low.x);
    value.y = real(s, value.y, low.y);
    return value;
}

static const vec ANYWHERE = {-CAROM_MAX_MAGNITUDE, -CAROM_MAX_MAGNITUDE};

/* With its NUL, so that it can be used where it lies. NULL has the length 0. */
static const char *text(stream *s, const char *value, int64_t longest) {
    size_t size = (size_t)whole(s, value ? (int64_t)strlen(value) + 1 : 0, 0, longest + 1);
    if (s->out) {
        crm_buffer_add(s->out, value, size);
        return value;
    }
    const char *read = size ? (const char *)take(s, size) : NULL;
    demand(s, !read || !read[size - 1], CAROM_ERROR_FORMAT);
    return s->status ? NULL : read;
}

static void walk_info(stream *s, carom_scene_info *info) {
    info->steps = whole(s, info->steps, 0, CRM_MAX_WHOLE);
    info->report_every = whole(s, info->report_every, 0, CRM_MAX_WHOLE);
    info->seed = whole(s, info->seed, 0, CRM_MAX_WHOLE);
    info->y_down = small(s, info->y_down, 0, 1);
    info->has_view = small(s, info->has_view, 0, 1);
    info->view_min = point(s, info->view_min, ANYWHERE);
    info->view_max = point(s, info->view_max, info->view_min);
}

static bool needs_third_version(const crm_script *script) {
    bool needs = false;
    for (size_t i = 0; i < crm_scatter_count(script); i++) {
        const carom_circle *model = &((const crm_scatter *)script->scatters.data)[i].model;
        needs |= model->angle != 0 || !vec_is_zero(model->roll) || !isnan(model->thrust.x) ||
                 !isnan(model->growth);
    }
    return needs;
}

static void walk_scatter(stream *s, crm_scatter *scatter, uint64_t version) {
    carom_circle *model = &scatter->model;
    model->kind = small(s, model->kind, 0, CAROM_MAX_KINDS - 1);
    model->material = small(s, model->material, CAROM_NONE, CAROM_MAX_MATERIALS - 1);
    model->v = point(s, model->v, ANYWHERE);
    model->mass = any_real(s, model->mass);
    model->spin = any_real(s, model->spin);
    model->gravity_scale = any_real(s, model->gravity_scale);
    if (version >= 3) {
        model->angle = any_real(s, model->angle);
        model->roll = point(s, model->roll, ANYWHERE);
        model->thrust.x = any_real(s, model->thrust.x);
        model->thrust.y = any_real(s, model->thrust.y);
        model->growth = any_real(s, model->growth);
    }
    scatter->r_low = real(s, scatter->r_low, CAROM_MIN_MAGNITUDE);
    scatter->r_high = real(s, scatter->r_high, scatter->r_low);
    scatter->v_spread = real(s, scatter->v_spread, 0);
    scatter->region.min = point(s, scatter->region.min, ANYWHERE);
    scatter->region.max = point(s, scatter->region.max, scatter->region.min);
    scatter->color_count = small(s, scatter->color_count, 1, CRM_MAX_SCATTER_COLORS);
    for (int32_t i = 0; i < scatter->color_count; i++) {
        scatter->colors[i] = small(s, scatter->colors[i], CAROM_NONE, 0xffffff);
    }
    scatter->avoids_circles = small(s, scatter->avoids_circles, 0, 1);
    scatter->avoids_own = small(s, scatter->avoids_own, 0, 1);
    scatter->start = real(s, scatter->start, 0);
    scatter->every = real(s, scatter->every, 0);
    scatter->count = whole(s, scatter->count, 0, CAROM_MAX_CIRCLES);
    scatter->released = whole(s, scatter->released, 0, scatter->count);
    scatter->traits = word(s, scatter->traits);
    scatter->places = word(s, scatter->places);
}

static void walk_press(stream *s, carom_press *press, double earliest) {
    press->time = real(s, press->time, earliest);
    press->value = any_real(s, press->value);
    press->control = small(s, press->control, 0, CAROM_MAX_CONTROLS - 1);
    demand(s, !crm_press_problem(press), CAROM_ERROR_FORMAT);
}

static void walk_final_count(stream *s, crm_final_count *count) {
    count->hits = whole(s, count->hits, 0, CRM_MAX_WHOLE);
    count->enters = whole(s, count->enters, 0, CRM_MAX_WHOLE);
    count->exits = whole(s, count->exits, 0, CRM_MAX_WHOLE);
}

static void write_node(stream *s, const carom_node *node) {
    word(s, (uint64_t)node->type);
    text(s, node->key, CAROM_MAX_SCENE_BYTES);
    if (node->type == CAROM_NODE_STRING) {
        text(s, node->string, CAROM_MAX_SCENE_BYTES);
    } else if (node->type < CAROM_NODE_STRING) {
        any_real(s, node->number);
    } else {
        word(s, node->count);
    }
    for (uint32_t i = 0; i < node->count; i++) {
        write_node(s, node->children[i]);
    }
}

static carom_node *read_node(stream *s, carom_node *parent, int depth) {
    int32_t type = small(s, 0, CAROM_NODE_NULL, CAROM_NODE_OBJECT);
    const char *key = text(s, NULL, CAROM_MAX_SCENE_BYTES);
    const char *string = type == CAROM_NODE_STRING ? text(s, NULL, CAROM_MAX_SCENE_BYTES) : "";
    double number = type < CAROM_NODE_STRING ? any_real(s, 0) : 0;
    int64_t count = type > CAROM_NODE_STRING ? whole(s, 0, 0, CAROM_MAX_SCENE_BYTES) : 0;
    bool in_object = carom_node_type(parent) == CAROM_NODE_OBJECT;
    demand(s, string && isfinite(number) && in_object == (key != NULL), CAROM_ERROR_FORMAT);
    demand(s, depth <= CAROM_MAX_NESTING, CAROM_ERROR_FORMAT);
    if (s->status) {
        return NULL;
    }
    carom_node *node = type == CAROM_NODE_STRING ? crm_node_add_string(parent, key, string)
                                                 : crm_node_add(parent, key, type, number);
    demand(s, node, CAROM_ERROR_MEMORY);
    for (int64_t i = 0; !s->status && i < count; i++) {
        read_node(s, node, depth + 1);
    }
    return node;
}

void crm_script_pack(const crm_script *script, crm_buffer *bytes) {
    stream s = {.out = bytes};
    crm_buffer_add(bytes, TAG, sizeof TAG);
    /* The oldest version that can hold it, so that the most releases can read it. */
    int64_t final_counts = crm_final_count_count(script);
    uint64_t version = word(&s, needs_third_version(script) ? 3 : 1 + (final_counts > 0));
    carom_scene_info info = script->info;
    walk_info(&s, &info);
    write_node(&s, script->kept);
    for (int sort = 0; sort < CRM_NAMED_SORTS; sort++) {
        const crm_names *names = &script->names[sort];
        word(&s, (uint64_t)crm_names_count(names));
        for (int64_t i = 0; i < crm_names_count(names); i++) {
            text(&s, crm_names_text(names, i), CAROM_MAX_NAME_BYTES);
        }
    }
    word(&s, crm_scatter_count(script));
    for (size_t i = 0; i < crm_scatter_count(script); i++) {
        crm_scatter scatter = ((const crm_scatter *)script->scatters.data)[i];
        walk_scatter(&s, &scatter, version);
    }
    word(&s, crm_press_count(script) - script->next_press);
    for (size_t i = script->next_press; i < crm_press_count(script); i++) {
        carom_press press = ((const carom_press *)script->presses.data)[i];
        walk_press(&s, &press, 0);
    }
    if (version >= 2) {
        word(&s, (uint64_t)final_counts);
    }
    for (int64_t i = 0; i < final_counts; i++) {
        crm_final_count count = ((const crm_final_count *)script->final_counts.data)[i];
        walk_final_count(&s, &count);
    }
}

static void read_names(stream *s, crm_names *names, int64_t most) {
    for (int64_t left = whole(s, 0, 0, most); !s->status && left > 0; left--) {
        demand(s, crm_names_add(names, text(s, NULL, CAROM_MAX_NAME_BYTES)), CAROM_ERROR_MEMORY);
    }
    demand(s, crm_names_sort(names), CAROM_ERROR_MEMORY);
}

static void read_script(stream *s, crm_script *script, uint64_t version) {
    static const int64_t most_names[CRM_NAMED_SORTS] = {CRM_MAX_WHOLE, CAROM_MAX_MATERIALS,
                                                        CAROM_MAX_KINDS, CAROM_MAX_CONTROLS};
    walk_info(s, &script->info);
    script->kept = read_node(s, NULL, 0);
    for (int sort = 0; sort < CRM_NAMED_SORTS; sort++) {
        read_names(s, &script->names[sort], most_names[sort]);
    }
    for (int64_t left = whole(s, 0, 0, CRM_MAX_SCATTERS); !s->status && left > 0; left--) {
        crm_scatter scatter = {0};
        carom_circle_init(&scatter.model, sizeof scatter.model);
        walk_scatter(s, &scatter, version);
        demand(s, crm_scatter_is_timed(&scatter), CAROM_ERROR_FORMAT);
        demand(s, crm_buffer_add(&script->scatters, &scatter, sizeof scatter), CAROM_ERROR_MEMORY);
    }
    carom_press press = {0};
    for (int64_t left = whole(s, 0, 0, CAROM_MAX_PRESSES); !s->status && left > 0; left--) {
        walk_press(s, &press, press.time);
        demand(s, crm_buffer_add(&script->presses, &press, sizeof press), CAROM_ERROR_MEMORY);
    }
    int64_t fixtures = crm_names_count(&script->names[CAROM_NAMED_FIXTURE]);
    for (int64_t left = version < 2 ? 0 : whole(s, 0, 0, fixtures); !s->status && left > 0;
         left--) {
        crm_final_count count = {0};
        walk_final_count(s, &count);
        demand(s, crm_buffer_add(&script->final_counts, &count, sizeof count), CAROM_ERROR_MEMORY);
    }
    demand(s, s->left == 0, CAROM_ERROR_FORMAT);
}

carom_status crm_script_unpack(crm_script *script, const void *bytes, size_t size,
                               carom_message *message) {
    if (size < sizeof TAG || memcmp(bytes, TAG, sizeof TAG) != 0) {
        return crm_script_init(script) ? CAROM_OK : crm_out_of_memory(message);
    }
    stream s = {NULL, (const uint8_t *)bytes + sizeof TAG, size - sizeof TAG, CAROM_OK};
    uint64_t version = word(&s, 0);
    if (version > VERSION) {
        return crm_report(message, CAROM_ERROR_FORMAT,
                          "the snapshot's scene is from a later release of Carom");
    }
    read_script(&s, script, version);
    if (s.status == CAROM_ERROR_MEMORY) {
        return crm_out_of_memory(message);
    }
    return s.status ? crm_report(message, s.status, "the snapshot's scene is damaged") : CAROM_OK;
}

bool crm_script_init(crm_script *script) {
    *script = (crm_script){.info.steps = CRM_DEFAULT_STEPS,
                           .kept = crm_node_add(NULL, NULL, CAROM_NODE_OBJECT, 0)};
    return script->kept != NULL;
}

void crm_script_free(crm_script *script) {
    crm_node_free(script->kept);
    for (int sort = 0; sort < CRM_NAMED_SORTS; sort++) {
        crm_names_free(&script->names[sort]);
    }
    free(script->scatters.data);
    free(script->presses.data);
    free(script->final_counts.data);
}
