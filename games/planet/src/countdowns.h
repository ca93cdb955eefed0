// Delayed events: the fuse, the predators' patience and the radiation.
#ifndef COUNTDOWNS_H
#define COUNTDOWNS_H

void start_fuse(void);
void delayed_events(void);

#endif
