// Two guns that fire together, and what their bullets hit.
#ifndef GUNS_H
#define GUNS_H

#include "geometry.h"

#define GUNS 2

typedef struct {
    Vector at; // feet
    bool flying;
} Bullet;

extern Bullet bullets[GUNS];

// Feet a tick.
extern Vector bullet_flight;

// Whether a bullet went through an alien on the last tick, in view or not.
extern bool bullet_struck;

void guns_start(void);
bool bullets_in_flight(void);

// Moves the bullets, or fires if there are none and `trigger` is set.
void guns_tick(bool trigger);

// Starts an explosion if a bullet has just passed through an alien that is in view.
void guns_test_hits(void);

#endif
