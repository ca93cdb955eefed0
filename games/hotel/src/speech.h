// Conversation, shown a page at a time in place of the panel.
#ifndef SPEECH_H
#define SPEECH_H

#include "phrase.h"

// Returns when the last page has been read.
void say(const char *text);
void describe(uint8_t thing);

#endif
