// The parts of the panel that light up, and the line of scores.
#ifndef LAMPS_H
#define LAMPS_H

// Call this with the cockpit freshly drawn.
void lamps_start(void);

void lamps_show_throttle(void);
void lamps_update(void);

#endif
