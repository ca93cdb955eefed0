#include "keys.h"

bool using_stick;

static char waiting;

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

bool keys_impatient(void) {
    return peek() || controls_held;
}

void keys_idle(void) {
    wait_frame();
}

void keys_wait(void) {
    while (!peek()) {
        if (controls_pressed() & CONTROL_FIRE) {
            using_stick = true;
            return;
        }
        keys_idle();
    }
    if (waiting == TYPED_ENTER || waiting == ' ') {
        keys_next();
    }
}
