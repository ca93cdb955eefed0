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

// Seats a loose valve and returns true, or moves it towards the socket if it is of the right kind.
bool chamber_attract(Thing *valve);

void chamber_update_sparkle(void);

#endif
