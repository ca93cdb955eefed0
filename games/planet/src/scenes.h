// What rooms look like. Each level deals its rooms from its own pack of scenes.
#ifndef SCENES_H
#define SCENES_H

#include "world.h"

#define LEVEL_SCENES 20

// After the three packs come the two scenes that every world has.
enum { PIT_SCENE = LEVELS * LEVEL_SCENES, SHIP_SCENE, SCENES };

// A name follows "the".
const char *room_name(uint8_t room);
const char *room_description(uint8_t room);

#endif
