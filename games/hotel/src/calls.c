// Who answers the telephone. What they say depends on what they can hear in the caller's room.
#include "rooms.h"

enum { DESK = 0, POLICE = 999, LOWEST_ROOM = 300, WATCHING_X = 128, RECORDER_X = 152 };

// What someone says who has been brought to the room by the call.
static const char *sequel;

static const char *call_desk(void) {
    if (ACTOR(CRANE)->room != lobby) {
        return SAY_NO_ANSWER;
    }
    if (telephone_owner == missing_room) {
        return SAY_CALL_DESK_404;
    }
    if (!(telephone_owner->state & TELEVISION_ON)) {
        return SAY_CALL_DESK;
    }
    place(ACTOR(CRANE), telephone_owner, bedroom_x(telephone_owner, WATCHING_X));
    sequel = SAY_CRANE_ARRIVES;
    return SAY_CALL_DESK_DIN;
}

static const char *call_colonel(void) {
    if (ACTOR(COLONEL)->room == den) {
        return SAY_NO_ANSWER;
    }
    if (winch_ready && telephone_owner == den) {
        place(ACTOR(COLONEL), den, bedroom_x(den, RECORDER_X));
        sequel = SAY_COLONEL_ARRIVES;
        return SAY_CALL_COLONEL_DEN;
    }
    if (invited) {
        return SAY_CALL_COLONEL_AGAIN;
    }
    invited = telephone_owner->state & RADIO_ON;
    return invited ? SAY_CALL_COLONEL_WALTZ : SAY_CALL_COLONEL;
}

static const char *call_odile(void) {
    if (!line_mended) {
        return SAY_LINE_DEAD;
    }
    if (odile_called) {
        return SAY_CALL_ODILE_AGAIN;
    }
    odile_called = true;
    return SAY_CALL_ODILE;
}

static const char *call_room(uint16_t number) {
    const Instance *room = instance_find(number);
    blank_number = number;
    if (!room) {
        return number == POLICE ? SAY_CALL_POLICE : SAY_NO_NUMBER;
    }
    if (room == telephone_owner) {
        return SAY_ENGAGED;
    }
    if (room == partner->room && room->kind == GUEST_KIND) {
        return SAY_CALL_PARTNER;
    }
    if (room == missing_room) {
        return call_odile();
    }
    if (room == ACTOR(COLONEL)->room) {
        return SAY_COLONEL_IN_DEN;
    }
    if (room == ACTOR(CRANE)->room) {
        return SAY_CALL_CRANE_AWAY;
    }
    return room == ACTOR(FELIX)->room ? SAY_CALL_FELIX : SAY_NO_ANSWER;
}

void place_call(uint16_t number) {
    const char *reply;
    sequel = NULL;
    blank_number = telephone_owner->identity;
    if (number == DESK) {
        reply = call_desk();
    } else if (number == PENTHOUSE_ID) {
        reply = call_colonel();
    } else if (number == MEZZANINE_ID || number >= LOWEST_ROOM) {
        reply = call_room(number);
    } else {
        return;
    }
    for (uint8_t rings = reply == SAY_LINE_DEAD ? 0 : 2; rings; rings--) {
        wait_frames(8);
        sound_effect(&ring_sound);
    }
    say(reply);
    instance_show(telephone_owner);
    if (sequel) {
        say(sequel);
    }
}
