#include "noises.h"
#include "aircraft.h"
#include "sound.h"

#define IDLE_FIRING 70
#define FIRING_PER_NOTCH 13
#define IDLE_PULSE 22

typedef struct {
    Effect burst;
    int8_t slide; // added to the period after each burst
    uint8_t bursts;
} Recipe;

static const Recipe recipes[] = {
    [NOISE_WARNING] = {{18, 0, 1, 3, 0}, 0, 3}, [NOISE_GUNS] = {{5, 3, 2, 1, 0x0F}, 2, 6},
    [NOISE_TYRES] = {{9, 0, 1, 5, 0x03}, 0, 6}, [NOISE_LANDING] = {{8, 0, 1, 3, 0}, 2, 6},
    [NOISE_BONUS] = {{20, 0, 1, 3, 0}, -1, 13}, [NOISE_EXPLOSION] = {{4, 0, 1, 1, 0x1F}, 1, 36},
    [NOISE_ALARM] = {{32, 0, 1, 2, 0}, -1, 24}, [NOISE_CRASH] = {{5, 0, 1, 1, 0x3F}, 0, 50},
};

static Noise playing;
static Recipe left;

void noise_start(Noise noise) {
    if (noise == NOISE_NONE || noise >= playing) {
        playing = noise;
        left = recipes[noise];
    }
}

// More throttle fires the engine in more of the frames, and more sharply.
static void fire_engine(void) {
    static Effect pulse = {IDLE_PULSE, 0, 1, 1, 0};
    static uint8_t crank;
    uint8_t rate = IDLE_FIRING + aircraft.throttle * FIRING_PER_NOTCH;
    crank += rate;
    if (crank < rate) {
        pulse.period = IDLE_PULSE - aircraft.throttle;
        sound_effect(&pulse);
    }
}

void noise_frame(void) {
    if (playing != NOISE_NONE) {
        sound_effect(&left.burst);
        left.burst.period += left.slide;
        if (!--left.bursts) {
            playing = NOISE_NONE;
        }
    } else if (aircraft.condition != WRECKED) {
        fire_engine();
    }
}
