// Typed characters, with a look at the next one so that a pause need not swallow it.
#ifndef KEYS_H
#define KEYS_H

#include "input.h"

// Set by the stick and cleared by a typed letter: whether to offer words to choose from.
extern bool using_stick;

char keys_next(void);

// Whether a character is waiting, or the stick is held: time to cut a sound short.
bool keys_impatient(void);

// Waits a frame. A script that stops here knows that the game has caught up with its typing.
void keys_idle(void);

// Waits for fire or a key. ENTER and SPACE are used up; anything else begins the next line.
void keys_wait(void);

#endif
