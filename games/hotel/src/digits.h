// The number keys, which dial the telephone and choose a floor in the lift.
#ifndef DIGITS_H
#define DIGITS_H

#include "runtime.h"

// If a number has been typed that means something in this room, sets `target` to its finger hole or
// its button.
bool target_typed_number(void);

#endif
