// The effects and tunes.
#ifndef SOUNDS_H
#define SOUNDS_H

#include "sound.h"

// These come in the course of a turn, so each takes under a fifth of a frame.
extern const Effect sound_step, sound_jump, sound_spring, sound_thud, sound_crumble;

extern const Effect sound_take, sound_put, sound_refusal, sound_life, sound_crash;
extern const Tune tune_title, tune_thaw, tune_dance, tune_lament;

// One of sixteen rising notes.
void sound_chime(uint8_t number);

#endif
