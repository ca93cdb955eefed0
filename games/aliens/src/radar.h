// The radar: heading up, 512 feet to the pixel, and blind to all but the runway and the attacker.
#ifndef RADAR_H
#define RADAR_H

#include "runtime.h"

typedef enum { RUNWAY_ECHO, ATTACKER_ECHO } Echo;

typedef struct {
    bool shown;
    int8_t right, ahead; // pixels
} Blip;

// Notes where everything is. The sums wait for `radar_blip`, which keeps the tick short.
void radar_sweep(void);

// Where the last sweep found it.
const Blip *radar_blip(Echo echo);

#endif
