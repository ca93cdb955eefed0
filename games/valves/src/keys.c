#include "keys.h"

const KeyBinding keys[] = {
    BIND(KEY_Q, CONTROL_UP),         BIND(KEY_A, CONTROL_DOWN),     BIND(KEY_O, CONTROL_LEFT),
    BIND(KEY_P, CONTROL_RIGHT),      BIND(KEY_SPACE, CONTROL_JUMP), BIND(KEY_M, CONTROL_ACTION),
    BIND(KEY_ENTER, CONTROL_ACTION), BIND(KEY_H, CONTROL_MAP),      END_OF_BINDINGS,
};

void wait_for_key(void) {
    anything_pressed();
    while (!anything_pressed()) {
        wait_frame();
    }
}
