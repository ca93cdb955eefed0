// Reads a Tune's notes into the two voices of voices.s.
#include "input.h"
#include "notes.h"
#include "sound.h"

#define SEMITONES 12
#define SQUARE_WAVE 128

typedef struct {
    uint16_t step; // added to the phase 27,344 times a second
    uint16_t phase;
    uint8_t width; // of the pulse, in 256ths of a wave
} Voice;

extern Voice voices[2];

// The steps of C6 to B6.
static const uint16_t top_octave[SEMITONES] = {2508, 2657, 2815, 2983, 3160, 3348,
                                               3547, 3758, 3981, 4218, 4469, 4735};

static const Tune *playing;
static const uint8_t *melody, *bass;

static void strike(uint8_t note, Voice *voice) {
    if (note == xx) {
        voice->width = 0;
    } else if (note != __) {
        uint8_t octaves_down = 0;
        for (; note < C6; note += SEMITONES) {
            octaves_down++;
        }
        voice->step = top_octave[note - C6] >> octaves_down;
        voice->width = SQUARE_WAVE;
    }
}

void tune_start(const Tune *tune) {
    playing = tune;
    melody = tune->melody;
    bass = tune->bass;
    voices[0].width = voices[1].width = 0;
}

bool tune_step(void) {
    if (*melody == END) {
        return false;
    }
    strike(*melody++, &voices[0]);
    if (bass) {
        if (*bass == END) {
            bass = playing->bass;
        }
        strike(*bass++, &voices[1]);
    }
    voices_play(playing->step_ticks);
    return true;
}

bool tune_play(const Tune *tune) {
    anything_pressed();
    tune_start(tune);
    while (tune_step()) {
        if (anything_pressed()) {
            return false;
        }
    }
    return true;
}
