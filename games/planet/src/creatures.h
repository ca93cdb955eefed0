// What the creatures do, and what can be done to them. Being eaten is in countdowns.c.
#ifndef CREATURES_H
#define CREATURES_H

#include "runtime.h"

void creatures_act(void);
void shoot_creature(uint8_t creature);

// Gives the meat to a predator, if one is here to want it.
bool feed_predator(void);

// Something has been thrown.
void distract_predators(void);

#endif
