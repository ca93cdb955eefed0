// One game, from the deal to its end.
#ifndef GAME_H
#define GAME_H

#include "runtime.h"

extern uint8_t lives;
extern uint16_t clock;             // BCD
extern uint8_t chambers_activated; // BCD
extern uint8_t turn;               // counts round from each entry to a room

// False once too few valves of some kind are left.
extern bool is_winnable;

typedef enum { PLAYING, WON, OUT_OF_LIVES, OUT_OF_TIME, GAVE_UP } Outcome;

Outcome game_play(void);

// Builds and draws a room, with the robot at its entrance.
void enter_room(uint8_t room);

// Brings `is_winnable` up to date.
void game_count_valves(void);

// Waits until the turn has taken its three frames.
void end_turn(void);

#endif
