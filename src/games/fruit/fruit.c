/* The rules of the fruit jar. */
#include "games/fruit/fruit.h"

#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DROPPED_VARIETIES = CRM_ORANGE + 1,
    BANNER_TICKS = 90,
    LONG_AGO = -1000,
    DROP_KEYS = CRM_BUTTON_ACTION | CRM_BUTTON_DOWN,
    SHAKE_KEYS = CRM_BUTTON_UP | CRM_BUTTON_NUDGE_LEFT | CRM_BUTTON_NUDGE_RIGHT
};

#define GRAVITY 1600.0

static const crm_help HELP[] = {{"Mouse / Arrows", "Move the fruit", CRM_DEVICE_KEYS},
                                {"Click / Space", "Drop it", CRM_DEVICE_KEYS},
                                {"X / Up", "Shake the jar", CRM_DEVICE_KEYS},
                                {"Drag", "Move the fruit", CRM_DEVICE_TOUCH},
                                {"Lift", "Drop it", CRM_DEVICE_TOUCH},
                                {"Shake", "Shake the jar", CRM_DEVICE_TOUCH},
                                {"Left / Right", "Move the fruit", CRM_DEVICE_PAD},
                                {"A", "Drop it", CRM_DEVICE_PAD},
                                {"B", "Shake the jar", CRM_DEVICE_PAD},
                                {0}};

static const char *const SCORING[] = {
    "Two cherries score 10, two strawberries 30, two plums 60, and so on up to 550 for two melons.",
    "Two watermelons score 660, and vanish.", "You start with a shake, and 30 merges earn it back.",
    "The game ends when fruit has stood above the line for 3 s.", NULL};

static const struct goal {
    const char *text, *cheer;
    int32_t variety;
} GOALS[] = {{"Grow a pineapple", "A pineapple!", CRM_PINEAPPLE},
             {"Grow a watermelon", "A watermelon!", CRM_WATERMELON}};
static const int32_t GOAL_COUNT = sizeof GOALS / sizeof *GOALS;

carom_status crm_jar_add(crm_jar *jar, int32_t variety, carom_vec at) {
    CAROM_DECLARE(carom_circle, circle);
    circle.kind = crm_kind_of_variety(variety);
    circle.at = at;
    /* So that one dropped squarely on another does not balance there. */
    circle.v.x = crm_chance(&jar->chance, -0.5, 0.5);
    carom_id id = CAROM_NONE;
    CRM_GAME_TRY(carom_world_add_circle(jar->game.world, &circle, &id));
    jar->fruit[jar->fruit_count++] = (crm_fruit){.id = id,
                                                 .variety = variety,
                                                 .at = at,
                                                 .before = at,
                                                 .dropped = jar->tick,
                                                 .merged = LONG_AGO};
    jar->game.followed = id;
    return CAROM_OK;
}

/* The world is the jar's own frame, in which its acceleration is felt as gravity. */
static carom_status feel_shake(crm_jar *jar) {
    if (jar->tick > jar->shaken + CRM_SHAKE_TICKS + 1) {
        return CAROM_OK;
    }
    const double now = (double)jar->tick;
    const carom_vec bend =
        crm_plus(crm_plus(crm_jar_sway(jar, now - 1), crm_jar_sway(jar, now + 1), 1),
                 crm_jar_sway(jar, now), -2);
    carom_settings settings = crm_settings_of(jar->game.world);
    settings.gravity =
        crm_plus((carom_vec){0, GRAVITY}, bend, -CRM_TICKS_A_SECOND * CRM_TICKS_A_SECOND);
    if ((jar->tick - jar->shaken) % (CRM_SHAKE_TICKS / 6) == 0) {
        crm_sound_at(&jar->game, CRM_SOUND_NUDGE, 0.6, 1.4, 0.5 * CRM_ORCHARD_WIDTH);
    }
    return carom_world_set_settings(jar->game.world, &settings);
}

static void announce(crm_jar *jar, const char *text) {
    (void)snprintf(jar->game.banner, sizeof jar->game.banner, "%s", text);
    jar->banner_until = jar->tick + BANNER_TICKS;
}

static void shake(crm_jar *jar) {
    if (jar->merges < CRM_MERGES_A_SHAKE) {
        char text[CRM_LABEL_SIZE];
        const int left = CRM_MERGES_A_SHAKE - jar->merges;
        (void)snprintf(text, sizeof text, "%d more merge%s to shake", left, left == 1 ? "" : "s");
        announce(jar, text);
        crm_game_sound(&jar->game, (crm_sound){CRM_SOUND_BUZZ, 0.25, 1.5, 0});
        return;
    }
    jar->merges = 0;
    jar->shaken = jar->tick;
}

static carom_status drop(crm_jar *jar) {
    CRM_GAME_TRY(crm_jar_add(jar, jar->in_hand, (carom_vec){jar->hand_x, CRM_DROP_Y}));
    crm_sound_at(&jar->game, CRM_SOUND_POP, 0.35, 0.6, jar->hand_x);
    jar->drops++;
    jar->dropped = jar->tick;
    jar->drop_asked = false;
    jar->in_hand = jar->next;
    jar->next = (int32_t)crm_chance(&jar->chance, 0, DROPPED_VARIETIES);
    jar->hand_x = crm_jar_fit(jar, jar->hand_x);
    return CAROM_OK;
}

static carom_status steer(crm_jar *jar, const crm_input *input) {
    const int32_t way =
        ((input->held & CRM_BUTTON_RIGHT) != 0) - ((input->held & CRM_BUTTON_LEFT) != 0);
    /* A tap moves it finely, and a hold fast. */
    jar->steered_ticks = way == 0 ? 0 : jar->steered_ticks + 1;
    double x = jar->hand_x + way * fmin(1 + 0.4 * jar->steered_ticks, 8);
    if (input->has_pointer_2 && (input->held & CRM_BUTTON_POINTER) == 0) {
        x = input->pointer_2.x;
    } else if (input->pointer_moved || (input->pressed & CRM_BUTTON_POINTER) != 0) {
        x = input->pointer.x;
    }
    jar->hand_x = crm_jar_fit(jar, x);
    const bool right_click = (input->pressed & CRM_BUTTON_POINTER_2) != 0 && !input->has_pointer_2;
    if ((input->pressed & SHAKE_KEYS) != 0 || right_click) {
        shake(jar);
    }
    /* It falls when the last finger lifts. */
    const uint32_t holding =
        input->held & (CRM_BUTTON_POINTER | (input->has_pointer_2 ? CRM_BUTTON_POINTER_2 : 0));
    jar->drop_asked |= (input->pressed & DROP_KEYS) != 0 || (jar->game.charging && !holding);
    jar->game.charging = holding ? CRM_BUTTON_POINTER | DROP_KEYS : 0;
    const bool loaded = jar->tick - jar->dropped >= CRM_RELOAD_TICKS;
    return jar->drop_asked && loaded && jar->fruit_count < CRM_MAX_FRUIT ? drop(jar) : CAROM_OK;
}

/* Two of this variety have met, and become the next or vanished. */
static void reward(crm_jar *jar, int32_t variety, carom_vec at) {
    const int32_t made = variety + 1;
    const int64_t points = 5 * made * (made + 1);
    jar->game.score += points;
    crm_bursts_add(&jar->bursts, (crm_burst){at, 30 + 1.7 * crm_varieties[variety].r,
                                             crm_varieties[variety].color, jar->tick, points});
    static const double pentatonic[CRM_VARIETIES] = {2,      5. / 3, 1.5,   1.25,   1.125, 1,
                                                     5. / 6, 0.75,   0.625, 0.5625, 0.5};
    crm_sound_at(&jar->game, CRM_SOUND_MERGE, 0.8, pentatonic[variety], at.x);
    if (jar->merges < CRM_MERGES_A_SHAKE && ++jar->merges == CRM_MERGES_A_SHAKE) {
        crm_sound_at(&jar->game, CRM_SOUND_CHIME, 0.7, 1, at.x);
    }
    for (int32_t i = 0; i < GOAL_COUNT; i++) {
        if (made == GOALS[i].variety && made > jar->largest) {
            announce(jar, GOALS[i].cheer);
            crm_sound_at(&jar->game, CRM_SOUND_FANFARE, 0.8, 1, at.x);
        }
    }
    jar->largest = made > jar->largest && made < CRM_VARIETIES ? made : jar->largest;
}

static void follow_events(crm_jar *jar) {
    int64_t count = 0;
    const carom_event *events = carom_world_events(jar->game.world, &count);
    const carom_event *hardest = NULL;
    int32_t vanished = 0;
    for (int64_t i = 0; i < count; i++) {
        const carom_event *event = &events[i];
        if (event->type == CAROM_EVENT_MERGE) {
            reward(jar, event->kind - crm_kind_of_variety(0) - 1, event->at);
        } else if (event->type == CAROM_EVENT_LOST && ++vanished % 2 == 0) {
            reward(jar, CRM_WATERMELON, event->at);
        } else if (event->type == CAROM_EVENT_HIT && (!hardest || event->speed > hardest->speed)) {
            hardest = event;
        }
    }
    if (hardest != NULL && hardest->speed > 120) {
        const bool on_glass = hardest->other == CAROM_NONE;
        crm_sound_at(&jar->game, on_glass ? CRM_SOUND_PING : CRM_SOUND_NUDGE, hardest->speed / 1800,
                     on_glass ? 0.5 : 2.2, hardest->at.x);
    }
}

/* Brings the list up to date with the world, and returns whether any fruit is over the line. */
static bool follow_fruit(crm_jar *jar) {
    int32_t kept = 0;
    bool overflowing = false;
    for (int32_t i = 0; i < jar->fruit_count; i++) {
        crm_fruit fruit = jar->fruit[i];
        const carom_circle circle = crm_circle_of(jar->game.world, fruit.id);
        if (circle.r == 0) {
            continue;
        }
        if (circle.kind != crm_kind_of_variety(fruit.variety)) {
            fruit.variety = circle.kind - crm_kind_of_variety(0);
            fruit.merged = jar->tick;
        }
        fruit.before = fruit.at;
        fruit.at = circle.at;
        fruit.angle = circle.angle;
        fruit.angle_before = circle.angle - circle.spin / CRM_TICKS_A_SECOND;
        fruit.too_high =
            circle.at.y - circle.r < CRM_JAR_LINE && jar->tick - fruit.dropped > CRM_FALL_TICKS;
        overflowing |= fruit.too_high;
        jar->fruit[kept++] = fruit;
    }
    jar->fruit_count = kept;
    return overflowing;
}

static void watch_line(crm_jar *jar, bool overflowing) {
    crm_game *game = &jar->game;
    if (jar->tick < jar->shaken + CRM_SHAKE_TICKS) {
        return;
    }
    jar->overflow_ticks = overflowing ? jar->overflow_ticks + 1 : 0;
    if (jar->overflow_ticks == CRM_OVERFLOW_TICKS) {
        game->over = true;
        game->charging = 0;
        announce(jar, "The jar is full");
        (void)snprintf(game->verdict, sizeof game->verdict, "The jar is full. Largest: %s",
                       crm_varieties[jar->largest].name);
        crm_game_sound(game, (crm_sound){CRM_SOUND_OVER, 0.8, 1, 0});
    } else if (jar->overflow_ticks % (CRM_TICKS_A_SECOND / 2) == CRM_TICKS_A_SECOND / 2 - 1) {
        crm_game_sound(game, (crm_sound){CRM_SOUND_TARGET, 0.6, 1.5, 0});
    }
}

static void show_state(crm_jar *jar) {
    crm_game *game = &jar->game;
    crm_gauge *shake = &game->gauges[1];
    (void)snprintf(game->gauges[0].value, CRM_LABEL_SIZE, "%s", crm_varieties[jar->next].name);
    (void)snprintf(shake->value, CRM_LABEL_SIZE,
                   jar->merges < CRM_MERGES_A_SHAKE ? "%d/%d" : "Ready", (int)jar->merges,
                   CRM_MERGES_A_SHAKE);
    shake->share = (double)jar->merges / CRM_MERGES_A_SHAKE;
    crm_write_number(game->gauges[2].value, CRM_LABEL_SIZE, jar->drops);
    for (int32_t i = 0; i < GOAL_COUNT; i++) {
        (void)snprintf(game->goals[i].text, CRM_LABEL_SIZE, "%s", GOALS[i].text);
        game->goals[i].needed = 1;
        game->goals[i].done = jar->largest >= GOALS[i].variety;
    }
    if (jar->tick >= jar->banner_until) {
        game->banner[0] = '\0';
    }
}

static carom_status tick(crm_game *game, const crm_input *input) {
    crm_jar *jar = (crm_jar *)game;
    jar->tick++;
    jar->hand_x_before = jar->hand_x;
    if (!game->over) {
        CRM_GAME_TRY(steer(jar, input));
        CRM_GAME_TRY(feel_shake(jar));
        CRM_GAME_TRY(carom_world_step(game->world));
        follow_events(jar);
        watch_line(jar, follow_fruit(jar));
    }
    show_state(jar);
    return CAROM_OK;
}

static void destroy(crm_game *game) {
    carom_world_destroy(game->world);
    free(game);
}

static const crm_game_rules RULES = {tick, crm_fruit_draw, crm_fruit_autopilot, destroy};

static carom_status build_world(carom_world **world, const carom_runtime *runtime) {
    CAROM_DECLARE(carom_settings, settings);
    settings.gravity.y = GRAVITY;
    settings.solid = CAROM_SOLID_DISC;
    settings.min.x = CRM_JAR_LEFT;
    settings.max = (carom_vec){CRM_JAR_RIGHT, CRM_JAR_FLOOR};
    settings.sides[CAROM_SIDE_XMIN] = settings.sides[CAROM_SIDE_XMAX] = CAROM_BOUND_WALL;
    settings.sides[CAROM_SIDE_YMAX] = CAROM_BOUND_WALL;
    CRM_GAME_TRY(carom_world_create(world, &settings, runtime));
    CAROM_DECLARE(carom_material, flesh);
    flesh.restitution = 0.2;
    flesh.friction = 0.3;
    CRM_GAME_TRY(carom_world_set_material(*world, 0, &flesh));
    for (int32_t variety = 0; variety < CRM_VARIETIES; variety++) {
        CAROM_DECLARE(carom_kind, kind);
        kind.r = crm_varieties[variety].r;
        CRM_GAME_TRY(carom_world_add_kind(*world, &kind, NULL));
    }
    const int32_t last = crm_kind_of_variety(CRM_WATERMELON);
    for (int32_t kind = crm_kind_of_variety(0); kind < last; kind++) {
        CRM_GAME_TRY(carom_world_set_touch(*world, kind, kind, CAROM_TOUCH_MERGE, kind + 1));
    }
    return carom_world_set_touch(*world, last, last, CAROM_TOUCH_VANISH, CAROM_NONE);
}

carom_status crm_fruit_create(crm_game **game, uint64_t seed, const carom_runtime *runtime) {
    crm_jar *jar = calloc(1, sizeof *jar);
    if (jar == NULL) {
        return CAROM_ERROR_MEMORY;
    }
    jar->game = (crm_game){
        .rules = &RULES,
        .title = "Fruit",
        .about = "Drop fruit into the jar. Two of a kind that touch become one of the next, from "
                 "cherries up to a watermelon. Keep the heap under the line.",
        .help = HELP,
        .scoring = SCORING,
        .touch_buttons = {{"Shake", CRM_BUTTON_UP}, {"Drop", CRM_BUTTON_ACTION}},
        .accent = 0xffa94d,
        .stage = {CRM_ORCHARD_WIDTH, CRM_ORCHARD_HEIGHT},
        .scale = 1,
        .followed = CAROM_NONE,
        .gauges = {{.label = "NEXT"}, {.label = "SHAKE", .has_bar = true}, {.label = "DROPPED"}},
        .gauge_count = 3,
        .goal_count = GOAL_COUNT};
    jar->chance = seed;
    jar->next = (int32_t)crm_chance(&jar->chance, 0, DROPPED_VARIETIES);
    jar->hand_x = jar->hand_x_before = 0.5 * CRM_ORCHARD_WIDTH;
    jar->dropped = jar->shaken = LONG_AGO;
    jar->merges = CRM_MERGES_A_SHAKE;
    const carom_status status = build_world(&jar->game.world, runtime);
    if (status != CAROM_OK) {
        destroy(&jar->game);
        return status;
    }
    show_state(jar);
    *game = &jar->game;
    return CAROM_OK;
}
