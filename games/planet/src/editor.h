#ifndef EDITOR_H
#define EDITOR_H

#include "menu.h"

// Prompts for a line, from the keys or the stick. It is in capitals, with no spare spaces.
char *read_line(Menu menu);

#endif
