#include "pointer.h"

#include "mouse.h"
#include "screen.h"

enum { ARROW_LINES = 9, LAST_X = 247, LAST_Y = 187 };
enum { DIRECTIONS = CONTROL_LEFT | CONTROL_RIGHT | CONTROL_UP | CONTROL_DOWN };
// The pointer gains a pixel a frame for every four frames that the stick is held.
enum { FIRST_GEAR = 4, TOP_GEAR = 16 };

void arrow_draw(uint8_t x, uint8_t y);
void arrow_erase(void);

static const KeyBinding keys[] = {
    BIND(KEY_Q, CONTROL_UP),
    BIND(KEY_A, CONTROL_DOWN),
    BIND(KEY_O, CONTROL_LEFT),
    BIND(KEY_P, CONTROL_RIGHT),
    BIND(KEY_SPACE, CONTROL_FIRE),
    BIND(KEY_M, CONTROL_FIRE),
    BIND(KEY_ENTER, CONTROL_FIRE),
    BIND(KEY_V, NEXT_VERB),
    BIND(KEY_C, CHANGE_PLACES),
    BIND(KEY_H, ASK_FOR_HINT),
    END_OF_BINDINGS,
};

volatile uint8_t pointer_x, pointer_y;
static uint8_t gear, avoid_top, avoid_bottom;
// Stops the interrupt from drawing while the game is in `redraw`.
static volatile bool busy;
static volatile bool moved, showing;

static bool may_show(void) {
    return pointer_y >= avoid_bottom || (uint8_t)(pointer_y + ARROW_LINES) <= avoid_top;
}

static void redraw(void) {
    moved = false;
    arrow_erase();
    showing = may_show();
    if (showing) {
        arrow_draw(pointer_x, pointer_y);
    }
}

// The low two bits of `way` are forwards and back.
static int8_t push(uint8_t way) {
    const int8_t speed = gear / 4;
    return way & 1 ? speed : way & 2 ? -speed : 0;
}

static uint8_t slide(uint8_t last, int16_t place) {
    return place < 0 ? 0 : (uint16_t)place < last ? place : last;
}

static void follow_hand(void) {
    mouse_read();
    if (controls_held & DIRECTIONS) {
        mouse_right = push(controls_held);
        mouse_down = push(controls_held / CONTROL_DOWN);
        if (gear < TOP_GEAR) {
            gear++;
        }
    } else {
        gear = FIRST_GEAR;
    }
    if (mouse_right | mouse_down) {
        pointer_x = slide(LAST_X, pointer_x + mouse_right);
        pointer_y = slide(LAST_Y, pointer_y + mouse_down);
        moved = true;
    }
    if (moved && !busy) {
        redraw();
    }
}

uint8_t pointer_pressed(void) {
    const uint8_t clicks = mouse_clicks();
    uint8_t pressed = controls_pressed();
    if (clicks & LEFT_BUTTON) {
        pressed |= CONTROL_FIRE;
    }
    if (clicks & RIGHT_BUTTON) {
        pressed |= NEXT_VERB;
    }
    return pressed;
}

void pointer_start(void) {
    pointer_x = SCREEN_WIDTH / 2;
    pointer_y = SCREEN_HEIGHT / 2;
    key_bindings = keys;
    typing_start();
    on_interrupt = follow_hand;
}

void pointer_avoid(uint8_t first_row, uint8_t rows) {
    busy = true;
    avoid_top = first_row * 8;
    avoid_bottom = avoid_top + rows * 8;
    // A needless redraw could meet the beam, and flicker.
    if (moved || showing != may_show()) {
        redraw();
    }
    busy = false;
}

void pointer_release(void) {
    pointer_avoid(0, 0);
}
