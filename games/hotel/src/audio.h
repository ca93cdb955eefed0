// The radio's two sounds, and the effects.
#ifndef AUDIO_H
#define AUDIO_H

#include "sound.h"

extern const Effect click_sound, bell_sound, dial_sound, ring_sound, knock_sound, crash_sound,
    found_sound, wrong_chord_sound;

// Starts the waltz from the top. Until it is finished, an eerie tone stands in for its end.
void radio_start(void);
void radio_stop(void);
extern bool waltz_finished;

// Takes about a frame, and plays the radio meanwhile.
void pass_time(void);

#endif
