// The colours of the view: the sky, the ground, and a tint on whatever should catch the eye.
#ifndef HORIZON_H
#define HORIZON_H

#include "screen.h"

// Call this at the start of a picture, with the sky's colour, and `horizon_paint` at its end.
void horizon_find(uint8_t sky);
void horizon_paint(void);

// Has `horizon_paint` tint the cells under a rectangle of the view's pixels.
typedef struct {
    uint8_t left, top, right, bottom;
} Patch;

void tint(const Patch *patch);

// Makes it hold those vertices of the last shape that are in view.
void widen_patch(Patch *patch);

#endif
