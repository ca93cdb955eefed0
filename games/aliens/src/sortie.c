#include "sortie.h"
#include "aircraft.h"
#include "guns.h"
#include "messages.h"
#include "pace.h"
#include "panel.h"
#include "picture.h"
#include "pointer.h"
#include "simulation.h"
#include "stick.h"
#include "view.h"

// A tick on the ground is shorter by this many thousand T-states.
#define FLYING_WORK 5

static uint8_t tick_drawn;

// A tick that finds a hit leaves too little of its frame, and a copy that starts in the frame
// before a tick would be broken into.
static bool frame_suits_showing(void) {
    if (frames_since_tick) {
        return frames_since_tick != FRAMES_PER_TICK - 1;
    }
    return !bullet_struck;
}

// Pictures are shown on the tick, which takes as long as the beam needs to get ahead. One that is
// late is shown as soon as it can be.
static void await_showing(void) {
    bool was_flying;
    do {
        was_flying = aircraft.condition == FLYING;
        wait_frame();
    } while (!game_over && (tick_counter == tick_drawn || !frame_suits_showing()));
    if (frames_since_tick) {
        view_delay(BEAM_LEAD);
    } else if (!was_flying) {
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
    pause_wanted = false;
    simulation_run();
}

void sortie_fly(void) {
    simulation_start();
    pause_wanted = false;
    screen_border(BLUE);
    pointer_start();
    panel_start();
    message_show(NO_MESSAGE);
    simulation_run();
    while (!game_over) {
        tick_drawn = tick_counter;
        picture_start();
        picture_draw();
        panel_update_figures();
        if (pace_has_time(PACE_SHORT)) {
            panel_update_dials();
        }
        messages_draw();
        if (pause_wanted) {
            pause();
        }
        await_showing();
        if (!game_over) {
            view_show();
        }
    }
    simulation_stop();
    message_show(NO_MESSAGE);
}
