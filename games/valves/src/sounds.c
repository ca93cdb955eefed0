#include "sounds.h"

#include "notes.h"

const Effect sound_step = {HZ(1800), 0, 1, 1, 0};
const Effect sound_jump = {HZ(1500), -6, 3, 2, 0};
const Effect sound_spring = {HZ(1000), -12, 4, 1, 0};
const Effect sound_thud = {HZ(900), 0, 1, 2, 0x1F};
const Effect sound_crumble = {HZ(4000), 4, 3, 2, 0x1F};
const Effect sound_take = {HZ(1200), -9, 3, 3, 0};
const Effect sound_put = {HZ(2000), 9, 3, 3, 0};
const Effect sound_refusal = {HZ(220), 0, 1, 2, 0};
const Effect sound_life = {HZ(1100), -6, 6, 3, 0};
const Effect sound_crash = {HZ(1200), 8, 8, 6, 0x7F};

void sound_chime(uint8_t number) {
    static const uint8_t periods[] = {HZ(262), HZ(330), HZ(392), HZ(523)};
    Effect chime = {periods[number % 4] >> (number / 8), 0, 1, 12 + number, 0};
    sound_effect(&chime);
}

// clang-format off
static const uint8_t title_melody[] = {
    D4, __, A4, __, G4, F4, E4, F4,   D4, __, __, xx, A3, __, C4, __,
    D4, __, A4, __, C5, B4, G4, B4,   A4, __, __, __, __, __, xx, xx,
    As4, __, D5, __, C5, As4, A4, G4, A4, __, F4, __, D4, __, F4, __,
    G4, __, As4, A4, G4, F4, E4, Cs4, D4, __, __, __, __, __, xx, xx,
    END,
};
static const uint8_t title_bass[] = {
    D2, xx, D3, xx, A2, xx, D3, xx,   D2, xx, D3, xx, A2, xx, C3, xx,
    F2, xx, F3, xx, G2, xx, G3, xx,   A2, xx, E3, xx, A2, xx, E3, xx,
    G2, xx, D3, xx, G2, xx, D3, xx,   F2, xx, D3, xx, A2, xx, D3, xx,
    G2, xx, D3, xx, A2, xx, E3, xx,   D2, xx, A2, xx, D3, __, xx, xx,
    END,
};

static const uint8_t thaw_melody[] = {
    D4, __, A4, __, G4, Fs4, E4, Fs4, D4, __, Fs4, __, A4, __, D5, __,
    B4, __, D5, __, Cs5, B4, A4, G4,  Fs4, __, A4, __, E4, __, __, xx,
    G4, __, B4, __, A4, __, Cs5, __,  D5, __, __, __, __, __, __, xx,
    END,
};
static const uint8_t thaw_bass[] = {
    D3, __, __, __, A2, __, __, __,   D3, __, __, __, Fs3, __, __, __,
    G3, __, __, __, E3, __, __, __,   D3, __, __, __, A2, __, __, __,
    G2, __, __, __, A2, __, __, __,   D3, __, A2, __, D2, __, __, xx,
    END,
};

static const uint8_t dance_melody[] = {
    G4, B4, D5, G5, __, D5, E5, C5, A4, D5, __, xx,
    B4, D5, G5, B5, __, G5, A5, Fs5, D5, G5, __, xx,
    E5, G5, E5, D5, G5, D5, C5, A4, Fs4, A4, __, xx,
    G4, B4, D5, G5, D5, B4, A4, D5, Fs5, G5, __, __, __, __, xx,
    END,
};
static const uint8_t dance_bass[] = {G2, xx, G3, D3, xx, G3, C3, xx, D3, G2, xx, D3, END};

static const uint8_t lament_melody[] = {
    A4, __, G4, F4, E4, __, F4, __, D4, __, As3, __, A3, __, Cs4, __, D4, __, __, __, xx, END,
};
static const uint8_t lament_bass[] = {
    D3, __, __, __, A2, __, __, __, As2, __, G2, __, A2, __, __, __, D2, __, __, __, xx, END,
};
// clang-format on

const Tune tune_title = {title_melody, title_bass, 16};
const Tune tune_thaw = {thaw_melody, thaw_bass, 22};
const Tune tune_dance = {dance_melody, dance_bass, 14};
const Tune tune_lament = {lament_melody, lament_bass, 24};
