// The close-up that all the telephones share. Its state is whether the receiver is lifted.
#include "panel.h"
#include "rooms.h"

Instance *telephone_owner;
static uint16_t dialled;

void open_telephone(Instance *owner, bool lifted) {
    Instance *close_up = instance_find(TELEPHONE_ID);
    telephone_owner = owner;
    close_up->state = lifted;
    dialled = 0;
    instance_show(close_up);
}

void enter_telephone(Instance *room) {
    if (telephone_owner->state & RADIO_ON) {
        radio_start();
    }
    enter_hotel_room(room);
}

void dress_telephone(Instance *room) {
    stage_prop(room->state ? &art_receiver_up : &art_receiver_down);
}

static void dial(uint8_t digit) {
    dialled = dialled * 10 + digit;
    blank_number = dialled;
    phrase_add(NAME_DIALLED);
    phrase_show(PLACE_ROW, PAPER(BLUE) | YELLOW | BRIGHT);
    for (uint8_t pulses = digit ? digit : 10; pulses; pulses--) {
        sound_effect(&dial_sound);
        wait_frames(2);
    }
    place_call(dialled);
}

bool handle_telephone(Instance *room, uint8_t verb, uint8_t thing) {
    if (verb != USE && verb != TAKE) {
        return false;
    }
    if (thing == BACK) {
        instance_show(telephone_owner);
    } else if (thing == RECEIVER) {
        instance_show(NULL);
        open_telephone(telephone_owner, !room->state);
    } else if (thing != DIGIT) {
        return false;
    } else if (room->state) {
        dial(target.number);
    } else {
        say(SAY_LIFT_RECEIVER);
    }
    return true;
}
