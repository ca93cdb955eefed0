#include "shapes.h"

long total;
float ratio = 1.5;
volatile unsigned char crash;
static unsigned int count;
volatile unsigned char ticks;

void on_interrupt(void) __critical __interrupt(0) {
    ticks++;
}

static void sink(void) {
    sink();
    count++;
}

static void play(void) {
    total += in_bank_1(10);
    total += in_bank_3(20);
    if (crash == 1) {
        __asm__("di\n halt");
    }
    if (crash == 2) {
        sink();
    }
    if (crash == 3) {
        __asm__("rst 0");
    }
}

void main(void) {
    __asm__("call set_up");
    make_shapes();
    total = factorial(4);
    for (;;) {
        count++;
        play();
    }
}
