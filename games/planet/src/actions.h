// The verbs that solve puzzles. Each is given a noun that is at hand; the last three, one held.
#ifndef ACTIONS_H
#define ACTIONS_H

#include "runtime.h"

void open_it(uint8_t target);
void push_it(uint8_t target);
void light_it(uint8_t target);
void shoot_it(uint8_t target);
void throw_it(uint8_t thing);
void wave_it(uint8_t thing);
void rub_it(uint8_t thing);

#endif
