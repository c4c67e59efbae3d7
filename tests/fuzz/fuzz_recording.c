/* Any bytes are refused, are no recording, or are rounds whose inputs a replay can follow. */
#include "as_file.h"
#include "cli/play/recording.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool can_be_followed(const crm_recording *recording, const crm_round *round) {
    if (!*round->name || round->end_change > recording->change_count ||
        round->ticks > CRM_MAX_RECORDED_TICKS) {
        return false;
    }
    int64_t last = -1;
    for (size_t i = round->first_change; i < round->end_change; i++) {
        if (recording->changes[i].tick <= last) {
            return false;
        }
        last = recording->changes[i].tick;
    }
    return last < round->ticks;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    crm_recording recording = {0};
    int refused = crm_read_recording(&recording, as_file(data, size));
    for (size_t i = 0; !refused && i < recording.round_count; i++) {
        if (!can_be_followed(&recording, &recording.rounds[i])) {
            abort();
        }
    }
    crm_release_recording(&recording);
    return 0;
}
