#include "rooms.h"

static const char *last_hint;
// The item that the next step needs, or NOTHING.
static uint8_t needed;

static const char *with(uint8_t item, const char *hint) {
    needed = item;
    return hint;
}

static const char *hint_for_the_desk(void) {
    if (ACTOR(CRANE)->room != lobby) {
        return SAY_HINT_REGISTER;
    }
    return crane_met ? SAY_HINT_DESK : SAY_HINT_CLERK;
}

static const char *next_hint(void) {
    needed = NOTHING;
    if (!cellar_open && !is_about(KEY)) {
        return hint_for_the_desk();
    }
    if (!line_mended) {
        return den_found ? with(CORD, SAY_HINT_BOARD) : SAY_HINT_DEN;
    }
    if (!odile_called) {
        return SAY_HINT_CALL;
    }
    if (!invited) {
        return SAY_HINT_INVITATION;
    }
    if (!cellar_open) {
        return with(KEY, SAY_HINT_CELLARS);
    }
    if (!hatch_open) {
        return music_is_in_the_shaft() ? SAY_HINT_HATCH : SAY_HINT_SHAFT;
    }
    if (!winch_ready) {
        const Instance *lying_in = item_rooms[HANDLE];
        return lying_in && lying_in->identity == HANDLE_VAULT_ID ? SAY_HINT_HANDLE
                                                                 : with(HANDLE, SAY_HINT_WINCH);
    }
    if (ACTOR(COLONEL)->room != den) {
        return SAY_HINT_LURE;
    }
    if (ACTOR(OTTO)->room == missing_room) {
        return SAY_HINT_PROOF;
    }
    return is_about(MICROPHONE) ? with(MICROPHONE, SAY_HINT_CULPRIT) : SAY_HINT_RIDE;
}

void think(void) {
    const char *hint = next_hint();
    blank_number = den->identity;
    blank_thing = needed;
    blank_place = item_rooms[needed];
    // That the partner has the item is no help until the hint has said what it is for.
    if (needed && !holds(needed) && (blank_place || hint == last_hint)) {
        say(blank_place ? SAY_LEFT_BEHIND : SAY_PARTNER_HAS_IT);
    } else {
        say(hint == last_hint ? text_after(hint) : hint);
        last_hint = hint == last_hint ? NULL : hint;
    }
}
