// How far the case has got. Whatever belongs to one room is in that room's state instead.
#ifndef STORY_H
#define STORY_H

#include "runtime.h"

extern bool crane_met, den_found, line_mended, odile_called, invited, cellar_open, music_heard,
    hatch_open, winch_ready, solved;

void story_begin(void);
void story_end(void);

// Says what to do next: a hint, or its answer if that hint was the last one given.
void think(void);

#endif
