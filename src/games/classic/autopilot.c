/* Meets the ball where the engine says that it will land. */
#include "games/classic/classic.h"

enum {
    LOOK_AHEAD = 150, /* frames */
    AIMS = 9,
    LAST_MOMENT = 45 /* frames before the landing, from which it cares where the ball goes next */
};

/* It stays clear of the paddle's round ends. */
#define WIDEST_OFFSET 0.7

/* When and where the ball next comes down to the paddle's level. False if it does not soon. */
static bool find_landing(const crm_game *game, carom_world *world, carom_waypoint *landing,
                         int64_t *bumps) {
    carom_path path;
    carom_path_init(&path, sizeof path);
    if (carom_world_predict(world, game->followed, LOOK_AHEAD, CAROM_NONE, &path) != CAROM_OK) {
        return false;
    }
    for (int64_t i = 0; i < path.event_count; i++) {
        *bumps += path.events[i].fixture != CAROM_NONE;
    }
    for (int64_t i = 1; i < path.point_count; i++) {
        const carom_waypoint *before = &path.points[i - 1];
        *landing = path.points[i];
        if (landing->at.y >= game->landing_y && landing->at.y > before->at.y) {
            const double share = (game->landing_y - before->at.y) / (landing->at.y - before->at.y);
            landing->at = crm_between(before->at, landing->at, fmax(share, 0));
            return true;
        }
    }
    return false;
}

/* How good it is to take the ball at this offset: bumpers are best, then the middle of the table.
 * The ball of `future` is moved to find out. */
static double judge_aim(const crm_classic *classic, carom_world *future,
                        const carom_waypoint *landing, double offset) {
    const crm_game *game = &classic->game;
    carom_circle ball = classic->served;
    ball.at = landing->at;
    ball.v = crm_paddle_rebound(offset, landing->v.y);
    carom_waypoint next = *landing;
    int64_t bumps = 0;
    if (carom_world_set_circle(future, game->followed, &ball) != CAROM_OK ||
        !find_landing(game, future, &next, &bumps)) {
        return (double)bumps;
    }
    const double frames = next.time - carom_world_time(future);
    if (fabs(next.at.x - landing->at.x) > CRM_PADDLE_SPEED * frames - CRM_PADDLE_WIDTH / 4) {
        return -INFINITY;
    }
    const double sweep = fabs(next.at.x - landing->at.x) / game->stage.x;
    return (double)bumps + sweep - fabs(next.at.x / game->stage.x - 0.5);
}

static double choose_offset(const crm_classic *classic, carom_world *future,
                            const carom_waypoint *landing) {
    const double frames = landing->time - carom_world_time(future);
    const double half = 0.5 * CRM_PADDLE_WIDTH;
    double chosen = 0;
    double best = -INFINITY;
    for (int32_t i = 0; i < AIMS && frames < LAST_MOMENT; i++) {
        const double offset = WIDEST_OFFSET * (2.0 * i / (AIMS - 1) - 1);
        const double paddle = landing->at.x - offset * half;
        if (paddle < half || paddle > classic->game.stage.x - half ||
            fabs(paddle - classic->paddle_x) > CRM_PADDLE_SPEED * fmax(frames - 1, 0.5)) {
            continue;
        }
        const double worth = judge_aim(classic, future, landing, offset);
        if (worth > best) {
            best = worth;
            chosen = offset;
        }
    }
    return chosen;
}

void crm_classic_autopilot(crm_game *game, crm_input *input) {
    crm_classic *classic = (crm_classic *)game;
    input->held = CRM_BUTTON_POINTER;
    const double now = carom_world_time(game->world);
    carom_world *future = NULL;
    if (now < classic->aimed_until || carom_world_clone(game->world, &future) != CAROM_OK) {
        input->pointer = classic->aim;
        return;
    }
    carom_waypoint landing = {.time = now, .at = classic->trail.points[0]};
    int64_t bumps = 0;
    double offset = 0;
    classic->aimed_until = now + 0.5 * LAST_MOMENT;
    if (carom_world_enable_fixture(future, CRM_CLASSIC_PADDLE, 0) == CAROM_OK &&
        find_landing(game, future, &landing, &bumps)) {
        offset = choose_offset(classic, future, &landing);
        classic->aimed_until =
            landing.time - (landing.time - now < LAST_MOMENT ? 0 : LAST_MOMENT - 1);
    }
    carom_world_destroy(future);
    classic->aim = (carom_vec){landing.at.x - 0.5 * CRM_PADDLE_WIDTH * offset, CRM_PADDLE_TOP};
    input->pointer = classic->aim;
}
