// The Kempston mouse. On a machine that has none, it never moves or clicks.
#ifndef MOUSE_H
#define MOUSE_H

#include "runtime.h"

enum { RIGHT_BUTTON = 1, LEFT_BUTTON = 2 };

// How far it has moved since the `mouse_read` before.
extern int8_t mouse_right, mouse_down;

// Call this at the start of the interrupt, while the bus is idle.
void mouse_read(void);

// The buttons that have gone down since the last call.
uint8_t mouse_clicks(void);

#endif
