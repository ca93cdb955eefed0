// Builds a room from its plan: the walls, the things and the backdrop.
#ifndef ROOM_H
#define ROOM_H

#include "plans.h"

void room_build(const Plan *plan);

#endif
