// What happens outside the simulator: choosing a world, the briefing and the Examiner's verdicts.
#ifndef EXAM_H
#define EXAM_H

#include "runtime.h"

#define ATTEMPTS 5

// From 1 to ATTEMPTS.
extern uint8_t attempt;

void exam_welcome(void);
void exam_choose_world(void);

// Makes the world while the player reads.
void exam_brief(void);

// Ends an attempt, and counts it.
void exam_verdict(void);

#endif
