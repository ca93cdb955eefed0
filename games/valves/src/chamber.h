// A chamber's socket: how it calls for a valve, draws it in and is activated.
#ifndef CHAMBER_H
#define CHAMBER_H

#include "plans.h"

// The chamber that is shown, or NULL.
extern const Chamber *chamber;

// NULL if the room is not one.
const Chamber *chamber_find(uint8_t room);

// Makes the room's plinth the socket of `chamber`.
void chamber_fit_socket(Thing *plinth);

// Whether a mine leaves no room to stand on the socket. `chamber_survey` finds out, in a built
// room.
extern bool socket_is_covered;
void chamber_survey(void);

// Whether a thing is lower than the socket's top, and whether it is on or above it.
bool chamber_is_too_low(const Thing *thing);
bool chamber_is_over_socket(const Thing *thing);

// Seats a loose valve and returns true, or moves it towards the socket if it is of the right kind.
bool chamber_attract(Thing *valve);

void chamber_update_sparkle(void);

#endif
