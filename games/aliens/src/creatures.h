// Draws the aliens.
#ifndef CREATURES_H
#define CREATURES_H

void creatures_draw(void);

#endif
