// The lift's state is the floor that it is at.
#include "rooms.h"

enum { IN_THE_LIFT_X = 80, HALL_END_X = 236 };

void board_lift(void) {
    instance_find(LIFT_ID)->state = shown_room->identity;
    go_to(LIFT_ID, IN_THE_LIFT_X);
}

bool handle_lift(Instance *room, uint8_t verb, uint8_t thing) {
    if (verb != USE || thing == MIRROR) {
        return false;
    }
    if (thing == BUTTON) {
        if (target.number == PENTHOUSE_ID && !invited) {
            say(SAY_PENTHOUSE_BARRED);
            return true;
        }
        room->state = target.number;
        sound_effect(&bell_sound);
    }
    go_to(room->state, instance_find(room->state)->kind == HALL_KIND ? HALL_END_X : LIFT_X);
    return true;
}
