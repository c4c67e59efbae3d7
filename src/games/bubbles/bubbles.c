/* The rounds of the bubbles game, and what befalls a bubble in the air. */
#include "games/bubbles/bubbles.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUND_TICKS = 60 * CRM_TICKS_A_SECOND,
    LAST_CALL_TICKS = 6 * CRM_TICKS_A_SECOND, /* left once the soap has gone */
    VERDICT_TICKS = 3 * CRM_TICKS_A_SECOND,
    TENTHS = 10,
    LONG_AGO = -1000
};

#define SOAP (130.0 * 130.0 * 130.0)
/* With it, bubbles of radius 30 and 80 merge when they close at over 95. */
#define SURFACE_TENSION 8e5
#define STURDY_R 55.0     /* a smaller bubble does not outlive a thorn */
#define PRICKED_SHARE 0.9 /* of its radius, that a larger one keeps */
#define RECOIL_SPEED 90.0
#define THORN_MARGIN 0.5
#define COLOR_BONUS 0.25 /* more soap in the next round, for a perfect match */

static const crm_help HELP[] = {{"Click / Space", "Hold to blow, tap to puff", CRM_DEVICE_KEYS},
                                {"Mouse / Arrows", "Aim", CRM_DEVICE_KEYS},
                                {"X", "Puff, even while blowing", CRM_DEVICE_KEYS},
                                {"1 / 2 / 3 / Tab", "Choose a wand, or click it", CRM_DEVICE_KEYS},
                                {"Z", "Show the best merges", CRM_DEVICE_KEYS},
                                {"Hold", "Blow towards your finger", CRM_DEVICE_TOUCH},
                                {"Tap", "Puff there, or choose a wand", CRM_DEVICE_TOUCH},
                                {"2nd finger", "Puff while blowing", CRM_DEVICE_TOUCH},
                                {"Hint", "Show the best merges", CRM_DEVICE_TOUCH},
                                {"A", "Hold to blow, tap to puff", CRM_DEVICE_PAD},
                                {"Stick", "Aim", CRM_DEVICE_PAD},
                                {"B", "Puff, even while blowing", CRM_DEVICE_PAD},
                                {"Y", "Choose a wand", CRM_DEVICE_PAD},
                                {"X", "Show the best merges", CRM_DEVICE_PAD},
                                {0}};

static const char *const SCORING[] = {
    "The score is the largest radius with which a round has ended.",
    "A round lasts 60 s, or until 6 s after the soap runs out.",
    "Level 1 asks for a radius of 86, and each later one for 6 more.",
    "The first level that you miss ends the game.",
    "Matching the wanted color earns up to a quarter more soap.",
    NULL};

static carom_status list_bubbles(crm_bubbles *play) {
    carom_id ids[CRM_MAX_BUBBLES];
    carom_columns columns;
    carom_columns_init(&columns, sizeof columns);
    columns.id = ids;
    int64_t count = 0;
    CRM_GAME_TRY(carom_world_read_circles(play->game.world, 0, &columns, CRM_MAX_BUBBLES, &count));
    for (int32_t i = 0; i < count; i++) {
        const carom_circle circle = crm_circle_of(play->game.world, ids[i]);
        play->bubbles[i] =
            (crm_bubble){.id = ids[i],
                         .at = circle.at,
                         .before = crm_plus(circle.at, circle.v, -1.0 / CRM_TICKS_A_SECOND),
                         .v = circle.v,
                         .r = circle.r,
                         .color = (carom_color)circle.color};
    }
    play->bubble_count = (int32_t)count;
    return CAROM_OK;
}

static carom_status blow_draughts(crm_bubbles *play) {
    for (int32_t i = 0; i < play->bubble_count; i++) {
        const crm_bubble *bubble = &play->bubbles[i];
        for (int32_t k = 0; k < play->level.draught_count; k++) {
            const crm_draught *draught = &play->level.draughts[k];
            const double inside = fmin(draught->bottom, bubble->at.y + bubble->r) -
                                  fmax(draught->top, bubble->at.y - bubble->r);
            if (inside > 0) {
                const double force = crm_circle_of(play->game.world, bubble->id).mass *
                                     draught->pull * inside / (2 * bubble->r);
                CRM_GAME_TRY(
                    carom_world_push(play->game.world, bubble->id, force / CRM_TICKS_A_SECOND, 0));
            }
        }
    }
    return CAROM_OK;
}

/* Keeps the bubble's lift in step with its size, and adds to its velocity. */
static carom_status refloat(crm_bubbles *play, carom_id id, carom_vec jolt) {
    carom_circle circle = crm_circle_of(play->game.world, id);
    if (circle.r == 0) {
        return CAROM_OK;
    }
    circle.gravity_scale = crm_bubble_weight(circle.r);
    circle.v = crm_plus(circle.v, jolt, 1);
    return carom_world_set_circle(play->game.world, id, &circle);
}

static carom_status prick(crm_bubbles *play, carom_id id, carom_vec at, carom_vec normal) {
    const carom_circle circle = crm_circle_of(play->game.world, id);
    if (circle.r == 0) {
        return CAROM_OK;
    }
    const bool bursts = circle.r < STURDY_R;
    crm_bursts_add(&play->bursts, (crm_burst){bursts ? circle.at : at, bursts ? 1.6 * circle.r : 90,
                                              (carom_color)circle.color, play->tick, 0});
    crm_sound_at(&play->game, CRM_SOUND_POP, 0.8, crm_within(40 / circle.r, 0.5, 2), at.x);
    if (bursts) {
        return carom_world_remove_circle(play->game.world, id);
    }
    CRM_GAME_TRY(carom_world_resize(play->game.world, id, PRICKED_SHARE * circle.r));
    return refloat(play, id, crm_plus((carom_vec){0, 0}, normal, RECOIL_SPEED));
}

/* A bubble that drifts on to a thorn too slowly to bounce makes no hit. */
static carom_status prick_the_resting(crm_bubbles *play) {
    carom_filter filter;
    carom_filter_init(&filter, sizeof filter);
    filter.find = CAROM_FIND_FIXTURES;
    for (int32_t i = 0; i < play->bubble_count; i++) {
        const crm_bubble *bubble = &play->bubbles[i];
        const carom_found *found = NULL;
        int64_t count = 0;
        CRM_GAME_TRY(carom_world_query_overlap(play->game.world, bubble->at.x, bubble->at.y,
                                               bubble->r + THORN_MARGIN, &filter, &found, &count));
        if (count > 0) {
            CRM_GAME_TRY(prick(play, bubble->id, found->at, found->normal));
        }
    }
    return CAROM_OK;
}

static carom_status join(crm_bubbles *play, const carom_event *merge) {
    crm_bubble *a = crm_bubbles_find(play, merge->circle);
    const crm_bubble *b = crm_bubbles_find(play, merge->other);
    if (a != NULL && b != NULL) {
        crm_joining *joining = &play->joinings[play->next_joining];
        play->next_joining = (play->next_joining + 1) % CRM_MAX_JOININGS;
        joining->id = merge->circle;
        joining->tick = play->tick;
        joining->r_a = a->r;
        joining->r_b = b->r;
        joining->color_a = a->color;
        joining->color_b = b->color;
        joining->axis = (carom_vec){-merge->normal.x, -merge->normal.y};
        joining->traced = false;
        a->r = merge->r;
    }
    crm_sound_at(&play->game, CRM_SOUND_MERGE, 0.8, crm_within(70 / merge->r, 0.5, 2), merge->at.x);
    return refloat(play, merge->circle, (carom_vec){0, 0});
}

static carom_status fly(crm_bubbles *play) {
    CRM_GAME_TRY(blow_draughts(play));
    CRM_GAME_TRY(prick_the_resting(play));
    CRM_GAME_TRY(list_bubbles(play));
    CRM_GAME_TRY(carom_world_step(play->game.world));
    int64_t count = 0;
    const carom_event *events = carom_world_events(play->game.world, &count);
    for (int64_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        if (event->type == CAROM_EVENT_MERGE) {
            CRM_GAME_TRY(join(play, event));
        } else if (event->type == CAROM_EVENT_HIT && event->fixture != CAROM_NONE) {
            CRM_GAME_TRY(prick(play, event->circle, event->at, event->normal));
        } else if (event->type == CAROM_EVENT_HIT && event->speed > 15) {
            crm_sound_at(&play->game, CRM_SOUND_NUDGE, event->speed / 300, 2, event->at.x);
        }
    }
    return list_bubbles(play);
}

static double color_match(const crm_bubbles *play) {
    const crm_bubble *largest = crm_bubbles_largest(play);
    return largest == NULL ? 0 : crm_color_match(largest->color, play->level.wanted);
}

static carom_status begin_round(crm_bubbles *play, int32_t number) {
    play->soap = SOAP * (1 + COLOR_BONUS * color_match(play));
    CRM_GAME_TRY(crm_bubbles_lay_out(play, number));
    play->round_ends = play->tick + ROUND_TICKS;
    play->next_round = 0;
    play->air = CRM_MOST_PUFFS;
    play->game.banner[0] = '\0';
    return list_bubbles(play);
}

/* In tenths of a unit of radius. */
static int64_t round_score(const crm_bubbles *play) {
    const crm_bubble *largest = crm_bubbles_largest(play);
    return largest == NULL ? 0 : (int64_t)(TENTHS * largest->r);
}

static bool goal_reached(const crm_bubbles *play) {
    const crm_bubble *largest = crm_bubbles_largest(play);
    return largest != NULL && largest->r >= play->level.goal_r;
}

static void judge_round(crm_bubbles *play) {
    const bool passed = goal_reached(play);
    const int64_t score = round_score(play);
    play->banked = score > play->banked ? score : play->banked;
    play->next_round = play->tick + VERDICT_TICKS;
    play->blown_r = 0;
    crm_game_sound(&play->game,
                   (crm_sound){passed ? CRM_SOUND_FANFARE : CRM_SOUND_DRAIN, 0.8, 1, 0});
    crm_game *game = &play->game;
    const int whole = (int)(score / TENTHS), tenths = (int)(score % TENTHS);
    const int number = (int)play->level.number, goal = (int)play->level.goal_r;
    (void)snprintf(game->banner, sizeof game->banner,
                   passed ? "Radius %d.%d clears level %d" : "Radius %d.%d is short of %d", whole,
                   tenths, passed ? number : goal);
    if (!passed) {
        (void)snprintf(game->verdict, sizeof game->verdict, "Level %d needed %d; you made %d.%d",
                       number, goal, whole, tenths);
    }
}

static void show_state(crm_bubbles *play) {
    crm_game *game = &play->game;
    const crm_bubble *largest = crm_bubbles_largest(play);
    const bool judged = play->next_round != 0;
    const int64_t ticks_left = judged ? 0 : play->round_ends - play->tick;
    game->score_may_fall = round_score(play) > play->banked;
    game->score = game->score_may_fall ? round_score(play) : play->banked;
    game->followed = largest == NULL ? CAROM_NONE : largest->id;

    game->charging = play->held_ticks > 0 ? CRM_BUTTON_POINTER | CRM_BUTTON_ACTION : 0;

    game->gauge_count = 4;
    game->gauges[0] = (crm_gauge){.label = "LEVEL"};
    game->gauges[1] =
        (crm_gauge){"SOAP", "", true, fmin(play->soap / SOAP, 1), crm_soap_colors[play->wand]};
    game->gauges[2] = (crm_gauge){"PUFFS", "", true, play->air / CRM_MOST_PUFFS, CAROM_COLOR_MINT};
    game->gauges[3] = (crm_gauge){"TIME", "", true, (double)ticks_left / ROUND_TICKS, 0};
    crm_write_number(game->gauges[0].value, CRM_LABEL_SIZE, play->level.number);
    (void)snprintf(game->gauges[1].value, CRM_LABEL_SIZE, "%d%%",
                   (int)ceil(100 * play->soap / SOAP));
    crm_write_number(game->gauges[2].value, CRM_LABEL_SIZE, (int64_t)play->air);
    crm_write_number(game->gauges[3].value, CRM_LABEL_SIZE,
                     (ticks_left + CRM_TICKS_A_SECOND - 1) / CRM_TICKS_A_SECOND);

    game->goal_count = 2;
    game->goals[0] = (crm_goal){"Radius to pass", 0, (int32_t)play->level.goal_r};
    game->goals[1] = (crm_goal){"Color, for more soap", (int32_t)(100 * color_match(play)), 100};
    if (largest != NULL) {
        game->goals[0].done = (int32_t)fmin(largest->r, play->level.goal_r);
    }
}

static carom_status tick(crm_game *game, const crm_input *input) {
    crm_bubbles *play = (crm_bubbles *)game;
    play->tick++;
    CRM_GAME_TRY(crm_bubbles_steer(play, input));
    if (play->next_round == 0) {
        CRM_GAME_TRY(fly(play));
        if (play->soap == 0 && play->round_ends > play->tick + LAST_CALL_TICKS) {
            play->round_ends = play->tick + LAST_CALL_TICKS;
        }
        if (play->tick >= play->round_ends) {
            judge_round(play);
        }
    } else if (play->tick == play->next_round) {
        game->over = !goal_reached(play);
        game->banner[0] = '\0';
        if (!game->over) {
            CRM_GAME_TRY(begin_round(play, play->level.number + 1));
        }
    }
    show_state(play);
    return CAROM_OK;
}

static void destroy(crm_game *game) {
    carom_world_destroy(game->world);
    free(game);
}

static const crm_game_rules RULES = {tick, crm_bubbles_draw, crm_bubbles_autopilot, destroy};

static carom_status set_up(crm_bubbles *play, const carom_runtime *runtime) {
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    settings.dt = 1.0 / CRM_TICKS_A_SECOND;
    settings.gravity.y = 22;
    settings.drag = CRM_BUBBLE_DRAG;
    settings.on_touch = CAROM_TOUCH_MERGE;
    settings.surface_tension = SURFACE_TENSION;
    settings.sleeping = 0;
    settings.max = play->game.stage;
    settings.sides[CAROM_SIDE_XMIN] = settings.sides[CAROM_SIDE_XMAX] = CAROM_BOUND_WALL;
    settings.sides[CAROM_SIDE_YMIN] = settings.sides[CAROM_SIDE_YMAX] = CAROM_BOUND_OPEN;
    CRM_GAME_TRY(carom_world_create(&play->game.world, &settings, runtime));
    carom_material film;
    carom_material_init(&film, sizeof film);
    film.restitution = 0.8;
    CRM_GAME_TRY(carom_world_set_material(play->game.world, 0, &film));
    return begin_round(play, 1);
}

carom_status crm_bubbles_create(crm_game **game, uint64_t seed, const carom_runtime *runtime) {
    crm_bubbles *play = calloc(1, sizeof *play);
    if (play == NULL) {
        return CAROM_ERROR_MEMORY;
    }
    play->game = (crm_game){
        .rules = &RULES,
        .title = "Bubbles",
        .about = "Make the largest bubble before the soap runs out: its radius "
                 "is your score. Hard meetings merge and gentle ones bounce. "
                 "Large bubbles rise: puff them away from the thorns.",
        .help = HELP,
        .scoring = SCORING,
        .touch_buttons = {{"Hint", CRM_BUTTON_NUDGE_LEFT}, {"Next wand", CRM_BUTTON_SWITCH}},
        .option_buttons = CRM_BUTTON_NUDGE_LEFT,
        .accent = 0xc9a7ff,
        .stage = {CRM_GARDEN_WIDTH, CRM_GARDEN_HEIGHT},
        .scale = 1,
        .score_decimals = 1};
    play->seed = seed;
    play->cursor = (carom_vec){0.5 * CRM_GARDEN_WIDTH, 0.5 * CRM_GARDEN_HEIGHT};
    play->wand = 1;
    play->hinting = true;
    play->puffed = play->hint.tick = LONG_AGO;
    for (int32_t i = 0; i < CRM_MAX_JOININGS; i++) {
        play->joinings[i].id = CAROM_NONE;
    }
    const carom_status status = set_up(play, runtime);
    if (status != CAROM_OK) {
        destroy(&play->game);
        return status;
    }
    show_state(play);
    *game = &play->game;
    return CAROM_OK;
}
