// What adventurers mean by commands that are not quite any of the sixteen verbs.
#ifndef IDIOMS_H
#define IDIOMS_H

#include "runtime.h"

// Rewrites `verb` and `noun`. `noun` becomes NOT_FOUND if it was a tool, and what that is used on
// is still to be read or asked for. `has_target` is whether another name followed it.
void translate_idiom(bool has_target);

// Says why a line that starts with no verb is refused.
void refuse_verb(const char *word);

#endif
