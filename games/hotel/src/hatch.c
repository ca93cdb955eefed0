// The foot of the dumb waiter. Every vault has a hatch, and one of them is the right one.
#include "rooms.h"

static void climb_in(void) {
    if (playing == VERA) {
        say(SAY_HATCH_TOO_SMALL);
    } else if (is_about(MICROPHONE)) {
        say(SAY_HATCH_DONE);
    } else if (!winch_ready) {
        say(SAY_HATCH_NO_WINCH);
    } else {
        player->room = NULL;
        draw_room();
        say(SAY_HATCH_ENTERED);
        play_as(VERA);
    }
}

// Why a closed hatch should be left alone, or null.
static const char *objection(const Instance *room) {
    if (room->identity != SHAFT_VAULT_ID && hatch_open) {
        return SAY_HATCH_WRONG;
    }
    if (!odile_called) {
        return SAY_HATCH_NO_REASON;
    }
    if (!music_is_in_the_shaft()) {
        return SAY_HATCH_UNKNOWN;
    }
    return room->identity == SHAFT_VAULT_ID ? NULL : SAY_HATCH_WRONG;
}

bool handle_hatch(const Instance *room, uint8_t verb) {
    if (hatch_open && room->identity == SHAFT_VAULT_ID) {
        if (verb == USE) {
            climb_in();
        } else if (verb == LOOK) {
            say(SAY_HATCH_OPEN);
        }
        return verb == USE || verb == LOOK;
    }
    if (verb != USE && verb != SOAP) {
        return false;
    }
    const char *reply = objection(room);
    if (reply) {
        say(reply);
    } else if (verb == USE) {
        say(SAY_HATCH_STUCK);
    } else {
        hatch_open = true;
        use_up(SOAP);
        draw_room();
        sound_effect(&found_sound);
        say(SAY_HATCH_FREED);
    }
    return true;
}
