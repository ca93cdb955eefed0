// The pilot's controls, gathered over the five frames of a tick so that a short tap does little.
#ifndef STICK_H
#define STICK_H

#include "input.h"

enum {
    TRIGGER = CONTROL_FIRE,
    MORE_POWER = CONTROL_A,
    LESS_POWER = CONTROL_B,
    ROLL_OVER = CONTROL_C,
};

typedef struct {
    int8_t right, back; // frames, from -5 to 5
    uint8_t buttons;    // those that were down in any of them
} Stick;

extern Stick stick;

// Makes up climb. Otherwise up is forward, as in an aircraft.
extern bool stick_reversed;

// Set in any frame that the key is down.
extern volatile bool pause_wanted;

extern const KeyBinding flying_keys[];

void stick_sample(void);
void stick_forget(void);

#endif
