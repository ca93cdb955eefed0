// Breaks up a wireframe.
#ifndef DEBRIS_H
#define DEBRIS_H

#include "runtime.h"

// Throws the vertices of the last shape to be placed about, as an explosion so many ticks old
// would.
void scatter(uint8_t age, uint8_t doublings);

#endif
