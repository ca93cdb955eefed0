// Whole screens, as pack.py packs them.
#ifndef PACKED_H
#define PACKED_H

#include "runtime.h"

extern const uint8_t loading_screen[], briefing_screen[], cockpit_screen[];

void unpack_screen(const uint8_t *packed);

#endif
