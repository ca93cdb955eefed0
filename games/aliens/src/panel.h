// The instruments around the view. cockpit.py draws the parts that never move.
#ifndef PANEL_H
#define PANEL_H

// Draws the whole cockpit afresh.
void panel_start(void);

// Brings the next few instruments up to date. Doing them all would take a fifth of a picture.
void panel_update(void);

#endif
