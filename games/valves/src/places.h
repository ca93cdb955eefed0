// The 36 places, which remember every valve and extra life in the ship.
#ifndef PLACES_H
#define PLACES_H

#include "things.h"

#define PLACES 36

typedef struct {
    Point point;
    uint8_t room;
} Location;

typedef struct {
    uint8_t content; // a Code: EMPTY while its valve is carried
    Location start, now;
} Place;

extern Place places[PLACES];

// The kind of the first place, from 0 to 3, and which in every sixteen has a life, from 0 to 15.
extern uint8_t deal_start, deal_count;

// Puts every place back at its start, and fills it.
void deal_places(void);

// The first place in a room whose content is of a FAMILY, or NULL.
const Place *place_in(uint8_t room, uint8_t family);

#endif
