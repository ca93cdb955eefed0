#include "sounds.h"

#include "console.h"
#include "keys.h"
#include "notes.h"

#include <stddef.h>

const Effect sound_take = {HZ(880), -14, 2, 20, 0};
const Effect sound_opening = {HZ(330), -22, 5, 14, 0x03};
const Effect sound_magic = {HZ(440), -4, 24, 10, 0};
const Effect sound_laser = {HZ(3000), 5, 24, 4, 0};
const Effect sound_alarm = {HZ(260), 20, 2, 16, 0x07};
const Effect sound_rumble = {190, 0, 4, 10, 0x3F};
const Effect sound_geiger = {4, 0, 24, 3, 0x7F};
const Effect sound_blast = {20, 6, 18, 9, 0x7F};

// clang-format off
// One phrase in D minor, which comes back shorter each time.
static const uint8_t title_melody[] = {
    D4, __, __, A4, __, __, F5, __, E5, D5, __, __,  As4, __, __, D5, __, __, A4, __, __, __, __, xx,
    G4, __, __, As4, __, __, E5, __, D5, Cs5, __, __,  D5, __, A4, F4, __, G4, A4, __, __, __, __, xx,
    D4, __, A4, __, F5, E5, D5, __, As4, D5, A4, __,  G4, __, As4, __, E5, D5, Cs5, __, E5, Cs5, A4, xx,
    D5, A5, F6, D6, As5, A5, G5, E6, Cs6, D6, xx, xx,  D6, xx, xx, xx, xx, xx, xx, xx, xx, xx, xx, xx,
    END,
};
static const uint8_t title_bass[] = {
    D2, __, __, D3, __, __, A2, __, __, D3, __, __,  G2, __, __, As2, __, __, F2, __, __, A2, __, __,
    E2, __, __, G2, __, __, A2, __, __, A3, __, __,  As2, __, __, D3, __, __, A2, __, __, Cs3, __, __,
    D2, __, D3, __, A2, __, D3, __, G2, __, F2, __,  E2, __, G2, __, A2, __, A3, __, A2, __, Cs3, __,
    D3, __, A3, __, G3, __, E3, __, A3, D3, xx, xx,  xx, xx, xx, D2, xx, xx, xx, xx, xx, xx, xx, xx,
    END,
};
static const uint8_t failure_melody[] = {F4, __, E4, D4, __, As3, A3, __, Cs4, D4, __, __, END};
static const uint8_t failure_bass[] = {D3, __, __, G2, __, __, A2, __, __, D2, __, __, END};
// The title's phrase, in the major at last.
static const uint8_t escape_melody[] = {
    D4, __, A4, __, Fs5, E5, D5, __, B4, D5, A4, __,  G4, B4, E5, G5, Fs5, E5, A5, __, Cs6, __, D6, __,
    __, __, END,
};
static const uint8_t escape_bass[] = {
    D2, __, D3, __, A2, __, D3, __, G2, __, Fs2, __,  E2, __, G2, __, B2, __, A2, __, A3, __, D3, __,
    __, __, END,
};
// clang-format on

const Tune tune_title = {title_melody, title_bass, 17};
const Tune tune_failure = {failure_melody, failure_bass, 18};
const Tune tune_escape = {escape_melody, escape_bass, 13};

static const Effect *pending;

void play(const Effect *effect) {
    pending = effect;
}

void play_pending(void) {
    if (pending && !keys_impatient()) {
        console_show();
        screen_border(pending == &sound_blast ? RED : BLACK);
        sound_effect(pending);
        screen_border(BLACK);
    }
    pending = NULL;
}

void play_tune(const Tune *tune) {
    tune_start(tune);
    while (!keys_impatient() && tune_step()) {
    }
}
