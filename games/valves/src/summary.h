// The reckoning at the end of a game.
#ifndef SUMMARY_H
#define SUMMARY_H

#include "game.h"

// The first three are BCD.
typedef struct {
    uint8_t activated, not_activated;
    uint16_t crew_lost;
    uint8_t rating; // from 0 to 7
} Summary;

extern Summary summary;

// Saves the room, and fills `summary` from the places.
void summary_reckon(void);

void summary_show(Outcome outcome);

#endif
