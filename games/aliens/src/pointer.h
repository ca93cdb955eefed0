// The arrow that leads to the attacker, or else to the nearest alien, or else home.
#ifndef POINTER_H
#define POINTER_H

#include "runtime.h"

// Over the ground, and roughly.
extern uint16_t target_feet;

// A target that is out of view and too close to turn onto has been overshot.
typedef enum { TARGET_FAR, TARGET_IN_RANGE, TARGET_OVERSHOT } Approach;
extern Approach approach;

void pointer_draw(void);

#endif
