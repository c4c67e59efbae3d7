#include "games/classic/classic.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BUMPER_POINTS = 50,
    PADDLE_POINTS = 10,
    LOSS_POINTS = -100
};

/* A ball that lies on a bumper meets it more slowly than this. */
#define LEAST_BUMP 0.5

static const crm_help HELP[] = {{"Left / Right", "Move the paddle", CRM_DEVICE_KEYS},
                                {"Click", "Hold, and the paddle follows", CRM_DEVICE_KEYS},
                                {"Tab", "Continuous or discrete stepping", CRM_DEVICE_KEYS},
                                {"Hold", "The paddle follows your finger", CRM_DEVICE_TOUCH},
                                {"Stepping", "Continuous or discrete", CRM_DEVICE_TOUCH},
                                {"Left / Right", "Move the paddle", CRM_DEVICE_PAD},
                                {"Y", "Continuous or discrete stepping", CRM_DEVICE_PAD},
                                {0}};

static const char *const SCORING[] = {"A bumper scores 50, and the paddle 10.",
                                      "A lost ball costs 100. There is no last ball.", NULL};

static void award(crm_classic *classic, int64_t points, carom_vec at, carom_color color) {
    const int64_t given = points < -classic->game.score ? -classic->game.score : points;
    classic->game.score += given;
    crm_bursts_add(&classic->bursts, (crm_burst){at, 40, color, classic->tick, given});
}

static carom_status steer(crm_classic *classic, const crm_input *input) {
    carom_world *world = classic->game.world;
    if ((input->pressed & CRM_BUTTON_SWITCH) != 0) {
        carom_settings settings = crm_settings_of(world);
        settings.stepping = settings.stepping == CAROM_STEPPING_DISCRETE ? CAROM_STEPPING_CONTINUOUS
                                                                         : CAROM_STEPPING_DISCRETE;
        CRM_GAME_TRY(carom_world_set_settings(world, &settings));
    }
    double way = ((input->held & CRM_BUTTON_RIGHT) != 0) - ((input->held & CRM_BUTTON_LEFT) != 0);
    if (way == 0 && (input->has_pointer_2 || (input->held & CRM_BUTTON_POINTER) != 0)) {
        way = crm_within((crm_second_place(input).x - classic->paddle_x) / CRM_PADDLE_SPEED, -1, 1);
    }
    if (way == classic->way) {
        return CAROM_OK;
    }
    classic->way = way;
    const int32_t control = crm_fixture_of(world, CRM_CLASSIC_PADDLE).motion->control;
    return carom_world_press(world, control, way, carom_world_time(world));
}

/* The engine has found the hit; the game's own rule says how the ball leaves. Only a ball that
 * comes from above is played: one beside or under the paddle just glances off. */
static carom_status play_off_paddle(crm_classic *classic, const carom_event *hit) {
    carom_world *world = classic->game.world;
    carom_circle ball = crm_circle_of(world, hit->circle);
    const double since = carom_world_time(world) - hit->time;
    const double arriving = ball.v.y - hit->normal.y * hit->impulse / ball.mass -
                            since * crm_settings_of(world).gravity.y;
    if (hit->normal.y >= 0 || arriving <= 0) {
        return CAROM_OK;
    }
    const double paddle =
        classic->paddle_x + since * (classic->paddle_x_before - classic->paddle_x);
    const double offset = (hit->at.x + hit->normal.x * ball.r - paddle) / (0.5 * CRM_PADDLE_WIDTH);
    ball.v = crm_paddle_rebound(offset, arriving);
    ball.v.y += since * crm_settings_of(world).gravity.y;
    classic->rally++;
    award(classic, PADDLE_POINTS, hit->at, 0xff6464);
    crm_sound_at(&classic->game, CRM_SOUND_SLING, 0.7, 1, hit->at.x);
    return carom_world_set_circle(world, hit->circle, &ball);
}

static carom_status serve_again(crm_classic *classic, const carom_event *loss) {
    classic->losses++;
    classic->rally = 0;
    classic->trail.count = 0;
    award(classic, LOSS_POINTS, (carom_vec){loss->at.x, classic->game.stage.y}, CAROM_COLOR_PINK);
    crm_sound_at(&classic->game, CRM_SOUND_DRAIN, 0.8, 1, loss->at.x);
    carom_circle ball = classic->served;
    ball.v = (carom_vec){crm_chance(&classic->chance, -3, 3), 0};
    return carom_world_add_circle(classic->game.world, &ball, &classic->game.followed);
}

static carom_status follow_events(crm_classic *classic) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(classic->game.world, &count);
    const carom_event *on_paddle = NULL;
    for (int64_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        if (event->type == CAROM_EVENT_LOST) {
            return serve_again(classic, event);
        }
        if (event->fixture == CRM_CLASSIC_PADDLE) {
            on_paddle = event;
        } else if (event->fixture != CAROM_NONE && event->speed >= LEAST_BUMP) {
            classic->lit_until[event->fixture] = classic->tick + CRM_CLASSIC_FLASH_TICKS;
            award(classic, BUMPER_POINTS, event->at, 0xffff64);
            crm_sound_at(&classic->game, CRM_SOUND_BUMPER, 0.7, 1.5 - 0.25 * (double)event->fixture,
                         event->at.x);
        } else {
            crm_sound_at(&classic->game, CRM_SOUND_TICK, event->speed / 8, 1, event->at.x);
        }
    }
    return on_paddle == NULL ? CAROM_OK : play_off_paddle(classic, on_paddle);
}

static void show_state(crm_classic *classic) {
    crm_game *game = &classic->game;
    const bool discrete = crm_settings_of(game->world).stepping == CAROM_STEPPING_DISCRETE;
    crm_trail_extend(&classic->trail, crm_circle_of(game->world, game->followed).at);
    crm_write_number(game->gauges[0].value, CRM_LABEL_SIZE, classic->rally);
    crm_write_number(game->gauges[1].value, CRM_LABEL_SIZE, classic->losses);
    (void)snprintf(game->gauges[2].value, CRM_LABEL_SIZE, "%s",
                   discrete ? "Discrete" : "Continuous");
}

static carom_status tick(crm_game *game, const crm_input *input) {
    crm_classic *classic = (crm_classic *)game;
    classic->tick++;
    CRM_GAME_TRY(steer(classic, input));
    CRM_GAME_TRY(carom_scene_step(game->scene));
    classic->paddle_x_before = classic->paddle_x;
    classic->paddle_x =
        0.5 * game->stage.x + crm_state_of(game->world, CRM_CLASSIC_PADDLE).offset.x;
    CRM_GAME_TRY(follow_events(classic));
    show_state(classic);
    return CAROM_OK;
}

static void destroy(crm_game *game) {
    carom_scene_destroy(game->scene);
    free(game);
}

static const crm_game_rules RULES = {tick, crm_classic_draw, crm_classic_autopilot, destroy};

carom_status crm_classic_create(crm_game **game, carom_scene *scene, uint64_t seed) {
    crm_classic *classic = calloc(1, sizeof *classic);
    if (classic == NULL) {
        carom_scene_destroy(scene);
        return CAROM_ERROR_MEMORY;
    }
    carom_world *world = carom_scene_world(scene);

    classic->chance = seed;
    classic->served = crm_circle_of(world, 0);
    classic->game = (crm_game){
        .rules = &RULES,
        .title = "Classic",
        .about = "Keep the ball up and send it at the bumpers. The further from the paddle's "
                 "middle it lands, the wider it leaves.",
        .help = HELP,
        .scoring = SCORING,
        .touch_buttons = {{"Left", CRM_BUTTON_LEFT},
                          {"Stepping", CRM_BUTTON_SWITCH},
                          {"Right", CRM_BUTTON_RIGHT}},
        .option_buttons = CRM_BUTTON_SWITCH,
        .accent = 0x64c8ff,
        .stage = crm_settings_of(world).max,
        .world = world,
        .scene = scene,
        .scale = 1,
        .followed = 0,
        .has_landing = true,
        .landing_y = CRM_PADDLE_TOP - classic->served.r,
        .gauges = {{.label = "RALLY"}, {.label = "LOST"}, {.label = "STEPPING"}},
        .gauge_count = 3};
    classic->paddle_x = classic->paddle_x_before = 0.5 * classic->game.stage.x;
    show_state(classic);
    *game = &classic->game;
    return CAROM_OK;
}
