// The one alien that is in the air: it climbs, cruises south-west, and comes down on the town.
#ifndef ATTACKER_H
#define ATTACKER_H

#include "geometry.h"

// Its place is kept in units, and copied here.
extern Vector attacker_feet;

extern bool town_lost;

// Puts the speed back, for a new game.
void attacker_start(void);
void attacker_quicken(void);

void attacker_launch(const Vector *field);
void attacker_tick(void);
bool attacker_is_flying(void);

#endif
