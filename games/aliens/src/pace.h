// Keeps the busiest views to ten frames a picture, by drawing less of one that is running late.
#ifndef PACE_H
#define PACE_H

#include "runtime.h"

// Call this as a picture is begun.
void pace_start(void);

// A job of under a frame, or under two.
typedef enum { PACE_SHORT = 1, PACE_LONG = 2 } Job;

bool pace_has_time(Job job);

// Once this is false it stays so for a second, so that ornament does not blink.
bool pace_allows_ornament(void);

#endif
