#include "audio.h"

#include <stddef.h>

#include "notes.h"

enum { SLICE_TICKS = 2, SLICES_PER_BEAT = 14 };

const Effect click_sound = {HZ(1500), 0, 1, 4, 0};
const Effect bell_sound = {HZ(1760), 0, 2, 200, 0};
const Effect dial_sound = {HZ(400), 0, 1, 3, 0x3F};
const Effect ring_sound = {HZ(450), 0, 1, 150, 0x07};
const Effect knock_sound = {HZ(230), 0, 1, 8, 0x0F};
const Effect crash_sound = {HZ(1200), 4, 20, 20, 0x7F};
const Effect found_sound = {HZ(700), -12, 4, 40, 0};
const Effect wrong_chord_sound = {HZ(520), 7, 5, 50, 0};

// clang-format off
static const uint8_t waltz_melody[] = {
    A4,  __, D5,   F5,  __, E5,   D5,  Cs5, D5,   A4, __, __,
    As4, __, D5,   G5,  __, F5,   E5,  D5,  E5,   A4, __, __,
    A4,  __, D5,   F5,  __, A5,   As5, A5,  G5,   D5, __, __,
    F5,  E5, D5,   Gs4, __, B4,   Cs5, __,  E5,   A5, __, xx,   END,
};
static const uint8_t waltz_bass[] = {
    D3, F3,  A3,   A2, F3,  A3,   D3, F3, A3,   A2, F3, A3,
    G2, G3, As3,   D3, G3, As3,   A2, G3, Cs4,  E3, G3, Cs4,
    D3, F3,  A3,   A2, F3,  A3,   G2, G3, As3,  D3, G3, As3,
    A2, F3,  A3,   E3, Gs3, D4,   A2, G3, Cs4,  A3, __, xx,   END,
};
static const uint8_t finale_melody[] = {
    Fs5, __,  A5,   D6, __,  Cs6,   B5, G5, B5,   A5, __, Fs5,
    G5,  Fs5, E5,   A4, Cs5, E5,    D5, __, A5,   D6, __, xx,   END,
};
static const uint8_t finale_bass[] = {
    D3, Fs3, A3,   A2, Fs3, A3,    G2, G3,  B3,   D3, Fs3, A3,
    E3, G3,  B3,   A2, G3,  Cs4,   D3, Fs3, A3,   D3, __,  xx,   END,
};
// A semitone apart, the two voices beat against each other.
static const uint8_t eerie_melody[] = {E6, __, __, Ds6, __, __, xx, xx, END};
static const uint8_t eerie_bass[]   = {F6, __, __, E6,  __, __, xx, xx, END};
// clang-format on

const Tune waltz = {waltz_melody, waltz_bass, SLICE_TICKS};
const Tune eerie_tone = {eerie_melody, eerie_bass, SLICE_TICKS};
static const Tune finale = {finale_melody, finale_bass, SLICE_TICKS};

// Null is silence.
const Tune *now_playing;
bool waltz_finished;
static uint8_t slices_left;

static void play(const Tune *tune) {
    now_playing = tune;
    slices_left = 0;
    tune_start(tune);
}

void radio_start(void) {
    play(&waltz);
}

void radio_stop(void) {
    now_playing = NULL;
}

void pass_time(void) {
    if (!now_playing) {
        wait_frame();
    } else if (slices_left) {
        slices_left--;
        voices_play(SLICE_TICKS);
    } else if (tune_step()) {
        slices_left = SLICES_PER_BEAT - 1;
    } else if (now_playing != &waltz) {
        play(&waltz);
    } else {
        play(waltz_finished ? &finale : &eerie_tone);
    }
}
