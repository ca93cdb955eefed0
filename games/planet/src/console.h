// The scrolling text between the two bars. It is buffered, and drawn when the game has to wait.
#ifndef CONSOLE_H
#define CONSOLE_H

#include "row.h"

#define CONSOLE_ROWS (SCREEN_ROWS - 2)

// The rows that are shown: fewer while the stick's words are up.
extern uint8_t console_height;

// The line that is being written.
extern char *console_line;

void console_clear(void);
void console_resize(uint8_t height);

// Adds text. It wraps between words, and pauses before anything unread would scroll away.
void console_write(const char *text);

// The same as far as the first `end`, if there is one. Returns where it stopped.
const char *console_write_until(const char *text, char end);

void console_new_line(void);

// Cuts the line that is being written down to `length` characters.
void console_cut(uint8_t length);

// Everything above the line that is being written has been read, and will be drawn dimmer.
void console_mark_read(void);

// Whether anything has been printed under the last command.
bool console_has_replied(void);

void console_show(void);

// Shows `prompt` in the lower bar until a key or fire is pressed.
void console_pause(const char *prompt);

#endif
