/* Sounds made from sine waves and noise. */
#ifndef CRM_GAMES_APP_SYNTH_H
#define CRM_GAMES_APP_SYNTH_H

#include "games/game.h"

enum {
    CRM_VOICES = 64
};

/* One fading tone, or a band of noise about its frequency. */
typedef struct crm_tone {
    float delay, life;      /* in seconds */
    float from, to;         /* the frequency glides between these */
    float gain, brightness; /* brightness adds harmonics */
    bool noisy;
} crm_tone;

typedef struct crm_voice {
    crm_tone tone;
    float age; /* it is silent from tone.delay + tone.life */
    float left, right;
    float phase, low, band;
} crm_voice;

/* All zeros is silence. */
typedef struct crm_synth {
    crm_voice voices[CRM_VOICES];
    int32_t next;
    uint32_t noise;
} crm_synth;

/* With no voice free, it takes the place of an old one. */
void crm_synth_play(crm_synth *synth, crm_sound sound);
void crm_synth_mix(crm_synth *synth, float *samples, int32_t frames, int32_t rate);

#endif
