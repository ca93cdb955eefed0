// The radar: heading up, 512 feet to the pixel, and blind to all but the runway and the attacker.
#ifndef RADAR_H
#define RADAR_H

#include "runtime.h"

#define RADAR_PIXELS 25

typedef struct {
    bool shown;
    int8_t right, ahead; // pixels
} Blip;

extern Blip runway_blip, attacker_blip;

void radar_sweep(void);

#endif
