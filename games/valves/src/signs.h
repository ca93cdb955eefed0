// Signs in the corners of the screen, which say how to walk towards the door on that side.
#ifndef SIGNS_H
#define SIGNS_H

#include <stdint.h>

#define NO_WAY 0xFF

// Shows the signs in `wanted`, as bits by Heading, and no others. The one for `way` flashes.
void signs_show(uint8_t wanted, uint8_t way);

void signs_colour(void);

// For a new backdrop, which has none.
void signs_forget(void);

#endif
