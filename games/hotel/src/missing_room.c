// Room 404, which only Otto ever enters.
#include "rooms.h"

bool handle_missing_room(uint8_t verb, uint8_t thing) {
    if (thing == BUG && (verb == TAKE || verb == USE)) {
        gain(MICROPHONE);
        say(SAY_BUG_TAKEN);
    } else if (thing == HALL_DOOR && verb == USE) {
        say(SAY_DOOR_BRICKED);
    } else if (thing != SERVICE || verb != USE) {
        return false;
    } else if (holds(MICROPHONE)) {
        sound_effect(&crash_sound);
        go_to(SHAFT_VAULT_ID, HATCH_X);
        say(SAY_SLID_DOWN);
    } else {
        say(SAY_NOT_WITHOUT_PROOF);
    }
    return true;
}
