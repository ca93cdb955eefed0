// The three boxes in which the robot carries valves, first in and first out.
#ifndef BOXES_H
#define BOXES_H

#include "advice.h"
#include "places.h"

#define BOXES 3
#define REACH 4
#define ANY_DISTANCE 128

// Each is EMPTY, or the Code of a loose valve.
extern uint8_t boxes[BOXES];

// The place that each valve belongs to.
extern Place *box_places[BOXES];

// What the action key does: take, put down, or move the boxes along. Returns what to say of it.
Advice boxes_act(void);

bool boxes_hold(uint8_t code);

// The first loose valve that is no further than this from the robot, or NULL. REACH stops at its
// head.
Thing *boxes_valve_within(uint8_t distance);

#endif
