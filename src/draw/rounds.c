#include "draw/rounds.h"
#include "draw/shading.h"

bool crm_rounds_open(carom_drawing *drawing, int32_t look, size_t most) {
    if (look < 0 || look >= CRM_LOOKS) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
        return false;
    }
    if (!crm_draw_reserve(&drawing->rounds, &drawing->round_capacity, drawing->round_count + most,
                          sizeof(carom_round))) {
        crm_draw_fail(drawing, CAROM_ERROR_MEMORY);
        return false;
    }
    crm_commands *list = &drawing->commands;
    if (list->count > drawing->sealed && list->items[list->count - 1].op == CAROM_OP_ROUNDS &&
        list->items[list->count - 1].style == (uint32_t)look) {
        return true;
    }
    carom_command command = {
        .op = CAROM_OP_ROUNDS, .style = (uint32_t)look, .first = (uint32_t)drawing->round_count};
    return crm_draw_push(drawing, list, command);
}

void crm_rounds_close(carom_drawing *drawing) {
    carom_command *last = &drawing->commands.items[drawing->commands.count - 1];
    last->count = (uint32_t)drawing->round_count - last->first;
    if (!last->count) {
        drawing->commands.count--;
    }
}

void carom_draw_round(carom_drawing *drawing, int32_t look, double x, double y, double r,
                      carom_color color) {
    if (crm_opacity(color) > 0 && crm_rounds_open(drawing, look, 1)) {
        crm_rounds_add(drawing, (vec){x, y}, r, color);
        crm_rounds_close(drawing);
    }
}

void carom_draw_crowd(carom_drawing *drawing, int32_t look, const double *at, const double *r,
                      const int32_t *color, int64_t count) {
    if (count < 0 || count > INT32_MAX || (count && !(at && r && color))) {
        crm_draw_fail(drawing, CAROM_ERROR_ARGUMENT);
    } else if (crm_rounds_open(drawing, look, (size_t)count)) {
        for (int64_t i = 0; i < count; i++) {
            crm_rounds_add(drawing, (vec){at[2 * i], at[2 * i + 1]}, r[i], (carom_color)color[i]);
        }
        crm_rounds_close(drawing);
    }
}
