#include "draw/easel.h"

#include <stdlib.h>
#include <string.h>

easel easel_open(int32_t width, int32_t height) {
    easel e = {0};
    assert_ok(carom_drawing_create(&e.drawing));
    assert_ok(carom_renderer_create(&e.renderer));
    assert_ok(carom_drawing_begin(e.drawing, width, height, 0));
    return e;
}

void easel_close(easel *e) {
    carom_drawing_destroy(e->drawing);
    carom_renderer_destroy(e->renderer);
    free(e->pixels);
}

static size_t pixel_count(const easel *e) {
    return (size_t)carom_drawing_width(e->drawing) * (size_t)carom_drawing_height(e->drawing);
}

void easel_render(easel *e) {
    free(e->pixels);
    e->pixels = calloc(pixel_count(e), sizeof *e->pixels);
    assert_ok(carom_renderer_render(e->renderer, e->drawing, e->pixels,
                                    4 * carom_drawing_width(e->drawing)));
}

uint32_t pixel_at(const easel *e, int32_t x, int32_t y) {
    uint32_t pixel = e->pixels[y * carom_drawing_width(e->drawing) + x];
    assert_int_equal(pixel >> 24, 255);
    return pixel & 0xffffff;
}

double green_area(const easel *e) {
    double area = 0;
    for (size_t i = 0; i < pixel_count(e); i++) {
        area += (e->pixels[i] >> 8 & 255) / 255.0;
    }
    return area;
}

int greatest_difference(const easel *a, const easel *b) {
    const uint8_t *left = (const uint8_t *)a->pixels, *right = (const uint8_t *)b->pixels;
    int greatest = 0;
    for (size_t i = 0; i < 4 * pixel_count(a); i++) {
        int difference = abs(left[i] - right[i]);
        greatest = difference > greatest ? difference : greatest;
    }
    return greatest;
}

int32_t count_commands(const carom_drawing *drawing, int32_t op) {
    int32_t count = 0;
    for (int32_t i = 0; i < carom_drawing_command_count(drawing); i++) {
        count += carom_drawing_commands(drawing)[i].op == op;
    }
    return count;
}

int32_t count_rounds(const carom_drawing *drawing, int32_t look, carom_round *last) {
    int32_t count = 0;
    for (int32_t i = 0; i < carom_drawing_command_count(drawing); i++) {
        carom_command command = carom_drawing_commands(drawing)[i];
        if (command.op == CAROM_OP_ROUNDS && command.style == (uint32_t)look) {
            count += (int32_t)command.count;
            *last = carom_drawing_rounds(drawing)[command.first + command.count - 1];
        }
    }
    return count;
}

bool shows_text(const carom_drawing *drawing, const char *text) {
    for (int32_t i = 0; i < carom_drawing_command_count(drawing); i++) {
        carom_command command = carom_drawing_commands(drawing)[i];
        if (command.op == CAROM_OP_TEXT &&
            strcmp(carom_drawing_text(drawing) + command.first, text) == 0) {
            return true;
        }
    }
    return false;
}

carom_status write_to_sink(void *context, const void *bytes, size_t count) {
    sink *out = context;
    if (out->size + count > out->room) {
        return CAROM_ERROR_IO;
    }
    out->bytes = out->bytes ? out->bytes : calloc(out->room + 1, 1);
    memcpy(out->bytes + out->size, bytes, count);
    out->size += count;
    return CAROM_OK;
}

crm_app *app_open(const char *name) {
    crm_app *app = NULL;
    char message[CRM_MESSAGE_SIZE];
    crm_app_setup setup = {.game = {.name = name, .seed = 1}, .can_quit = true};
    assert_ok(crm_app_create(&app, &setup, message));
    return app;
}

void app_tap(crm_app *app, const char *key) {
    assert_true(crm_app_key(app, key, true));
    assert_true(crm_app_key(app, key, false));
}

void app_run(crm_app *app, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(crm_app_tick(app));
    }
}

static void spy(void *seen, const crm_game_setup *setup, const crm_input *input) {
    (void)setup;
    *(crm_input *)seen = input ? *input : (crm_input){0};
}

void app_spy(crm_app *app, crm_input *seen) {
    crm_app_watch(app, spy, seen);
}
