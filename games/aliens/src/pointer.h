// The arrow that leads to the alien that is nearest to attacking, or else home.
#ifndef POINTER_H
#define POINTER_H

#include "runtime.h"

// The alien that the arrow leads to, or NOBODY.
extern uint8_t target_alien;

// Over the ground, and roughly.
extern uint16_t target_feet;

// A target that is too close to turn onto has been overshot.
typedef enum {
    TARGET_ASIDE,
    TARGET_ABOVE,
    TARGET_BELOW,
    TARGET_IN_VIEW,
    TARGET_IN_RANGE,
    TARGET_OVERSHOT,
} Approach;
extern Approach approach;

// Whether the aircraft is climbing away from an alien that is out of view below it.
extern bool climbing_away;

void pointer_start(void);
void pointer_draw(void);

#endif
