#include "games/app/synth.h"
#include "games/kit/kit.h"
#include <string.h>

enum {
    MOST_TONES = 5
};

#define ATTACK 0.003F
#define TONE(delay, life, from, to, gain, brightness)                                              \
    { delay, life, from, to, gain, brightness, false }
#define NOISE(life, from, to, gain)                                                                \
    { 0, life, from, to, gain, 0, true }

/* The notes all belong to C major, so that sounds which overlap agree. */
static const crm_tone recipes[CRM_SOUND_TYPES][MOST_TONES] = {
    [CRM_SOUND_TICK] = {TONE(0, 0.04F, 900, 600, 0.3F, 0), NOISE(0.02F, 2500, 2000, 0.2F)},
    [CRM_SOUND_PING] = {TONE(0, 0.16F, 2093, 2093, 0.2F, 0), TONE(0, 0.06F, 5650, 5650, 0.08F, 0)},
    [CRM_SOUND_BUMPER] = {TONE(0, 0.12F, 170, 60, 0.55F, 0.2F), TONE(0, 0.5F, 784, 784, 0.3F, 0),
                          TONE(0, 0.25F, 2164, 2164, 0.12F, 0), NOISE(0.03F, 1800, 900, 0.3F)},
    [CRM_SOUND_SLING] = {TONE(0, 0.13F, 420, 130, 0.5F, 0.4F), NOISE(0.05F, 2200, 800, 0.4F)},
    [CRM_SOUND_FLIPPER] = {TONE(0, 0.08F, 130, 65, 0.55F, 0.5F), NOISE(0.04F, 1400, 600, 0.45F)},
    [CRM_SOUND_LAUNCH] = {TONE(0, 0.1F, 110, 55, 0.5F, 0.3F), TONE(0, 0.4F, 196, 784, 0.2F, 0.3F),
                          NOISE(0.35F, 500, 3000, 0.3F)},
    [CRM_SOUND_TARGET] = {NOISE(0.04F, 1900, 1200, 0.5F), TONE(0.01F, 0.3F, 659, 659, 0.3F, 0.3F)},
    [CRM_SOUND_CHIME] = {TONE(0, 0.45F, 1047, 1047, 0.22F, 0.1F),
                         TONE(0.07F, 0.6F, 1568, 1568, 0.2F, 0.1F)},
    [CRM_SOUND_FANFARE] = {TONE(0, 0.35F, 523, 523, 0.24F, 0.4F),
                           TONE(0.09F, 0.35F, 659, 659, 0.24F, 0.4F),
                           TONE(0.18F, 0.4F, 784, 784, 0.24F, 0.4F),
                           TONE(0.3F, 1.1F, 1047, 1047, 0.26F, 0.4F),
                           TONE(0.3F, 1.1F, 262, 262, 0.22F, 0.3F)},
    [CRM_SOUND_NUDGE] = {TONE(0, 0.16F, 95, 50, 0.7F, 0.2F), NOISE(0.08F, 300, 150, 0.5F)},
    [CRM_SOUND_BUZZ] = {TONE(0, 0.7F, 110, 110, 0.3F, 1), TONE(0, 0.7F, 116, 116, 0.3F, 1)},
    [CRM_SOUND_DRAIN] = {TONE(0, 0.8F, 392, 98, 0.35F, 0.4F), TONE(0.3F, 0.3F, 90, 50, 0.45F, 0)},
    [CRM_SOUND_BLOW] = {NOISE(0.3F, 700, 900, 0.22F)},
    [CRM_SOUND_MERGE] = {TONE(0, 0.17F, 262, 784, 0.45F, 0), TONE(0.05F, 0.3F, 784, 784, 0.1F, 0)},
    [CRM_SOUND_POP] = {TONE(0, 0.05F, 700, 1700, 0.35F, 0), NOISE(0.04F, 3500, 2500, 0.4F)},
    [CRM_SOUND_CLACK] = {TONE(0, 0.035F, 2900, 2700, 0.5F, 0), TONE(0, 0.02F, 4700, 4400, 0.25F, 0),
                         NOISE(0.015F, 3800, 3000, 0.5F)},
    [CRM_SOUND_POCKET] = {TONE(0, 0.14F, 190, 95, 0.55F, 0.3F), NOISE(0.07F, 600, 300, 0.4F),
                          TONE(0.16F, 0.09F, 310, 200, 0.25F, 0.3F),
                          TONE(0.28F, 0.04F, 1900, 1800, 0.12F, 0)},
    [CRM_SOUND_OVER] = {TONE(0, 0.6F, 523, 523, 0.25F, 0.3F),
                        TONE(0.22F, 0.6F, 440, 440, 0.25F, 0.3F),
                        TONE(0.44F, 0.6F, 349, 349, 0.25F, 0.3F),
                        TONE(0.7F, 1.5F, 262, 262, 0.28F, 0.3F),
                        TONE(0.7F, 1.5F, 392, 392, 0.16F, 0.1F)},
};

static float time_left(const crm_voice *voice) {
    return voice->tone.delay + voice->tone.life - voice->age;
}

/* Voices are taken in turn, so if none is silent, the next is among the oldest. */
static crm_voice *take_voice(crm_synth *synth) {
    for (int tried = 0; tried < CRM_VOICES && time_left(&synth->voices[synth->next]) > 0; tried++) {
        synth->next = (synth->next + 1) % CRM_VOICES;
    }
    crm_voice *voice = &synth->voices[synth->next];
    synth->next = (synth->next + 1) % CRM_VOICES;
    return voice;
}

void crm_synth_play(crm_synth *synth, crm_sound sound) {
    float pitch = (float)crm_within(sound.pitch, 0.125, 8);
    double volume = crm_within(sound.volume, 0, 1), pan = crm_within(sound.pan, -1, 1);
    const crm_tone *tones = recipes[sound.type];
    for (int i = 0; i < MOST_TONES && tones[i].life > 0; i++) {
        crm_voice *voice = take_voice(synth);
        *voice = (crm_voice){.tone = tones[i],
                             .left = (float)(volume * sqrt((1 - pan) / 2)),
                             .right = (float)(volume * sqrt((1 + pan) / 2))};
        voice->tone.from *= pitch;
        voice->tone.to *= pitch;
    }
}

/* `turns` is the share of a cycle that one sample takes. */
static float next_wave(crm_synth *synth, crm_voice *voice, float turns) {
    if (voice->tone.noisy) {
        /* A state-variable filter, which is stable while `tuning` stays under 1. */
        synth->noise = synth->noise * 1664525U + 1013904223U;
        float white = (float)(synth->noise >> 8) / 0x800000 - 1;
        float tuning = (float)crm_within(CRM_TURN * turns, 0, 0.9);
        voice->low += tuning * voice->band;
        voice->band += tuning * (white - voice->low - 0.7F * voice->band);
        return 2 * voice->band;
    }
    voice->phase += turns;
    voice->phase -= floorf(voice->phase);
    float wave = turns < 0.45F ? sinf((float)CRM_TURN * voice->phase) : 0;
    return wave + voice->tone.brightness * wave * (1.5F - 2 * wave * wave);
}

static void mix_voice(crm_synth *synth, crm_voice *voice, float *samples, int32_t frames,
                      float step) {
    const crm_tone *tone = &voice->tone;
    for (int32_t i = 0; i < frames && time_left(voice) > 0; i++) {
        float age = voice->age - tone->delay;
        voice->age += step;
        if (age >= 0) {
            float left = 1 - age / tone->life;
            float hertz = tone->to + (tone->from - tone->to) * left * left;
            float loudness = tone->gain * left * left * left * (age < ATTACK ? age / ATTACK : 1);
            float value = loudness * next_wave(synth, voice, hertz * step);
            samples[2 * i] += value * voice->left;
            samples[2 * i + 1] += value * voice->right;
        }
    }
}

void crm_synth_mix(crm_synth *synth, float *samples, int32_t frames, int32_t rate) {
    memset(samples, 0, 2 * (size_t)frames * sizeof *samples);
    for (int i = 0; i < CRM_VOICES; i++) {
        mix_voice(synth, &synth->voices[i], samples, frames, 1 / (float)rate);
    }
    /* Many sounds at once are squeezed, not cut off. */
    for (int32_t i = 0; i < 2 * frames; i++) {
        samples[i] /= sqrtf(1 + samples[i] * samples[i]);
    }
}
