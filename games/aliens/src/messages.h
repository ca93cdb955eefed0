// The line under the view: news when there is some, and otherwise what to do next.
#ifndef MESSAGES_H
#define MESSAGES_H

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
    HIT_THE_GROUND,
    LANDED_BADLY,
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
    TURNING_BACK,
    THEY_ARE_LANDING,
    FOLLOW_ARROW,
    SHOOT_IT,
    GO_ROUND,
    STOP_ATTACKER,
    OVER_THE_TOWN,
    PAUSED,
} Message;

// These two are for the tick.
void announce(Message news);
void messages_tick(void);

// Brings the line up to date.
void messages_draw(void);
void message_show(Message message);

#endif
