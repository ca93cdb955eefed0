#include "runtime.h"

void wait_frames(uint8_t count) {
    while (count--) {
        wait_frame();
    }
}
