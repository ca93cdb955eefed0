// Printing the story.
#ifndef PROSE_H
#define PROSE_H

#include "runtime.h"

// The result lasts until the next call.
const char *decimal(uint16_t number);

// `say` leaves the line open, and `tell` ends it. `name` takes the place of the %.
void say(const char *text);
void say_of(const char *text, const char *name);
void tell(const char *text);
void tell_of(const char *text, const char *name);

// A line of capitals.
void tell_heading(const char *name);

// Says what goes before an item of a list: nothing, a comma or, for the last, `conjunction`.
void say_separator(uint8_t index, uint8_t count, const char *conjunction);

#endif
