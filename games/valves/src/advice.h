// What the panel tells the player: what to do next, or why something did not work.
#ifndef ADVICE_H
#define ADVICE_H

#include <stdbool.h>

typedef enum {
    NO_ADVICE,
    FETCH,
    VALVE_IS_HERE,
    PUSH_CRATE,
    DELIVER,
    EXPLORE,
    FOLLOW_SIGN,
    WRONG_KIND,
    STAND_ON_SOCKET,
    LET_IT_CREEP,
    PUT_DOWN,
    CANNOT_CLIMB,
    FITS,
    OUT_OF_REACH,
    PUT_INSTEAD,
    NOTHING_TO_TAKE,
    PRESS_AGAIN,
    NO_SPACE,
    IN_DOORWAY,
    CRUSHED,
    SPARE_LIFE,
    SPIKED,
    HUNTED,
    KILLED,
} Advice;

// Says this for a few seconds, before all else. NO_ADVICE ends that. Either is also the sign that
// the room, the boxes or the valves may have changed.
void advice_notice(Advice advice);

// Says this at once, until the next `advice_update`.
void advice_say(Advice advice);

// Brings the panel and the signs up to date. It can take half a frame.
void advice_update(void);

#endif
