// The three boxes in which the robot carries valves, first in and first out.
#ifndef BOXES_H
#define BOXES_H

#include "places.h"

#define BOXES 3

// Each is EMPTY, or the Code of a loose valve.
extern uint8_t boxes[BOXES];

// The place that each valve belongs to.
extern Place *box_places[BOXES];

// What the action key does: take, put down, or move the boxes along.
void boxes_act(void);

#endif
