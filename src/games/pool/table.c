#include "games/pool/table.h"

#include <carom/carom.h>

enum {
    LENGTH = CRM_CLOTH_LENGTH,
    WIDTH = CRM_CLOTH_WIDTH,
    /* How far a nose ends from its pocket's middle, and how far its jaw reaches on. They give
     * mouths of 119 and 134 mm, with jaws at 142 and 104 degrees. */
    CORNER_NOSE = 84,
    CORNER_JAW = 65,
    SIDE_NOSE = 67,
    SIDE_JAW = 13
};

#define SOFTEST 200.0
#define HARDEST 11000.0
/* A tip half a radius off centre turns a solid sphere at 5/2 * 1/2 of its speed. */
#define MOST_SPIN 1.25

const crm_pocket crm_pockets[CRM_POCKETS] = {
    {{-26, -26}, {20, 20}},
    {{0.5 * LENGTH, -62}, {0.5 * LENGTH, -8}},
    {{LENGTH + 26, -26}, {LENGTH - 20, 20}},
    {{LENGTH + 26, WIDTH + 26}, {LENGTH - 20, WIDTH - 20}},
    {{0.5 * LENGTH, WIDTH + 62}, {0.5 * LENGTH, WIDTH + 8}},
    {{-26, WIDTH + 26}, {20, WIDTH - 20}}};

/* Between each pocket and the next. */
static carom_status add_cushion(carom_world *world, int32_t first, int32_t rubber) {
    static const carom_vec corners[CRM_POCKETS] = {
        {0, 0}, {0.5 * LENGTH, 0}, {LENGTH, 0}, {LENGTH, WIDTH}, {0.5 * LENGTH, WIDTH}, {0, WIDTH}};
    const int32_t ends[2] = {first, (first + 1) % CRM_POCKETS};
    const carom_vec along = crm_direction(crm_minus(corners[ends[1]], corners[ends[0]]));
    carom_vec points[4];
    for (int32_t end = 0; end < 2; end++) {
        const bool side = ends[end] % 3 == 1;
        const double way = end == 0 ? 1 : -1;
        const carom_vec nose =
            crm_plus(corners[ends[end]], along, way * (side ? SIDE_NOSE : CORNER_NOSE));
        points[1 + end] = nose;
        points[3 * end] = crm_plus(crm_plus(nose, along, -way * (side ? SIDE_JAW : CORNER_JAW)),
                                   (carom_vec){along.y, -along.x}, CRM_CUSHION_DEPTH);
    }
    CAROM_DECLARE(carom_fixture, cushion);
    cushion.shape = CAROM_SHAPE_CHAIN;
    cushion.points = points;
    cushion.point_count = 4;
    cushion.material = rubber;
    return carom_world_add_fixture(world, &cushion, NULL);
}

static carom_status add_fixtures(carom_world *world) {
    CAROM_DECLARE(carom_material, resin);
    resin.restitution = 0.95;
    resin.friction = 0.05;
    CRM_GAME_TRY(carom_world_set_material(world, 0, &resin));
    CAROM_DECLARE(carom_material, rubber);
    rubber.restitution = 0.82;
    rubber.friction = 0.2;
    int32_t number = 0;
    CRM_GAME_TRY(carom_world_add_material(world, &rubber, &number));
    for (int32_t i = 0; i < CRM_POCKETS; i++) {
        CAROM_DECLARE(carom_fixture, pocket);
        pocket.at = crm_pockets[i].at;
        pocket.r = CRM_POCKET_R;
        pocket.sensor = CAROM_SENSOR_CENTER;
        pocket.then = CAROM_THEN_REMOVE;
        CRM_GAME_TRY(carom_world_add_fixture(world, &pocket, NULL));
    }
    for (int32_t i = 0; i < CRM_CUSHIONS; i++) {
        CRM_GAME_TRY(add_cushion(world, i, number));
    }
    return CAROM_OK;
}

static carom_status add_ball(crm_pool_table *table, int32_t number, carom_vec at) {
    CAROM_DECLARE(carom_circle, ball);
    ball.at = at;
    ball.r = CRM_BALL_R;
    return carom_world_add_circle(table->world, &ball, &table->ids[number]);
}

/* The 8 lies in the middle, and the back corners are of different groups. */
static carom_status rack(crm_pool_table *table, uint64_t *chance) {
    int32_t order[] = {1, 9, 2, 10, 8, 3, 11, 4, 12, 5, 6, 13, 7, 14, 15};
    static const int32_t loose[] = {1, 2, 3, 5, 6, 7, 8, 9, 11, 12, 13};
    for (int32_t i = sizeof loose / sizeof *loose - 1; i > 0; i--) {
        const int32_t other = loose[(int32_t)crm_chance(chance, 0, i + 1)], kept = order[other];
        order[other] = order[loose[i]];
        order[loose[i]] = kept;
    }
    /* Touching balls share one impact, which scatters them. Gaps would pass it on to the corners.
     */
    const double pitch = CRM_BALL_R + 1e-9;
    for (int32_t row = 0, placed = 0; row < 5; row++) {
        for (int32_t i = 0; i <= row; i++) {
            const double x = 0.75 * LENGTH + sqrt(3) * pitch * row;
            const double y = 0.5 * WIDTH + pitch * (2 * i - row);
            CRM_GAME_TRY(add_ball(table, order[placed++], (carom_vec){x, y}));
        }
    }
    return crm_spot_ball(table, 0);
}

carom_status crm_pool_table_build(crm_pool_table *table, uint64_t *chance,
                                  const carom_runtime *runtime) {
    CAROM_DECLARE(carom_settings, settings);
    settings.floor = (carom_floor){.g = 9810, .sliding = 0.2, .rolling = 0.016, .spinning = 0.06};
    CRM_GAME_TRY(carom_world_create(&table->world, &settings, runtime));
    CRM_GAME_TRY(add_fixtures(table->world));
    return rack(table, chance);
}

/* The circle `ignored` does not count. */
static bool is_vacant(const crm_pool_table *table, carom_vec at, carom_id ignored) {
    CAROM_DECLARE(carom_filter, filter);
    filter.ignore = ignored;
    const carom_found *found = NULL;
    int64_t count = 0;
    return carom_world_query_overlap(table->world, at.x, at.y, CRM_BALL_R + 0.5, &filter, &found,
                                     &count) == CAROM_OK &&
           count == 0;
}

bool crm_has_room(const crm_pool_table *table, carom_vec at) {
    return at.x > CRM_BALL_R && at.x < LENGTH - CRM_BALL_R && at.y > CRM_BALL_R &&
           at.y < WIDTH - CRM_BALL_R && is_vacant(table, at, table->ids[0]);
}

/* It looks towards the far end, where fifteen balls cannot block all of the way. */
carom_status crm_spot_ball(crm_pool_table *table, int32_t number) {
    carom_vec at = {number == 0 ? CRM_HEAD_STRING : 0.75 * LENGTH, 0.5 * WIDTH};
    for (int32_t tries = 0; tries < LENGTH / 10 && !is_vacant(table, at, CAROM_NONE); tries++) {
        at.x += number == 0 ? 7 : -7;
    }
    return add_ball(table, number, at);
}

crm_launch crm_launch_of(crm_stroke stroke) {
    const double speed = SOFTEST + (HARDEST - SOFTEST) * stroke.power * stroke.power;
    const carom_vec v = {stroke.aim.x * speed, stroke.aim.y * speed};
    const double top = MOST_SPIN * stroke.tip.y;
    return (crm_launch){v, {v.x * top, v.y * top}, -MOST_SPIN * stroke.tip.x * speed / CRM_BALL_R};
}

carom_status crm_strike(const crm_pool_table *table, carom_world *world, crm_stroke stroke) {
    const crm_launch launch = crm_launch_of(stroke);
    carom_circle ball = crm_circle_of(world, table->ids[0]);
    ball.v = launch.v;
    ball.roll = launch.roll;
    ball.spin = launch.spin;
    return carom_world_set_circle(world, table->ids[0], &ball);
}

int32_t crm_number_of(const crm_pool_table *table, carom_id id) {
    int32_t number = CRM_POOL_BALLS - 1;
    while (number > 0 && table->ids[number] != id) {
        number--;
    }
    return number;
}

void crm_note_event(crm_shot_record *shot, const crm_pool_table *table, const carom_event *event) {
    const crm_ball_set ball = 1U << crm_number_of(table, event->circle);
    if (event->type == CAROM_EVENT_LOST) {
        shot->potted |= ball;
        shot->first_potted |= shot->first_potted == 0 ? ball & (CRM_SOLIDS | CRM_STRIPES) : 0;
    } else if (event->type == CAROM_EVENT_HIT && event->other == CAROM_NONE) {
        shot->cushioned |= shot->first_hit != 0;
    } else if (event->type == CAROM_EVENT_HIT && shot->first_hit == 0) {
        const crm_ball_set pair = ball | 1U << crm_number_of(table, event->other);
        shot->first_hit = (pair & CRM_CUE_BALL) != 0 ? pair & ~(crm_ball_set)CRM_CUE_BALL : 0;
    }
}
