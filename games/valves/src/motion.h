// How things move: against the walls, against each other, and under gravity.
#ifndef MOTION_H
#define MOTION_H

#include "things.h"

// The speed of belts, ferries and anything that is pushed.
#define GLIDE_SPEED 2

// The space inside the walls, and the doors as bits by Heading. Only the robot fits a door.
extern Span walls[3];
extern uint8_t doors;
#define DOOR(heading) (1 << (heading))
#define DOOR_LOW (ROOM_CENTRE - CELL)
#define DOOR_HIGH (ROOM_CENTRE + CELL)

// What stopped the last `slide` or `fall`. NULL is nothing, a wall or the floor.
extern Thing *bumped;

// The Code of the last deadly thing that the robot touched.
extern uint8_t robot_killer;

// Moves a thing whatever is in the way.
void shift(Thing *thing, uint8_t heading, uint8_t distance);

// Moves a thing as far as it can go, and returns whether that was all the way.
bool slide(Thing *thing, uint8_t heading, uint8_t distance);

// Slides one unit along each of U and V, towards the middle of another thing.
void slide_towards(Thing *thing, const Thing *goal);

// Raises a thing by one, with all that stands on it, or returns false.
bool hoist(Thing *thing);

// A turn of gravity, and of being carried. Returns whether the thing stands, on `bumped`.
bool fall(Thing *thing);

// Whether the robot is partly or wholly in a doorway along this axis.
bool robot_is_outside(uint8_t axis);

#endif
