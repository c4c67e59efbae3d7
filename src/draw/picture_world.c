#include "draw/circle_list.h"
#include "draw/fixtures.h"
#include "draw/page.h"
#include <carom/circles.h>
#include <stdio.h>

enum {
    MOST_TALLIES = 64
};

typedef struct subject {
    carom_world *world;
    const carom_view *view;
} subject;

/* Each sensor that counts or takes circles shows how many circles have entered it, if there is
 * room. */
static void draw_tallies(carom_drawing *drawing, carom_world *world) {
    double type = 0.85 * crm_margins_for(greater(drawing->width, drawing->height)).type *
                  carom_draw_pixel(drawing);
    int tallies = 0;
    for (carom_id id = carom_world_next_fixture(world, 0);
         id != CAROM_NONE && tallies < MOST_TALLIES; id = carom_world_next_fixture(world, id + 1)) {
        carom_fixture fixture;
        carom_fixture_state state;
        if (!crm_fixture_read(world, id, &fixture, &state) || !fixture.sensor || !state.enters ||
            fixture.zone || fixture.then > CAROM_THEN_REMOVE) {
            continue;
        }
        char text[24];
        snprintf(text, sizeof text, "%lld", (long long)state.enters);
        crm_box box = crm_fixture_box(&fixture, &state);
        vec size = vec_sub(box.max, box.min), at = vec_step(box.min, size, 0.5);
        double below = size.y < 1.5 * type ? -0.6 * type : 0.36 * type;
        if (carom_text_width(text, type, CAROM_TEXT_BOLD) < 1.2 * greater(size.x, size.y)) {
            carom_draw_text(drawing, text, at.x, at.y + below * drawing->space.y_sign, type,
                            CAROM_TEXT_CENTER | CAROM_TEXT_BOLD, CAROM_COLOR_MINT);
            tallies++;
        }
    }
}

static carom_status draw(carom_drawing *drawing, const void *data, bool magnified) {
    const subject *shown = data;
    carom_draw_bounds(drawing, shown->world);
    carom_draw_fixtures(drawing, shown->world, 1);
    if (!magnified) {
        draw_tallies(drawing, shown->world);
    }
    return carom_draw_circles(drawing, shown->world, shown->view->look, shown->view->history, 1);
}

static void stats(void *context, const crm_circle_list *batch) {
    crm_circle_stats_add(context, batch->at, batch->r, batch->count);
}

carom_status carom_picture_world(carom_drawing *drawing, carom_world *world,
                                 const carom_view *view) {
    carom_view fitted;
    carom_status status = crm_fit_view(&fitted, view, world);
    if (status) {
        return status;
    }
    char summary[CRM_COUNT_SIZE], note[64];
    crm_write_count(summary, carom_world_circle_count(world),
                    fitted.look == CAROM_LOOK_BUBBLE ? "bubble" : "circle");
    snprintf(note, sizeof note, "step %lld  ·  time %.4g", (long long)carom_world_steps(world),
             carom_world_time(world));
    subject shown = {world, &fitted};
    crm_page page = {summary, note, crm_circle_stats_of(&fitted), draw, &shown};
    status = crm_visit_circles(world, stats, &page.stats);
    return status ? status : crm_draw_page(drawing, &fitted, &page);
}
