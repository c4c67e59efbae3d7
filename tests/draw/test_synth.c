#include "games/app/synth.h"
#include "support/check.h"

#include <math.h>

enum {
    RATE = 22050,
    FRAMES = RATE / 10
};

/* The loudest sample on each side in the next tenth of a second. */
static carom_vec peaks(crm_synth *synth) {
    float samples[2 * FRAMES];
    crm_synth_mix(synth, samples, FRAMES, RATE);
    carom_vec peak = {0, 0};
    for (int i = 0; i < FRAMES; i++) {
        assert_true(isfinite(samples[2 * i] + samples[2 * i + 1]));
        peak = (carom_vec){fmax(peak.x, fabsf(samples[2 * i])),
                           fmax(peak.y, fabsf(samples[2 * i + 1]))};
    }
    return peak;
}

TEST(every_sound_is_heard_from_its_side_and_ends) {
    for (int type = 0; type < CRM_SOUND_TYPES; type++) {
        crm_synth synth = {0};
        crm_synth_play(&synth, (crm_sound){(crm_sound_type)type, 1, 1, -1});
        carom_vec peak = peaks(&synth);
        assert_below(0.05, peak.x);
        assert_near(peak.y, 0, 0);
        for (int tenth = 0; tenth < 25; tenth++) {
            peak = peaks(&synth);
        }
        assert_near(peak.x, 0, 0);
    }
}

TEST(a_din_stays_in_range) {
    crm_synth synth = {0};
    for (int i = 0; i < 500; i++) {
        crm_synth_play(&synth, (crm_sound){(crm_sound_type)(i % CRM_SOUND_TYPES), 9, i * 0.1, 0});
    }
    assert_near(peaks(&synth).x, 0.75, 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_heard_from_its_side_and_ends),
        cmocka_unit_test(a_din_stays_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
