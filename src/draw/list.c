/* A drawing's life, its space and its layers. */
#include "draw/list.h"
#include <stdlib.h>
#include <string.h>

static const crm_space pixel_space = {.axis = {1, 0}, .scale = 1, .y_sign = 1, .opacity = 1};

bool crm_draw_reserve(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity) {
        return true;
    }
    if (wanted > INT32_MAX || wanted > SIZE_MAX / 2 / item_size) {
        return false;
    }
    size_t room = wanted > *capacity * 2 ? wanted : *capacity * 2;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = realloc(block, room * item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = room;
    return true;
}

void crm_draw_fail(carom_drawing *drawing, carom_status status) {
    if (!drawing->status) {
        drawing->status = status;
    }
}

bool crm_draw_push(carom_drawing *drawing, crm_commands *list, carom_command command) {
    if (!crm_draw_reserve(&list->items, &list->capacity, list->count + 1, sizeof command)) {
        crm_draw_fail(drawing, CAROM_ERROR_MEMORY);
        return false;
    }
    list->items[list->count++] = command;
    return true;
}

carom_status carom_drawing_create(carom_drawing **drawing) {
    if (!drawing) {
        return CAROM_ERROR_ARGUMENT;
    }
    *drawing = calloc(1, sizeof **drawing);
    return *drawing ? carom_drawing_begin(*drawing, 1, 1, 0) : CAROM_ERROR_MEMORY;
}

void carom_drawing_destroy(carom_drawing *drawing) {
    if (drawing) {
        free(drawing->commands.items);
        free(drawing->path.items);
        free(drawing->gradient.items);
        free(drawing->rounds);
        free(drawing->text);
        free(drawing);
    }
}

carom_status carom_drawing_begin(carom_drawing *drawing, int32_t width, int32_t height,
                                 carom_color background) {
    if (!drawing || width < 1 || height < 1) {
        return CAROM_ERROR_ARGUMENT;
    }
    if (width > CAROM_MAX_PICTURE_SIDE || height > CAROM_MAX_PICTURE_SIDE) {
        return CAROM_ERROR_LIMIT;
    }
    drawing->width = width;
    drawing->height = height;
    drawing->background = background & ~CAROM_CLEAR;
    drawing->status = CAROM_OK;
    drawing->commands.count = drawing->path.count = drawing->gradient.count = 0;
    drawing->round_count = drawing->text_count = drawing->sealed = 0;
    drawing->path_spoiled = drawing->in_layer = false;
    drawing->space = pixel_space;
    drawing->space.sight = (crm_box){{0, 0}, {width, height}};
    drawing->save_count = drawing->layer_saves = 0;
    return CAROM_OK;
}

carom_status carom_drawing_status(const carom_drawing *drawing) {
    return drawing ? drawing->status : CAROM_ERROR_ARGUMENT;
}

void carom_draw_save(carom_drawing *drawing) {
    if (drawing->save_count == CRM_MAX_SAVES) {
        crm_draw_fail(drawing, CAROM_ERROR_LIMIT);
        return;
    }
    drawing->saved[drawing->save_count++] = drawing->space;
}

void carom_draw_restore(carom_drawing *drawing) {
    if (drawing->save_count == drawing->layer_saves) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
        return;
    }
    int32_t clips = drawing->space.clips;
    drawing->space = drawing->saved[--drawing->save_count];
    for (; clips > drawing->space.clips; clips--) {
        crm_draw_push(drawing, &drawing->commands, (carom_command){.op = CAROM_OP_UNCLIP});
    }
}

void carom_draw_translate(carom_drawing *drawing, double x, double y) {
    drawing->space.origin = crm_to_pixels(&drawing->space, x, y);
}

void carom_draw_scale(carom_drawing *drawing, double factor) {
    if (!(factor >= 0)) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
        return;
    }
    drawing->space.scale *= factor;
    drawing->space.axis = vec_scale(drawing->space.axis, factor);
}

void carom_draw_rotate(carom_drawing *drawing, double angle) {
    crm_space *space = &drawing->space;
    space->angle += angle * space->y_sign;
    space->axis = vec_scale((vec){cos(space->angle), sin(space->angle)}, space->scale);
}

void carom_draw_flip(carom_drawing *drawing) {
    drawing->space.y_sign = -drawing->space.y_sign;
}

void carom_draw_opacity(carom_drawing *drawing, double opacity) {
    drawing->space.opacity *= clamp(opacity, 0, 1);
}

double carom_draw_pixel(const carom_drawing *drawing) {
    return 1 / drawing->space.scale;
}

static vec to_local(const crm_space *space, double x, double y) {
    vec offset = vec_scale(vec_sub((vec){x, y}, space->origin), 1 / space->scale);
    vec local = vec_unturn(offset, vec_scale(space->axis, 1 / space->scale));
    return (vec){local.x, local.y * space->y_sign};
}

void carom_draw_visible(const carom_drawing *drawing, carom_vec *min, carom_vec *max) {
    crm_box box = box_around(to_local(&drawing->space, 0, 0), 0);
    for (int corner = 1; corner < 4; corner++) {
        vec at = to_local(&drawing->space, (corner & 1) * drawing->width,
                          (corner >> 1) * drawing->height);
        box = box_join(box, box_around(at, 0));
    }
    *min = box.min;
    *max = box.max;
}

void carom_draw_begin_layer(carom_drawing *drawing) {
    if (drawing->in_layer) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
        return;
    }
    drawing->layer = drawing->commands.count;
    if (crm_draw_push(drawing, &drawing->commands, (carom_command){.op = CAROM_OP_LAYER})) {
        carom_draw_save(drawing);
        drawing->layer_saves = drawing->save_count;
        drawing->in_layer = true;
    }
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t at = 0; at < count; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at,
               count - at < sizeof word ? count - at : sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

/* Of what a command shows, wherever its rounds or its text happen to be stored. */
static uint64_t hash_command(const carom_drawing *drawing, uint64_t hash, carom_command command) {
    if (command.op == CAROM_OP_ROUNDS) {
        hash =
            hash_bytes(hash, drawing->rounds + command.first, command.count * sizeof(carom_round));
    } else if (command.op == CAROM_OP_TEXT) {
        hash = hash_bytes(hash, drawing->text + command.first, command.count);
    }
    command.first = 0;
    return hash_bytes(hash, &command, sizeof command);
}

void carom_draw_end_layer(carom_drawing *drawing) {
    if (!drawing->in_layer || drawing->save_count != drawing->layer_saves) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
        return;
    }
    drawing->in_layer = false;
    drawing->layer_saves = 0;
    carom_draw_restore(drawing);

    uint64_t hash = (uint64_t)drawing->width << 32 | (uint32_t)drawing->height;
    for (size_t i = drawing->layer + 1; i < drawing->commands.count; i++) {
        hash = hash_command(drawing, hash, drawing->commands.items[i]);
    }
    carom_command *layer = &drawing->commands.items[drawing->layer];
    layer->count = (uint32_t)(drawing->commands.count - drawing->layer - 1);
    layer->style = (uint32_t)(hash >> 32);
    layer->first = (uint32_t)hash;
    drawing->sealed = drawing->commands.count;
}

int32_t carom_drawing_width(const carom_drawing *drawing) {
    return drawing->width;
}

int32_t carom_drawing_height(const carom_drawing *drawing) {
    return drawing->height;
}

carom_color carom_drawing_background(const carom_drawing *drawing) {
    return drawing->background;
}

int32_t carom_drawing_command_count(const carom_drawing *drawing) {
    return (int32_t)drawing->commands.count;
}

const carom_command *carom_drawing_commands(const carom_drawing *drawing) {
    return drawing->commands.items;
}

const carom_round *carom_drawing_rounds(const carom_drawing *drawing) {
    return drawing->rounds;
}

const char *carom_drawing_text(const carom_drawing *drawing) {
    return drawing->text;
}
