#ifndef SIGHT_H
#define SIGHT_H

// Draws the gunsight in the middle of the view.
void draw_sight(void);

#endif
