#ifndef LAUNCH_H
#define LAUNCH_H

// The view from the ship as it leaves: the planet dwindles to a speck. It takes the whole screen.
void launch_show(void);

#endif
