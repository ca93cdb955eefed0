#ifndef GENERATE_H
#define GENERATE_H

// Makes the world that `world_number` names, and puts the player in its pit.
void generate_world(void);

#endif
