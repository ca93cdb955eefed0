// An alien that has been hit. Only one explodes at a time.
#ifndef EXPLOSION_H
#define EXPLOSION_H

#include "runtime.h"

#define EXPLOSION_TICKS 27

// Its number, or NOBODY.
extern uint8_t exploding_alien;
extern uint8_t explosion_ticks_left;

// How hard it shakes the aircraft.
extern uint16_t turbulence;

void explosion_start(uint8_t alien, uint16_t units_ahead);
void explosion_tick(void);

#endif
