// The beeper. Every sound takes the processor's whole time while it lasts, with interrupts on.
#ifndef SOUND_H
#define SOUND_H

#include "runtime.h"

// A run of short tones. Each half of a wave lasts about `period` * 32 T-states.
typedef struct {
    uint8_t period;
    int8_t slide; // added to the period after each tone
    uint8_t tones;
    uint8_t waves; // in each tone
    uint8_t noise; // a mask of random bits to add to each half: 0 is pure, 0x7F a crash
} Effect;

// The period of a pitch from 220 Hz up.
#define HZ(pitch) (54688 / (pitch))

void sound_effect(const Effect *effect);

// Silences effects and tunes, which still take their time.
extern bool sound_muted;

// Two voices, each a note from notes.h for every step. The melody ends with END. The bass may
// be NULL, and starts again when it reaches an END of its own.
typedef struct {
    const uint8_t *melody;
    const uint8_t *bass;
    uint8_t step_ticks; // a tick is 9.4 ms
} Tune;

// Plays to the end and returns true, or returns false as soon as `anything_pressed`.
bool tune_play(const Tune *tune);

// For a game with something to do between the steps. `tune_step` is false at the end.
void tune_start(const Tune *tune);
bool tune_step(void);

// Sounds the notes of the last step for longer.
void voices_play(uint8_t ticks);

#endif
