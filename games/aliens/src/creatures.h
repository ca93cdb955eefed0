// Draws the aliens.
#ifndef CREATURES_H
#define CREATURES_H

void creatures_draw(void);

// Draws an attacker at `origin`, which is none of the wave's.
void raider_draw(void);

#endif
