// Matching what was typed, which is in capitals, against names in either case.
#ifndef WORDS_H
#define WORDS_H

#include "runtime.h"

const char *skip_spaces(const char *typed);
const char *next_word(const char *typed);

// Whether the first word of `typed` is a whole word of `name`.
bool word_is_in(const char *typed, const char *name);

// Whether they all are.
bool words_are_in(const char *typed, const char *name);

// Whether the first word of `typed` is just the first letter of `name`.
bool is_initial(const char *typed, const char *name);

#endif
