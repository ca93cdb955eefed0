// The map of the rooms that have been seen, which is also the pause.
#ifndef MAP_H
#define MAP_H

#include <stdbool.h>

// Covers the room until a key is pressed. False means that the player gives up.
bool map_show(void);

#endif
