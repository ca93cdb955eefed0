#ifndef CHANCE_H
#define CHANCE_H

// A turn's random events. Only a roof that has already given warning can kill.
void random_events(void);

#endif
