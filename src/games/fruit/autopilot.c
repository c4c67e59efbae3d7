/* Drops each fruit where it would land best, judged by a cast straight down. */
#include "games/fruit/fruit.h"

enum {
    PLACES = 32,
    HAND_SPEED = 22, /* a tick */
    SHAKE_AFTER_TICKS = CRM_TICKS_A_SECOND
};

/* It likes its own kind, then the next up, which a merge would join; and it likes to lie low. */
static double worth_of(const crm_jar *jar, double x) {
    const crm_fruit *touched = NULL;
    const carom_vec at = crm_jar_landing(jar, x, &touched);
    const double r = crm_varieties[jar->in_hand].r;
    double worth = 0.25 * at.y + 0.02 * (CRM_JAR_RIGHT - x) * (jar->in_hand - CRM_PLUM);
    for (const crm_fruit *other = jar->fruit; other < jar->fruit + jar->fruit_count; other++) {
        const double gap = crm_distance(at, other->at) - r - crm_varieties[other->variety].r;
        const int32_t larger_by = other->variety - jar->in_hand;
        const double nearness = crm_within(1 - gap / 20, 0, 1);
        worth += nearness * (larger_by == 0   ? (other == touched ? 400 : 80)
                             : larger_by == 1 ? 40
                             : larger_by < 0  ? -30
                                              : 0);
    }
    return worth;
}

static double best_place(const crm_jar *jar) {
    double best = jar->hand_x, highest = -INFINITY;
    for (int32_t i = 0; i < PLACES; i++) {
        const double x =
            crm_jar_fit(jar, CRM_JAR_LEFT + (CRM_JAR_RIGHT - CRM_JAR_LEFT) * (i + 0.5) / PLACES);
        const double worth = worth_of(jar, x);
        if (worth > highest) {
            best = x;
            highest = worth;
        }
    }
    return best;
}

void crm_fruit_autopilot(crm_game *game, crm_input *input) {
    crm_jar *jar = (crm_jar *)game;
    const int64_t waited = jar->tick - jar->dropped;
    const bool shakes =
        jar->overflow_ticks == SHAKE_AFTER_TICKS && jar->merges == CRM_MERGES_A_SHAKE;
    input->held = shakes ? CRM_BUTTON_UP : 0;
    if (waited < CRM_RELOAD_TICKS || game->over) {
        return;
    }
    if (jar->pilot.drop != jar->drops + 1) {
        jar->pilot.drop = jar->drops + 1;
        jar->pilot.x = best_place(jar);
    }
    const double way = jar->pilot.x - jar->hand_x;
    input->pointer =
        (carom_vec){jar->hand_x + crm_within(way, -HAND_SPEED, HAND_SPEED), CRM_DROP_Y};
    input->held |= fabs(way) < 1 ? CRM_BUTTON_ACTION : 0;
}
