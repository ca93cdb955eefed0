// One picture of the view from the cockpit.
#ifndef PICTURE_H
#define PICTURE_H

// Fixes the camera and the bullets. No tick may come during it, so call it early in a frame.
void picture_start(void);

// Draws out of sight, for `view_show`.
void picture_draw(void);

#endif
