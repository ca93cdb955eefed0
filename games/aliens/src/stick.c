#include "stick.h"

Stick stick;
bool stick_reversed;
volatile bool pause_wanted;

const KeyBinding flying_keys[] = {
    BIND(KEY_Q, CONTROL_UP),    BIND(KEY_A, CONTROL_DOWN), BIND(KEY_O, CONTROL_LEFT),
    BIND(KEY_P, CONTROL_RIGHT), BIND(KEY_SPACE, TRIGGER),  BIND(KEY_W, MORE_POWER),
    BIND(KEY_S, LESS_POWER),    BIND(KEY_R, ROLL_OVER),    END_OF_BINDINGS,
};

void stick_sample(void) {
    uint8_t held = controls_held;
    stick.buttons |= held;
    if (KEY_IS_DOWN(KEY_H)) {
        pause_wanted = true;
    }
    if (held & CONTROL_RIGHT) {
        stick.right++;
    }
    if (held & CONTROL_LEFT) {
        stick.right--;
    }
    if (held & (stick_reversed ? CONTROL_UP : CONTROL_DOWN)) {
        stick.back++;
    }
    if (held & (stick_reversed ? CONTROL_DOWN : CONTROL_UP)) {
        stick.back--;
    }
}

void stick_forget(void) {
    stick.right = stick.back = stick.buttons = 0;
}
