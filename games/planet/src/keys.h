// The keys and the stick, with a look ahead so that a pause or a tune need not swallow any.
#ifndef KEYS_H
#define KEYS_H

#include "input.h"

// Set by the stick and cleared by a typed letter: whether to offer words to choose from.
extern bool using_stick;

char keys_next(void);

// The controls that have gone down since the last call.
uint8_t keys_stick(void);

// Whether a character or a press of fire is waiting: time to cut a sound short.
bool keys_impatient(void);

// Waits a frame. A script that stops here knows that the game has caught up with its typing.
void keys_idle(void);

// Waits for fire or a key. ENTER and SPACE are used up; anything else begins the next line.
void keys_wait(void);

#endif
