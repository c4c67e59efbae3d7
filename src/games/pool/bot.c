#include "games/pool/bot.h"

/* The pointer is up for the first and the last tick of each. */
static const int32_t TASK_TICKS[] = {
    [CRM_BOT_PLACES] = 40, [CRM_BOT_AIMS] = 45, [CRM_BOT_SETS_TIP] = 8, [CRM_BOT_PULLS] = 36};

static void begin(crm_pool_bot *bot, crm_bot_task task) {
    bot->task = task;
    bot->ticks = 0;
}

void crm_bot_forget(crm_pool_bot *bot) {
    crm_shot_search_release(&bot->search);
    begin(bot, CRM_BOT_PLACES);
}

static carom_status think(crm_pool_bot *bot, const crm_pool_table *table,
                          const crm_pool_state *state) {
    crm_shot_search *search = &bot->search;
    CRM_GAME_TRY(bot->ticks == 0 ? crm_shot_search_begin(search, table, state)
                                 : crm_shot_search_advance(search, table, &bot->chance));
    bot->ticks++;
    if (search->done) {
        /* Two draws make small errors likelier than large ones. */
        double error = crm_chance(&bot->chance, -0.5, 0.5);
        error += crm_chance(&bot->chance, -0.5, 0.5);
        search->best.aim = crm_veer(search->best.aim, error * bot->wobble * CRM_DEGREE);
        begin(bot, CRM_BOT_AIMS);
    }
    return CAROM_OK;
}

/* For aiming, the way is between two directions. */
static void plan_gesture(crm_pool_bot *bot, const crm_pool_table *table,
                         const crm_pool_state *state, const crm_cue *cue) {
    const crm_stroke *stroke = &bot->search.best;
    if (bot->task == CRM_BOT_PLACES) {
        bot->from = crm_circle_of(table->world, table->ids[0]).at;
        bot->to = crm_choose_place(table, state, &bot->chance);
    } else if (bot->task == CRM_BOT_AIMS) {
        bot->from = cue->stroke.aim;
        bot->to = stroke->aim;
    } else if (bot->task == CRM_BOT_SETS_TIP) {
        bot->from = (carom_vec){CRM_TIP_DIAL_X, CRM_TRAY_Y};
        bot->to = crm_plus(bot->from, (carom_vec){stroke->tip.x, -stroke->tip.y}, CRM_TIP_REACH);
    } else {
        bot->from = (carom_vec){CRM_SLIDER_START, CRM_TRAY_Y};
        bot->to = crm_between(bot->from, (carom_vec){CRM_SLIDER_END, CRM_TRAY_Y}, stroke->power);
    }
}

carom_status crm_bot_play(crm_pool_bot *bot, const crm_pool_table *table,
                          const crm_pool_state *state, const crm_cue *cue, crm_input *input) {
    input->held = 0;
    if (bot->task == CRM_BOT_PLACES && !state->in_hand) {
        begin(bot, CRM_BOT_THINKS);
    }
    if (bot->task == CRM_BOT_THINKS) {
        return think(bot, table, state);
    }
    const int32_t tick = bot->ticks++, length = TASK_TICKS[bot->task];
    if (tick == 0) {
        plan_gesture(bot, table, state, cue);
    } else if (tick == length) {
        begin(bot, bot->task == CRM_BOT_PULLS ? CRM_BOT_PLACES : bot->task + 1);
    } else {
        const double share = fmin((tick - 1) / (0.75 * length - 1), 1);
        const carom_vec at = crm_between(bot->from, bot->to, share * share * (3 - 2 * share));
        const carom_vec ball = crm_circle_of(table->world, table->ids[0]).at;
        input->held = CRM_BUTTON_POINTER;
        input->pointer =
            bot->task == CRM_BOT_AIMS ? crm_plus(ball, crm_direction(at), CRM_GRAB_R + 5) : at;
    }
    return CAROM_OK;
}
