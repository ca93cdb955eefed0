// Leads the player to a valve for FIRST_CHAMBER and then there, and with any valve to a second.
#ifndef GUIDE_H
#define GUIDE_H

#include "advice.h"

// Puts up the signs for this room and these boxes, and returns what to say with them.
Advice guide_update(void);

#endif
