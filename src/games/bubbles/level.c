/* Levels: each asks for a larger bubble, among more burrs and draughts. */
#include "games/bubbles/bubbles.h"

enum {
    WILD_BUBBLES = 6,
    PLACING_TRIES = 40
};

/* A bubble of this radius floats. */
#define FLOATING_R 30.0
/* Colors this far apart, in R, G and B from 0 to 255, do not match at all. */
#define NO_MATCH 100.0

const carom_color crm_soap_colors[CRM_WANDS] = {0xff4f9a, 0xffd84a, 0x38c4ff};

double crm_bubble_weight(double r) {
    return fmin(FLOATING_R * FLOATING_R / (r * r) - 1, 2.5);
}

double crm_color_match(carom_color a, carom_color b) {
    double squares = 0;
    for (int32_t shift = 0; shift < 24; shift += 8) {
        const double difference = (double)((a >> shift) & 0xff) - (double)((b >> shift) & 0xff);
        squares += difference * difference;
    }
    return fmax(0, 1 - sqrt(squares) / NO_MATCH);
}

carom_status crm_bubbles_add(crm_bubbles *play, carom_vec at, carom_vec v, double r,
                             carom_color color) {
    carom_circle bubble;
    carom_circle_init(&bubble, sizeof bubble);
    bubble.at = at;
    bubble.v = v;
    bubble.r = r;
    bubble.color = (int32_t)color;
    bubble.gravity_scale = crm_bubble_weight(r);
    return carom_world_add_circle(play->game.world, &bubble, NULL);
}

static carom_status clear(crm_bubbles *play) {
    carom_world *world = play->game.world;
    for (; play->bubble_count > 0; play->bubble_count--) {
        CRM_GAME_TRY(carom_world_remove_circle(world, play->bubbles[play->bubble_count - 1].id));
    }
    for (carom_id id = carom_world_next_fixture(world, 0); id != CAROM_NONE;
         id = carom_world_next_fixture(world, id + 1)) {
        CRM_GAME_TRY(carom_world_remove_fixture(world, id));
    }
    return CAROM_OK;
}

/* A place in the box with this much room round it. False if none turns up. */
static bool find_room(carom_world *world, uint64_t *chance, carom_vec min, carom_vec max,
                      double room, carom_vec *at) {
    carom_filter filter;
    carom_filter_init(&filter, sizeof filter);
    filter.find = CAROM_FIND_CIRCLES | CAROM_FIND_FIXTURES;
    for (int32_t i = 0; i < PLACING_TRIES; i++) {
        at->x = crm_chance(chance, min.x, max.x);
        at->y = crm_chance(chance, min.y, max.y);
        const carom_found *found = NULL;
        int64_t count = 0;
        if (carom_world_query_overlap(world, at->x, at->y, room, &filter, &found, &count) ==
                CAROM_OK &&
            count == 0) {
            return true;
        }
    }
    return false;
}

/* Every fixture is thorny. From the fourth level on, the first burr goes round in a circle. */
static carom_status plant_thorns(crm_bubbles *play, uint64_t *chance) {
    carom_world *world = play->game.world;
    carom_fixture thorn;
    carom_fixture_init(&thorn, sizeof thorn);
    thorn.shape = CAROM_SHAPE_SEGMENT;
    thorn.from = (carom_vec){0, CRM_BRAMBLE_Y};
    thorn.to = (carom_vec){CRM_GARDEN_WIDTH, CRM_BRAMBLE_Y};
    CRM_GAME_TRY(carom_world_add_fixture(world, &thorn, NULL));

    const int32_t number = play->level.number;
    thorn.shape = CAROM_SHAPE_DISC;
    for (int32_t i = 0; i < 1 + number / 2 && i < CRM_MAX_BURRS; i++) {
        thorn.r = crm_chance(chance, 26, 36);
        if (!find_room(world, chance, (carom_vec){110, 190}, (carom_vec){1090, 560},
                       150 + 90 * (i > 0), &thorn.at)) {
            continue;
        }
        carom_motion round;
        carom_motion_init(&round, sizeof round);
        round.type = CAROM_MOTION_STEADY;
        round.pivot =
            (carom_vec){thorn.at.x + (2 * thorn.at.x < CRM_GARDEN_WIDTH ? 90 : -90), thorn.at.y};
        round.spin = 0.5;
        thorn.motion = i == 0 && number >= 4 ? &round : NULL;
        CRM_GAME_TRY(carom_world_add_fixture(world, &thorn, NULL));
    }
    return CAROM_OK;
}

static carom_status set_wild_bubbles_adrift(crm_bubbles *play, uint64_t *chance) {
    for (int32_t i = 0; i < WILD_BUBBLES; i++) {
        const double r = crm_chance(chance, 27, 40);
        carom_vec at;
        if (find_room(play->game.world, chance, (carom_vec){250, 300}, (carom_vec){950, 600},
                      r + 25, &at)) {
            const carom_vec v = {crm_chance(chance, -20, 20), 0};
            CRM_GAME_TRY(crm_bubbles_add(play, at, v, r, crm_soap_colors[i % CRM_WANDS]));
        }
    }
    return CAROM_OK;
}

carom_status crm_bubbles_lay_out(crm_bubbles *play, int32_t number) {
    CRM_GAME_TRY(clear(play));
    uint64_t chance = play->seed * 1000003 + (uint64_t)number;
    crm_level *level = &play->level;
    *level = (crm_level){.number = number, .goal_r = 80 + 6 * number};
    const int32_t first = (int32_t)crm_chance(&chance, 0, CRM_WANDS);
    const double share = number == 1 ? 0.5 : crm_chance(&chance, 0.25, 0.75);
    level->wanted =
        carom_color_mix(crm_soap_colors[first], crm_soap_colors[(first + 1) % CRM_WANDS], share);

    level->draught_count = (number >= 2) + (number >= 5);
    double pull = fmin(16 + 4 * number, 50) * (crm_chance(&chance, 0, 1) < 0.5 ? -1 : 1);
    for (int32_t i = 0; i < level->draught_count; i++) {
        const double top = crm_chance(&chance, 400, 500) - 260 * i;
        level->draughts[i] = (crm_draught){top, top + 150, pull};
        pull = -pull;
    }
    CRM_GAME_TRY(plant_thorns(play, &chance));
    return set_wild_bubbles_adrift(play, &chance);
}
