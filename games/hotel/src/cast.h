// The six people: where they are, and how they are drawn and moved.
#ifndef CAST_H
#define CAST_H

#include "hotel.h"

// An actor's x is its left edge and its y is its waist. One who is not STANDING is behind
// furniture.
enum { STANDING = 104, BEHIND_THE_DESK = 80, FIGURE_WIDTH = 16 };

extern Actor cast[ODILE - VERA + 1];
#define ACTOR(person) (&cast[(person)-VERA])

// Vera and Otto, one way round or the other.
extern uint8_t playing, resting;
extern Actor *player, *partner;

// Takes over Vera or Otto, and shows the room that they are in.
void play_as(uint8_t person);

// Stands someone in a room, clear of the player's character or the partner.
void place(Actor *actor, Instance *room, uint8_t x);

// Moves the player to another room, and shows it.
void go_to(uint16_t identity, uint8_t x);

// Adds everyone but the player to the stage.
void draw_others(void);
// Adds the player, after saving what is behind.
void draw_player(void);

// Fire hurries the walk.
void walk_to(uint8_t x);
void walk_beside(const Cells *cells);

#endif
