// Tappet, whom the player steers.
#ifndef ROBOT_H
#define ROBOT_H

#include "keys.h"
#include "things.h"

#define NO_EXIT 0xFF

// Whether it ended its last turn on something.
extern bool robot_stands;

// It will not walk until the stick moves, lest it walk straight back into what killed it.
extern bool robot_is_dazed;

// Chooses where the next `robot_appear` will be: in the middle of the room, or in the doorway that
// the robot is walking into.
void robot_start(void);
void robot_cross(void);

void robot_appear(void);

// Plays a turn, given the controls that have gone down since the last.
void robot_update(uint8_t pressed);

// The Heading of the door that it has gone through, or NO_EXIT.
uint8_t robot_exit(void);

#endif
