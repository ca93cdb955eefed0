#include "keys.h"

bool using_stick;

static char waiting;
static uint8_t presses;

static char peek(void) {
    if (!waiting) {
        waiting = typing_next();
    }
    return waiting;
}

char keys_next(void) {
    const char typed = peek();
    waiting = TYPED_NOTHING;
    return typed;
}

uint8_t keys_stick(void) {
    const uint8_t pressed = presses | controls_pressed();
    presses = 0;
    return pressed;
}

bool keys_impatient(void) {
    presses |= controls_pressed();
    return peek() || (presses & CONTROL_FIRE);
}

void keys_idle(void) {
    wait_frame();
}

void keys_wait(void) {
    while (!peek()) {
        if (keys_stick() & CONTROL_FIRE) {
            using_stick = true;
            return;
        }
        keys_idle();
    }
    if (waiting == TYPED_ENTER || waiting == ' ') {
        keys_next();
    }
}
