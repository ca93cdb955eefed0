// A lattice of tufts, fixed to the ground, whose drift shows speed and whose size shows height.
#ifndef GROUND_H
#define GROUND_H

// Sets out the tables of tufts.s in low memory.
void tufts_start(void);

void ground_draw(void);

#endif
