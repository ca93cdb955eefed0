// The game's controls.
#ifndef KEYS_H
#define KEYS_H

#include "input.h"

#define CONTROL_JUMP CONTROL_FIRE
#define CONTROL_ACTION CONTROL_A
#define CONTROL_MAP CONTROL_B

extern const KeyBinding keys[];

// Waits for a fresh press of anything.
void wait_for_key(void);

#endif
