// The line under the view: news when there is some, and otherwise what to do next.
#ifndef MESSAGES_H
#define MESSAGES_H

#include "runtime.h"

typedef enum {
    NO_MESSAGE,
    // News.
    ALIEN_DESTROYED,
    WAVE_CLEARED,
    GOOD_LANDING,
    UNDER_BRIDGE,
    UNDER_BRIDGE_INVERTED,
    ALONG_STREET,
    ALONG_STREET_INVERTED,
    A_HIT,
    TENTACLES,
    AIRBORNE,
    STALLED,
    THROWN_DOWN,
    DIVED_IN,
    FLEW_IN,
    CAUGHT_A_WING,
    LANDED_STEEPLY,
    LANDED_FAST,
    COLLIDED,
    // Advice.
    FIRE_TO_START,
    STOP_TO_START,
    PRACTISING,
    OPEN_THROTTLE,
    GATHERING_SPEED,
    PULL_BACK,
    PUSH_UP,
    STALLING,
    PULL_UP,
    TOO_LOW,
    TURNING_BACK,
    THEY_ARE_LANDING,
    FOLLOW_ARROW,
    CLIMB_TO_IT,
    DIVE_TO_IT,
    LEVEL_OUT,
    LINE_UP,
    SHOOT_IT,
    GO_ROUND,
    STOP_ATTACKER,
    OVER_THE_TOWN,
    PAUSED,
    // Captions.
    IF_ONE_ARRIVES,
    TOWN_FALLS,
    TOWN_WOULD_FALL,
} Message;

// These two are for the tick.
void announce(Message news);
void messages_tick(void);

// Whether the ground is too near, so that the arrow should point up.
bool must_climb(void);

// Brings the line up to date.
void messages_draw(void);
void message_show(Message message);

#endif
