// The instruments around the view. cockpit.py draws the parts that never move.
#ifndef PANEL_H
#define PANEL_H

// Draws the whole cockpit afresh.
void panel_start(void);

// Writes the range or the height, in turn. An attack is flown by them, so no picture is too late.
void panel_update_figures(void);

// Brings the next of the other instruments up to date. All would take a fifth of a picture.
void panel_update_dials(void);

#endif
