#include "cli/play/recording.h"
#include "cli/text.h"

#include <inttypes.h>

const char *crm_button_name(int bit) {
    static const char *const names[] = {
        "left",    "right",     "up",   "down",   "action", "nudge-left", "nudge-right", "switch",
        "pointer", "pointer-2", "step", "freeze", "1",      "2",          "3",           "4",
        "5",       "6",         "7",    "8",      "9",      "turned"};
    return bit < (int)(sizeof names / sizeof *names) ? names[bit] : NULL;
}

void crm_record_end(crm_recorder *recorder) {
    if (!recorder->begun) {
        fprintf(recorder->file, CRM_RECORDING_MARK " %d %s\n", CRM_RECORDING_VERSION,
                carom_version());
    }
    if (recorder->in_round) {
        fprintf(recorder->file, "end %" PRId64 " %" PRId64 "\n", recorder->ticks, recorder->score);
    }
    recorder->begun = true;
    recorder->in_round = false;
}

static void begin_round(crm_recorder *recorder, const crm_game_setup *setup) {
    crm_record_end(recorder);
    if (setup->seeded || !crm_app_game(recorder->app)->endless) {
        fprintf(recorder->file, "game %" PRIu64 " ", setup->seed);
    } else {
        fputs("game - ", recorder->file);
    }
    crm_put_plain_text(recorder->file, setup->name);
    fputc('\n', recorder->file);
    recorder->in_round = true;
    recorder->ticks = 0;
}

static void put_change(FILE *file, int64_t tick, const crm_input *input) {
    fprintf(file, "%" PRId64 "%s", tick, input->held ? "" : " -");
    char joint = ' ';
    for (int bit = 0; crm_button_name(bit); bit++) {
        if (input->held >> bit & 1) {
            fprintf(file, "%c%s", joint, crm_button_name(bit));
            joint = '+';
        }
    }
    const double numbers[] = {input->pointer.x, input->pointer.y, input->wheel, input->pointer_2.x,
                              input->pointer_2.y};
    for (int i = 0; i < (input->has_pointer_2 ? 5 : 3); i++) {
        fputc(' ', file);
        crm_put_number(file, numbers[i]);
    }
    fputc('\n', file);
}

void crm_record(void *context, const crm_game_setup *setup, const crm_input *input) {
    crm_recorder *recorder = context;
    if (!input) {
        begin_round(recorder, setup);
    } else {
        if (!recorder->ticks || input->pressed || input->released || input->pointer_moved ||
            input->wheel != 0 || input->pointer_2.x != recorder->pointer_2.x ||
            input->pointer_2.y != recorder->pointer_2.y) {
            put_change(recorder->file, recorder->ticks, input);
        }
        recorder->pointer_2 = input->pointer_2;
        recorder->ticks++;
    }
    recorder->score = crm_app_game(recorder->app)->score;
}
