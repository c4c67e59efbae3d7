/* Asks the engine in which order the bubbles that lie near each other are best merged. */
#include "games/bubbles/bubbles.h"

/* The planner takes bubbles that touch, so it is shown them this much larger. That keeps their
 * proportions, and so the best order. */
#define SWELLING 1.8

static bool is_among_largest(const crm_bubbles *play, int32_t which) {
    int32_t ahead = 0;
    for (int32_t i = 0; i < play->bubble_count; i++) {
        const double r = play->bubbles[i].r;
        ahead += r > play->bubbles[which].r || (r == play->bubbles[which].r && i < which);
    }
    return ahead < CRM_MAX_HINTED;
}

/* Keeps the merges that go into the largest result, with the garden's ids and sizes. */
static void keep_best_line(crm_merge_hint *hint, const carom_merge *merges, int64_t count,
                           const carom_id *ids) {
    int64_t last = 0;
    for (int64_t i = 1; i < count; i++) {
        last = merges[i].r > merges[last].r ? i : last;
    }
    bool feeds[CRM_MAX_HINTED] = {false};
    for (int64_t i = count - 1; i >= 0; i--) {
        feeds[merges[i].circle] |= i == last;
        feeds[merges[i].other] = feeds[merges[i].circle];
    }
    for (int64_t i = 0; i < count; i++) {
        if (feeds[merges[i].circle]) {
            hint->steps[hint->count++] = (carom_merge){ids[merges[i].circle], ids[merges[i].other],
                                                       merges[i].at, merges[i].r / SWELLING};
        }
    }
}

static carom_status plan_in(crm_bubbles *play, carom_world *swollen) {
    carom_id ids[CRM_MAX_HINTED] = {0};
    int32_t added = 0;
    for (int32_t i = 0; i < play->bubble_count; i++) {
        if (is_among_largest(play, i)) {
            carom_circle circle;
            carom_circle_init(&circle, sizeof circle);
            circle.at = play->bubbles[i].at;
            circle.r = SWELLING * play->bubbles[i].r;
            CRM_GAME_TRY(carom_world_add_circle(swollen, &circle, NULL));
            ids[added++] = play->bubbles[i].id;
        }
    }
    const carom_merge *merges = NULL;
    int64_t count = 0;
    CRM_GAME_TRY(carom_world_plan_merges(swollen, CAROM_ORDER_BEST, &merges, &count));
    keep_best_line(&play->hint, merges, count, ids);
    return CAROM_OK;
}

carom_status crm_bubbles_plan_hint(crm_bubbles *play) {
    play->hint.count = 0;
    play->hint.tick = play->tick;
    carom_settings settings;
    carom_settings_init(&settings, sizeof settings);
    settings.on_touch = CAROM_TOUCH_MERGE;
    carom_world *swollen = NULL;
    CRM_GAME_TRY(carom_world_create(&swollen, &settings, NULL));
    const carom_status status = plan_in(play, swollen);
    carom_world_destroy(swollen);
    return status;
}
