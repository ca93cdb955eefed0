// Scores, which are all multiples of ten and are kept in tens.
#ifndef SCORE_H
#define SCORE_H

#include "runtime.h"

#define TENS(points) ((points) / 10)

extern uint16_t score_tens, best_tens;

// What `score_add` last added.
extern uint8_t last_award_tens;

void score_add(uint8_t tens);

#endif
