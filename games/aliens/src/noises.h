// The engine and the effects. Each frame has time for a millisecond of sound, and no more.
#ifndef NOISES_H
#define NOISES_H

// A later one is not cut short by an earlier.
typedef enum {
    NOISE_NONE,
    NOISE_WARNING,
    NOISE_GUNS,
    NOISE_TYRES,
    NOISE_LANDING,
    NOISE_BONUS,
    NOISE_EXPLOSION,
    NOISE_ALARM,
    NOISE_CRASH,
} Noise;

// NOISE_NONE stops any.
void noise_start(Noise noise);

// Call this on the interrupt.
void noise_frame(void);

#endif
