// The game's clock. It ticks from the interrupt, so drawing can never hold it up.
#ifndef SIMULATION_H
#define SIMULATION_H

#include "runtime.h"

#define FRAMES_PER_TICK 5
#define FIRST_AIRCRAFT 3

// 0 in a frame that began with a tick.
extern volatile uint8_t frames_since_tick;

// Goes up by one on every tick. Aliens grow when it is a multiple of 128.
extern volatile uint8_t tick_counter;

extern bool invasion_started;
extern uint8_t aircraft_left;
extern volatile bool game_over;

// Sets up a new game, with the clock stopped.
void simulation_start(void);

void simulation_run(void);
void simulation_stop(void);

#endif
