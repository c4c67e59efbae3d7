#include "draw/view.h"
#include "base/sized.h"
#include "draw/circle_list.h"
#include "draw/fixtures.h"

static const carom_view default_view = {.longest = 1200, .y_up = CAROM_NONE, .look = CAROM_NONE};

crm_margins crm_margins_for(double longest_side) {
    double type = clamp(longest_side / 66, 11, 200);
    return (crm_margins){round(1.5 * type), round(3.6 * type), round(2.8 * type), type};
}

void carom_view_init(carom_view *view, size_t size) {
    crm_sized_init(view, size, &default_view, sizeof default_view);
}

bool crm_read_view(carom_view *view, const carom_view *theirs) {
    *view = default_view;
    view->size = sizeof *view;
    return (!theirs || crm_sized_read(view, sizeof *view, theirs)) && view->width >= 0 &&
           view->height >= 0 && view->longest > 0 && view->min.x <= view->max.x &&
           view->min.y <= view->max.y && isfinite(vec_span(vec_sub(view->max, view->min)));
}

bool crm_shows_all(const carom_view *view) {
    return view->min.x == view->max.x && view->min.y == view->max.y;
}

/* Gives an empty or flat box some size. */
void crm_show_box(carom_view *view, crm_box box) {
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y)) {
        box = box_around((vec){0, 0}, 1);
    }
    vec size = vec_sub(box.max, box.min);
    double least = greater(greater(size.x, size.y) / 50, 1e-12 * vec_span(box.min));
    least = least > 0 ? least : 1;
    vec more = {greater(least - size.x, 0) / 2, greater(least - size.y, 0) / 2};
    view->min = vec_sub(box.min, more);
    view->max = vec_add(box.max, more);
}

void crm_choose_size(carom_view *view) {
    crm_show_box(view, (crm_box){view->min, view->max});
    vec size = vec_sub(view->max, view->min);
    crm_margins page = crm_margins_for(view->longest);
    vec frame = {2 * page.margin, page.head + page.foot};
    double width = view->width ? view->width : view->longest;
    double height = view->height ? view->height : view->longest;
    double scale = greater(lesser((width - frame.x) / size.x, (height - frame.y) / size.y), 0);
    if (!view->width) {
        view->width = (int32_t)ceil(clamp(size.x * scale + frame.x, 0.5 * width, width));
    }
    if (!view->height) {
        view->height = (int32_t)ceil(clamp(size.y * scale + frame.y, 0.25 * height, height));
    }
}

static void join_circles(void *context, const crm_circle_list *batch) {
    crm_box *box = context;
    for (size_t i = 0; i < batch->count; i++) {
        *box = box_join(*box, box_around(batch->at[i], batch->r[i]));
    }
}

static carom_status join_contents(carom_world *world, crm_box *box) {
    for (carom_id id = carom_world_next_fixture(world, 0); id != CAROM_NONE;
         id = carom_world_next_fixture(world, id + 1)) {
        carom_fixture fixture;
        carom_fixture_state state;
        if (crm_fixture_read(world, id, &fixture, &state)) {
            *box = box_join(*box, crm_fixture_box(&fixture, &state));
        }
    }
    return crm_visit_circles(world, join_circles, box);
}

/* Each side is where the world ends or, if it goes on, a little past all that is in it. */
static carom_status show_world(carom_view *view, carom_world *world,
                               const carom_settings *settings) {
    const int32_t *sides = settings->sides;
    crm_box box = CRM_NO_BOX;
    if (!(sides[0] && sides[1] && sides[2] && sides[3])) {
        carom_status status = join_contents(world, &box);
        if (status) {
            return status;
        }
        box = box_grow(box, 0.03 * greater(vec_span(vec_sub(box.max, box.min)), 0));
    }
    box.min.x = sides[CAROM_SIDE_XMIN] ? settings->min.x : box.min.x;
    box.max.x = sides[CAROM_SIDE_XMAX] ? settings->max.x : box.max.x;
    box.min.y = sides[CAROM_SIDE_YMIN] ? settings->min.y : box.min.y;
    box.max.y = sides[CAROM_SIDE_YMAX] ? settings->max.y : box.max.y;
    crm_show_box(view, box);
    return CAROM_OK;
}

carom_status crm_fit_view(carom_view *view, const carom_view *theirs, carom_world *world) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    if (!crm_read_view(view, theirs) || carom_world_get_settings(world, &settings)) {
        return CAROM_ERROR_ARGUMENT;
    }
    carom_status status = crm_shows_all(view) ? show_world(view, world, &settings) : CAROM_OK;
    crm_choose_size(view);
    if (view->y_up == CAROM_NONE) {
        view->y_up = settings.gravity.y <= 0;
    }
    if (view->look == CAROM_NONE) {
        view->look = settings.on_touch == CAROM_TOUCH_MERGE ? CAROM_LOOK_BUBBLE : CAROM_LOOK_BALL;
    }
    return status;
}

carom_status carom_view_fit(carom_view *view, carom_world *world) {
    carom_view fitted;
    carom_status status = view ? crm_fit_view(&fitted, view, world) : CAROM_ERROR_ARGUMENT;
    if (!status) {
        crm_sized_write(view, &fitted, sizeof fitted);
    }
    return status;
}
