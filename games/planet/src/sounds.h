// Sounds come after the text that they go with, and give way to anyone who is typing ahead.
#ifndef SOUNDS_H
#define SOUNDS_H

#include "sound.h"

extern const Effect sound_take, sound_opening, sound_magic, sound_laser;
extern const Effect sound_alarm, sound_rumble, sound_geiger, sound_blast;
extern const Tune tune_title, tune_failure, tune_escape;

// The effect is heard when the turn's text is on the screen. A later one replaces it.
void play(const Effect *effect);
void play_pending(void);

void play_tune(const Tune *tune);

#endif
