// A wave of aliens, from their landing to the one that flies at the town. They ignore the player.
#ifndef ALIENS_H
#define ALIENS_H

#include "geometry.h"

#define WAVE_SIZE 8
#define FEEDING_SLOTS 2
#define NOBODY 0xFF

// An alien's state. Those between the names are stages of feeding or of growing tentacles.
enum {
    DORMANT = 0,
    FEEDING = 1,
    FIRST_DOUBLING = 8,
    FED = 22,
    SPROUTING = 23,
    LEAVES_FEEDING_SLOT = 24,
    CRUISING = 27,
    DESCENDING = 28,
    GONE = 0xFF,
};

// In the order that they landed.
extern uint8_t alien_states[WAVE_SIZE];
extern uint8_t alien_fields[WAVE_SIZE];
extern uint8_t aliens_landed;

// Each holds an alien's number, or NOBODY.
extern uint8_t feeding_slots[FEEDING_SLOTS];
extern uint8_t attack_slot;

extern uint8_t wave;

// Forgets every alien, for a new game.
void aliens_start(void);

// The stages of a tick.
void aliens_spawn(void);
void aliens_grow(void);
void aliens_fill_slots(void);
void aliens_test_wave(void);

// Scores an alien and takes it away.
void alien_remove(uint8_t alien);

// Its size is 1, 2, 4 or 8: this many doublings.
uint8_t alien_doublings(uint8_t alien);

// Where it stands or flies, in feet.
const Vector *alien_position(uint8_t alien);

#endif
