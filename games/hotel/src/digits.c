#include "digits.h"

#include "audio.h"
#include "panel.h"
#include "phrase.h"
#include "pointer.h"
#include "view.h"

enum { NO_DIGIT = 10, SECOND_DIGIT_FRAMES = 50 };

static uint8_t next_digit(void) {
    for (char typed = typing_next(); typed; typed = typing_next()) {
        typed -= '0';
        if (typed < NO_DIGIT) {
            return typed;
        }
    }
    return NO_DIGIT;
}

// A 1 is the lobby unless another digit follows soon. Fire cuts the wait short.
static uint8_t floor_after_one(void) {
    phrase_add(NAME_WHICH_FLOOR);
    phrase_show(SENTENCE_ROW, YELLOW | BRIGHT);
    for (uint8_t left = SECOND_DIGIT_FRAMES; left && !(pointer_pressed() & CONTROL_FIRE); left--) {
        const uint8_t digit = next_digit();
        if (digit != NO_DIGIT) {
            return digit <= PENTHOUSE_ID - 10 ? digit + 10 : digit;
        }
        pass_time();
    }
    return LOBBY_ID;
}

bool target_typed_number(void) {
    uint8_t number = next_digit();
    const uint8_t kind = shown_room->kind;
    if (number == NO_DIGIT) {
        return false;
    }
    if (kind == TELEPHONE_KIND) {
        target.thing = DIGIT;
    } else if (kind == LIFT_KIND) {
        target.thing = BUTTON;
        // Nought is the tenth key.
        number = number == 1 ? floor_after_one() : number ? number : 10;
    } else {
        return false;
    }
    target.number = number;
    return true;
}
