// What the camera shows.
#ifndef VIEW_H
#define VIEW_H

#include "hotel.h"

// The name of the part of town that the shown room is in.
extern const char *map_position;

// What the pointer is on. In the panel, only its `thing` counts.
extern Spot target;

void draw_room(void);

// Draws the room that has just been entered, and names it.
void present(const Instance *room);

// The entry hook of a room in the hotel that needs nothing more.
void enter_hotel_room(Instance *room);

#endif
