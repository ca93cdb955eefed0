// What the verbs do, where no room has anything special to say.
#ifndef ACTIONS_H
#define ACTIONS_H

#include "runtime.h"

// `thing` is the target, or the partner.
void act(uint8_t verb, uint8_t thing);

#endif
