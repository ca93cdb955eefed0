// Repeatable random numbers: a 16-bit xorshift, with a period of 65535.
#ifndef RANDOM_H
#define RANDOM_H

#include "runtime.h"

// The whole state, which may be saved and put back. It is never 0.
extern uint16_t random_seed;

// Starts the sequence that `number` names. Neighbouring numbers give unlike sequences.
void random_start(uint16_t number);

uint16_t random_word(void);
uint8_t random_byte(void);

// From 0 to `limit` - 1, each as likely as the next. `limit` is not 0.
uint8_t random_below(uint8_t limit);

#endif
