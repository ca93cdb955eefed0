#include "sortie.h"
#include "aircraft.h"
#include "input.h"
#include "messages.h"
#include "panel.h"
#include "picture.h"
#include "simulation.h"
#include "view.h"

// In thousands of T-states. A tick on the ground is shorter by FLYING_WORK.
#define BEAM_LEAD 16
#define FLYING_WORK 5

static uint8_t tick_drawn;

// Pictures are shown on the tick, which takes about as long as the beam needs to get ahead. One
// that is late is shown at once, unless the next tick would break into the copy.
static void await_showing(void) {
    do {
        wait_frame();
    } while (!game_over &&
             (tick_counter == tick_drawn || frames_since_tick == FRAMES_PER_TICK - 1));
    if (frames_since_tick) {
        view_delay(BEAM_LEAD);
    } else if (aircraft.condition != FLYING) {
        view_delay(FLYING_WORK);
    }
}

static void await_release(void) {
    do {
        wait_frame();
    } while (KEY_IS_DOWN(KEY_H));
}

static void pause(void) {
    simulation_stop();
    message_show(PAUSED);
    await_release();
    while (!KEY_IS_DOWN(KEY_H) && !game_over) {
        wait_frame();
        game_over = KEY_IS_DOWN(KEY_X);
    }
    await_release();
    simulation_run();
}

void sortie_fly(void) {
    simulation_start();
    screen_border(BLUE);
    panel_start();
    message_show(NO_MESSAGE);
    simulation_run();
    while (!game_over) {
        tick_drawn = tick_counter;
        picture_start();
        picture_draw();
        panel_update();
        messages_draw();
        if (KEY_IS_DOWN(KEY_H)) {
            pause();
        }
        await_showing();
        view_show();
    }
    simulation_stop();
}
