#ifndef PARSER_H
#define PARSER_H

#include "runtime.h"

#define NOT_FOUND (-1)

// The last line's indexes into `verbs` and the nouns, or NOT_FOUND.
extern int8_t verb, noun;

// True if the line is a command to carry out. Otherwise the player has been told why not.
bool parse(const char *line);

#endif
