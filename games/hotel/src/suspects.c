#include "rooms.h"

enum { DESK_X = 120, PIANO_X = 124 };

void seat_crane(void) {
    place(ACTOR(CRANE), lobby, DESK_X);
    ACTOR(CRANE)->x = DESK_X;
    ACTOR(CRANE)->y = BEHIND_THE_DESK;
}

void seat_felix(void) {
    place(ACTOR(FELIX), instance_find(MEZZANINE_ID), PIANO_X);
}

static const char *conversation(uint8_t person) {
    if (person == CRANE) {
        if (shown_room != lobby) {
            return SAY_CRANE_WATCHING;
        }
        const bool met = crane_met;
        crane_met = true;
        return met ? SAY_CRANE_AGAIN : SAY_CRANE_FIRST;
    }
    if (person == FELIX) {
        return shown_room == lobby ? SAY_FELIX_WET : SAY_FELIX_TALK;
    }
    if (person == COLONEL) {
        return shown_room == den ? SAY_COLONEL_IN_DEN : SAY_COLONEL_TALK;
    }
    return SAY_ODILE_TALK;
}

bool handle_suspect(uint8_t verb, uint8_t person) {
    // From Mr Crane on.
    static const char *const on_the_manuscript[] = {SAY_CRANE_COPY, SAY_FELIX_COPY,
                                                    SAY_COLONEL_COPY, SAY_ODILE_COPY};
    static const char *const on_the_microphone[] = {SAY_CRANE_ACCUSED, SAY_FELIX_ACCUSED,
                                                    SAY_CONFESSION, SAY_ODILE_TALK};
    const uint8_t suspect = person - CRANE;
    if (verb == TALK) {
        say(conversation(person));
    } else if (verb == COPY) {
        say(on_the_manuscript[suspect]);
    } else if (verb == MICROPHONE) {
        say(on_the_microphone[suspect]);
        solved = person == COLONEL;
    } else {
        return false;
    }
    return true;
}
