// The movers that a room's plan puts in it: crates, lifts, ferries, cracked blocks and enemies.
#ifndef MACHINES_H
#define MACHINES_H

void machines_update(void);

#endif
