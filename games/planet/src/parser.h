#ifndef PARSER_H
#define PARSER_H

#include "runtime.h"

#define NOT_FOUND (-1)

// The last line's indexes into `verbs` and the nouns, or NOT_FOUND.
extern int8_t verb, noun;

// The nouns that IT and BACK stand for, or NOT_FOUND.
extern int8_t it, way_back;

// Whether this line is a HELP that comes straight after another.
extern bool wants_answer;

// Forgets the last attempt, and sets the command that opens play.
void parser_start(void);

// True if the line is a command to carry out. Otherwise the player has been told why not. The line
// may be cut short.
bool parse(char *line);

#endif
