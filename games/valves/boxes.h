// The three boxes in which the robot carries valves, first in and first out.
#ifndef BOXES_H
#define BOXES_H

#include <stdint.h>

#define BOXES 3

// Each is EMPTY, or the Code of a loose valve.
extern uint8_t boxes[BOXES];

// What the action key does: take, put down, or move the boxes along.
void boxes_act(void);

#endif
