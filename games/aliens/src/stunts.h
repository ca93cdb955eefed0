// Flying for its own sake: the bridge, the main street and landings, and what happens on a miss.
#ifndef STUNTS_H
#define STUNTS_H

void stunts_start(void);
void stunts_tick(void);
void stunts_landed(void);

#endif
