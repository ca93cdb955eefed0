// An attack on the town, seen from just outside it. The rules' clock is stopped meanwhile.
#ifndef RAID_H
#define RAID_H

#include "runtime.h"

// Clears the instruments away, to make room for words under the view.
void raid_clear_panel(void);

// Shows what is at stake, from the attacker's approach on. Fire ends it.
void raid_foretell(void);

// Shows the attacker's descent and the town's ruin. If it may be hurried, fire skips to the ruins.
void raid_end_game(bool may_hurry);

#endif
