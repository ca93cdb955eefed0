// Start-up and time. `main` is entered with interrupts on, and the ROM is never called.
#ifndef RUNTIME_H
#define RUNTIME_H

#include <stdbool.h>
#include <stdint.h>

#define FRAMES_PER_SECOND 50
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// The memory from here to the game's origin is the game's to use. It is not cleared.
#define LOW_MEMORY 0x5B00

// Interrupts since the start.
extern volatile uint16_t frames;

// Called on each interrupt if set, after input is read. It must keep the alternate registers.
extern void (*volatile on_interrupt)(void);

void wait_frame(void);
void wait_frames(uint8_t count);

#endif
