// The room's part of the screen.
#ifndef VIEW_H
#define VIEW_H

#include "screen.h"

extern const Cells view;

// Draws it all, unseen, and then colours it.
void view_draw(void);
void view_colour(void);

#endif
