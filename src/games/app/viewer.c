/* Any scene as a game with no score: pause, step, zoom, pan, drop in circles, work its controls. */
#include "games/app/overlays.h"
#include "games/kit/effects.h"
#include <carom/draw_world.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STAGE = 1000, /* its longer side */
    DRAG_FROM = 6,
    PAN_A_TICK = 12,
    POUR_TICKS = 4,
    DIGITS = 9,
    FASTEST = 4, /* and slowest, as a power of two */
    MOST_STEPS_A_TICK = 8,
    HISTORY_TICKS = 24,
    MOST_AUDIBLE = 400,
    /* Steps of a circle that a tick can afford. A larger world records no events. */
    CROWD = 30000
};

#define ZOOM_A_NOTCH 1.2
#define MOST_ZOOM 2000.0

static const crm_help own_keys[] = {{"Space", "Pause", CRM_DEVICE_KEYS},
                                    {".", "Step", CRM_DEVICE_KEYS},
                                    {"Wheel", "Zoom", CRM_DEVICE_KEYS},
                                    {"Drag", "Pan", CRM_DEVICE_KEYS},
                                    {"Click", "Drop or follow a circle", CRM_DEVICE_KEYS},
                                    {"Right button", "Pour", CRM_DEVICE_KEYS},
                                    {"Z / X", "Slower, faster", CRM_DEVICE_KEYS},
                                    {"Tab", "Whole view", CRM_DEVICE_KEYS},
                                    {"H", "Help", CRM_DEVICE_KEYS},
                                    {"Tap", "Drop or follow a circle", CRM_DEVICE_TOUCH},
                                    {"Drag", "Pan", CRM_DEVICE_TOUCH},
                                    {"Pinch", "Zoom", CRM_DEVICE_TOUCH},
                                    {"A", "Pause", CRM_DEVICE_PAD},
                                    {"Stick", "Pan", CRM_DEVICE_PAD},
                                    {"X / B", "Slower, faster", CRM_DEVICE_PAD},
                                    {"Y", "Whole view", CRM_DEVICE_PAD},
                                    {0}};

/* They follow the scene's controls, for as many as there is room. */
static const crm_touch_button own_buttons[] = {{"Freeze", CRM_BUTTON_FREEZE},
                                               {"Fit", CRM_BUTTON_SWITCH},
                                               {"Slower", CRM_BUTTON_NUDGE_LEFT},
                                               {"Faster", CRM_BUTTON_NUDGE_RIGHT},
                                               {"Step", CRM_BUTTON_STEP}};

typedef struct viewer {
    crm_game game;
    carom_history *history;
    carom_view view;
    double fitted_scale;
    bool paused;
    int32_t speed;     /* a power of two */
    double usual_rate; /* steps a tick: real time, if the unit of time is a second */
    double owed,
        rate; /* the share of a step that has passed, and how much of it in the last tick */
    int64_t ticks;
    double loudest;
    carom_vec pointer, pressed_at;
    bool dragging;
    double pinch;       /* the distance between two fingers in the last tick, or 0 */
    carom_circle model; /* of those dropped in */
    int32_t control_count;
    uint32_t control_buttons[DIGITS], taken_buttons;
    char control_keys[DIGITS][16];
    crm_help help[DIGITS + sizeof own_keys / sizeof *own_keys];
} viewer;

static void show_all(viewer *v) {
    crm_game *game = &v->game;
    carom_vec middle = crm_between(v->view.min, v->view.max, 0.5);
    game->scale = v->fitted_scale;
    game->origin = (carom_vec){game->stage.x / 2 - middle.x * game->scale,
                               game->stage.y / 2 - middle.y * game->scale * (game->y_up ? -1 : 1)};
}

static void zoom(viewer *v, carom_vec about, double scale) {
    crm_game *game = &v->game;
    scale = crm_within(scale, v->fitted_scale / 50, v->fitted_scale * MOST_ZOOM);
    game->origin = crm_between(about, game->origin, scale / game->scale);
    game->scale = scale;
}

static void move_camera(viewer *v, const crm_input *input) {
    crm_game *game = &v->game;
    if (input->pressed & CRM_BUTTON_POINTER) {
        v->pressed_at = v->pointer = input->pointer;
        v->dragging = false;
    }
    if ((input->held | input->released) & CRM_BUTTON_POINTER) {
        v->dragging |= crm_distance(input->pointer, v->pressed_at) > DRAG_FROM;
        if (v->dragging) {
            game->origin = crm_plus(game->origin, crm_minus(input->pointer, v->pointer), 1);
            v->pointer = input->pointer;
        }
    }
    uint32_t held = input->held & ~v->taken_buttons;
    game->origin.x += PAN_A_TICK * (!!(held & CRM_BUTTON_LEFT) - !!(held & CRM_BUTTON_RIGHT));
    game->origin.y += PAN_A_TICK * (!!(held & CRM_BUTTON_UP) - !!(held & CRM_BUTTON_DOWN));
    if (input->wheel != 0) {
        /* A ratio in place of a power, so that replays agree on every platform. */
        double by = 1 + (ZOOM_A_NOTCH - 1) * fabs(input->wheel);
        zoom(v, input->pointer, input->wheel > 0 ? game->scale * by : game->scale / by);
    }
    bool pinching = input->has_pointer_2 && input->held & CRM_BUTTON_POINTER;
    double pinch = pinching ? crm_distance(input->pointer, input->pointer_2) : 0;
    if (pinch > 0 && v->pinch > 0) {
        zoom(v, input->pointer, game->scale * pinch / v->pinch);
    }
    v->pinch = pinch;
    v->dragging |= pinching;
    if (input->pressed & CRM_BUTTON_SWITCH) {
        show_all(v);
    }
}

static carom_id first_circle(carom_world *world) {
    carom_id id = CAROM_NONE;
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.id = &id;
    int64_t count = 0;
    (void)carom_world_read_circles(world, 0, &columns, 1, &count);
    return id;
}

static bool inside_bounds(carom_world *world, carom_vec at) {
    carom_settings settings = crm_settings_of(world);
    const bool beyond[] = {at.x<settings.min.x, at.x> settings.max.x,
                           at.y<settings.min.y, at.y> settings.max.y};
    for (int side = 0; side < 4; side++) {
        if (settings.sides[side] && beyond[side]) {
            return false;
        }
    }
    return true;
}

/* Drops a circle like the followed one where there is room, or else follows the one pointed at. */
static carom_status drop(viewer *v, carom_vec pointer, bool may_follow) {
    static const int32_t colors[] = {CAROM_COLOR_GOLD, CAROM_COLOR_PINK, CAROM_COLOR_MINT};
    crm_game *game = &v->game;
    carom_vec at = {(pointer.x - game->origin.x) / game->scale,
                    (pointer.y - game->origin.y) / game->scale * (game->y_up ? -1 : 1)};
    carom_filter filter;
    carom_filter_init(&filter, sizeof filter);
    if (!may_follow && crm_settings_of(game->world).on_touch != CAROM_TOUCH_BOUNCE) {
        filter.find &= ~CAROM_FIND_CIRCLES;
    }
    const carom_found *found = NULL;
    int64_t count = 0;
    CRM_GAME_TRY(
        carom_world_query_overlap(game->world, at.x, at.y, v->model.r, &filter, &found, &count));
    if (count || !inside_bounds(game->world, at)) {
        if (may_follow && count && found->circle != CAROM_NONE) {
            game->followed = found->circle;
        }
        return CAROM_OK;
    }
    carom_circle circle = v->model;
    circle.at = at;
    circle.v = (carom_vec){0, 0};
    circle.spin = 0;
    circle.color = circle.kind ? circle.color : colors[v->ticks / POUR_TICKS % 3];
    crm_sound_at(game, CRM_SOUND_MERGE, 0.4, 1.5, at.x);
    return carom_world_add_circle(game->world, &circle, &game->followed);
}

static void follow_some_circle(viewer *v) {
    crm_game *game = &v->game;
    if (carom_world_get_circle(game->world, game->followed, &v->model)) {
        game->followed = first_circle(game->world);
    }
    /* A circle that has merged into a giant is no model for more. */
    v->model.r = fmin(v->model.r, STAGE / 30.0 / v->fitted_scale);
    v->model.mass = 0;
}

static carom_status work_controls(viewer *v, const crm_input *input) {
    carom_world *world = v->game.world;
    for (int32_t i = 0; i < v->control_count; i++) {
        if ((input->pressed | input->released) & v->control_buttons[i]) {
            CRM_GAME_TRY(carom_world_press(world, i, input->held & v->control_buttons[i] ? 1 : 0,
                                           carom_world_time(world)));
        }
    }
    return CAROM_OK;
}

/* Only the hardest blow of a step is heard, and against the hardest of late. */
static void listen(viewer *v) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(v->game.world, &count), *hardest = NULL;
    for (int64_t i = 0; i < count; i++) {
        if (events[i].type & (CAROM_EVENT_HIT | CAROM_EVENT_MERGE) &&
            events[i].speed > (hardest ? hardest->speed : 0.1 * v->loudest)) {
            hardest = &events[i];
        }
    }
    v->loudest = fmax(0.999 * v->loudest, hardest ? hardest->speed : 0);
    if (hardest && !v->game.sound_count) {
        crm_sound_type type = hardest->type == CAROM_EVENT_MERGE ? CRM_SOUND_MERGE
                              : hardest->other == CAROM_NONE     ? CRM_SOUND_TICK
                                                                 : CRM_SOUND_PING;
        crm_sound_at(&v->game, type, 0.4 * hardest->speed / v->loudest, 1, hardest->at.x);
    }
}

static carom_status take_step(viewer *v) {
    carom_world *world = v->game.world;
    int64_t count = carom_world_circle_count(world);
    CRM_GAME_TRY(carom_world_record(world, count <= CROWD ? CAROM_EVENT_ALL : 0));
    CRM_GAME_TRY(carom_scene_step(v->game.scene));
    if (count <= MOST_AUDIBLE) {
        listen(v);
    }
    return carom_history_record(v->history, world);
}

static double speed_factor(const viewer *v) {
    return ldexp(1, v->speed);
}

static carom_status keep_time(viewer *v, const crm_input *input) {
    uint32_t pressed = input->pressed & ~v->taken_buttons;
    v->speed += !!(pressed & CRM_BUTTON_NUDGE_RIGHT) - !!(pressed & CRM_BUTTON_NUDGE_LEFT);
    v->speed = (int32_t)crm_within(v->speed, -FASTEST, FASTEST);
    v->paused ^= (pressed & (CRM_BUTTON_ACTION | CRM_BUTTON_FREEZE)) != 0;
    v->paused |= (pressed & CRM_BUTTON_STEP) != 0;
    v->rate = v->paused ? 0 : v->usual_rate * speed_factor(v);
    /* At a rate under 1 the last step is shown partly taken; `owed` is what is left to show. */
    v->owed = v->paused ? 0 : v->owed - v->rate;
    if (pressed & CRM_BUTTON_STEP) {
        return take_step(v);
    }
    while (v->owed < 0) {
        CRM_GAME_TRY(take_step(v));
        v->owed++;
    }
    return CAROM_OK;
}

static void write_gauges(viewer *v) {
    crm_game *game = &v->game;
    crm_gauge *gauges = game->gauges;
    crm_write_number(gauges[0].value, CRM_LABEL_SIZE, carom_world_circle_count(game->world));
    crm_write_number(gauges[1].value, CRM_LABEL_SIZE, carom_world_steps(game->world));
    snprintf(gauges[2].value, CRM_LABEL_SIZE,
             crm_settings_of(game->world).dt >= 1e-3 ? "%.2f" : "%.3g",
             carom_world_time(game->world));
    snprintf(gauges[3].value, CRM_LABEL_SIZE,
             v->paused      ? "Paused"
             : v->speed < 0 ? "1/%d"
                            : "%d×",
             1 << abs(v->speed));
}

static carom_status tick(crm_game *game, const crm_input *input) {
    viewer *v = (viewer *)game;
    v->ticks++;
    move_camera(v, input);
    follow_some_circle(v);
    bool clicked = input->released & CRM_BUTTON_POINTER && !v->dragging;
    bool poured = input->pressed & CRM_BUTTON_POINTER_2 ||
                  (input->held & CRM_BUTTON_POINTER_2 && v->ticks % POUR_TICKS == 0);
    if (clicked || (poured && !input->has_pointer_2)) {
        CRM_GAME_TRY(drop(v, input->pointer, clicked));
        CRM_GAME_TRY(carom_history_record(v->history, game->world));
    }
    CRM_GAME_TRY(work_controls(v, input));
    CRM_GAME_TRY(keep_time(v, input));
    write_gauges(v);
    return CAROM_OK;
}

static void draw(crm_game *game, carom_drawing *drawing, double blend) {
    viewer *v = (viewer *)game;
    double of_step = 1 - v->owed - (1 - blend) * fmin(v->rate, 1);
    crm_enter_world(drawing, game);
    carom_draw_bounds(drawing, game->world);
    carom_draw_fixtures(drawing, game->world, of_step);
    carom_draw_circles(drawing, game->world, v->view.look, v->history, of_step);
}

static void destroy(crm_game *game) {
    carom_history_destroy(((viewer *)game)->history);
    carom_scene_destroy(game->scene);
    free(game);
}

/* Each control has a digit, and an arrow too if its name says which. */
static void bind_controls(viewer *v) {
    static const struct {
        const char *word, *key;
        uint32_t button;
    } arrows[] = {{"left", "Left", CRM_BUTTON_LEFT},
                  {"right", "Right", CRM_BUTTON_RIGHT},
                  {"plunger", "Down", CRM_BUTTON_DOWN},
                  {"down", "Down", CRM_BUTTON_DOWN},
                  {"up", "Up", CRM_BUTTON_UP}};
    int64_t count = carom_scene_defined(v->game.scene, CAROM_NAMED_CONTROL);
    v->control_count = count < DIGITS ? (int32_t)count : DIGITS;
    for (int32_t i = 0; i < v->control_count; i++) {
        const char *name = carom_scene_name(v->game.scene, CAROM_NAMED_CONTROL, i);
        name = name ? name : "Control";
        v->control_buttons[i] = (uint32_t)CRM_BUTTON_DIGIT_1 << i;
        snprintf(v->control_keys[i], sizeof v->control_keys[i], "%c", '1' + i);
        for (size_t k = 0; k < sizeof arrows / sizeof *arrows; k++) {
            if (strstr(name, arrows[k].word)) {
                v->control_buttons[i] |= arrows[k].button;
                snprintf(v->control_keys[i] + 1, sizeof v->control_keys[i] - 1, " / %s",
                         arrows[k].key);
                break;
            }
        }
        v->taken_buttons |= v->control_buttons[i];
        v->help[i] = (crm_help){v->control_keys[i], name, CRM_DEVICE_KEYS};
        if (i < CRM_MAX_TOUCH_BUTTONS) {
            v->game.touch_buttons[i] = (crm_touch_button){name, (uint32_t)CRM_BUTTON_DIGIT_1 << i};
        }
    }
    const int32_t own_count = sizeof own_buttons / sizeof *own_buttons;
    for (int32_t i = 0; i < own_count && v->control_count + i < CRM_MAX_TOUCH_BUTTONS; i++) {
        v->game.touch_buttons[v->control_count + i] = own_buttons[i];
    }
    memcpy(v->help + v->control_count, own_keys, sizeof own_keys);
}

static carom_status set_up(viewer *v) {
    crm_game *game = &v->game;
    carom_scene_info info;
    carom_scene_info_init(&info, sizeof info);
    CRM_GAME_TRY(carom_scene_get_info(game->scene, &info));
    carom_view_init(&v->view, sizeof v->view);
    if (info.has_view) {
        v->view.min = info.view_min;
        v->view.max = info.view_max;
    }
    v->view.y_up = !info.y_down;
    CRM_GAME_TRY(carom_view_fit(&v->view, game->world));
    carom_vec size = crm_minus(v->view.max, v->view.min);
    v->fitted_scale = STAGE / fmax(size.x, size.y);
    game->stage = (carom_vec){size.x * v->fitted_scale + 8, size.y * v->fitted_scale + 8};
    game->y_up = v->view.y_up;
    show_all(v);

    double real_time = 1 / (CRM_TICKS_A_SECOND * crm_settings_of(game->world).dt);
    double affordable =
        CROWD / (double)(carom_world_circle_count(game->world) + info.pending_circles + 1);
    v->usual_rate = floor(crm_within(fmin(real_time + 0.5, affordable), 1, MOST_STEPS_A_TICK));
    carom_circle_init(&v->model, sizeof v->model);
    v->model.r = STAGE / 70.0 / v->fitted_scale;
    follow_some_circle(v);
    bind_controls(v);
    write_gauges(v);
    CRM_GAME_TRY(carom_history_create(&v->history, HISTORY_TICKS * (int64_t)v->usual_rate));
    return carom_history_record(v->history, game->world);
}

carom_status crm_viewer_create(crm_game **game, const char *title, carom_scene *scene) {
    static const crm_game_rules rules = {.tick = tick, .draw = draw, .destroy = destroy};
    viewer *v = calloc(1, sizeof *v);
    if (!v) {
        carom_scene_destroy(scene);
        return CAROM_ERROR_MEMORY;
    }
    v->game = (crm_game){
        .rules = &rules,
        .about = "The scene runs on for as long as you watch. A circle that you drop "
                 "in is like the one that you last picked, which the path overlay follows.",
        .help = v->help,
        .accent = 0xb69cff,
        .endless = true,
        .scene = scene,
        .world = carom_scene_world(scene),
        .followed = CAROM_NONE,
        .gauges = {{"Circles"}, {"Step"}, {"Time"}, {"Speed"}},
        .gauge_count = 4};
    snprintf(v->game.title, sizeof v->game.title, "%s", title);
    carom_status status = set_up(v);
    if (status) {
        destroy(&v->game);
        return status;
    }
    *game = &v->game;
    return CAROM_OK;
}
