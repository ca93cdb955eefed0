// The arrow that leads to the attacker, or else to the nearest alien, or else home.
#ifndef POINTER_H
#define POINTER_H

#include "runtime.h"

// Over the ground, and roughly.
extern uint16_t target_feet;

// Whether it is an alien, in view and within reach of the guns.
extern bool target_in_range;

void pointer_draw(void);

#endif
