// Cold Start: a robot carries valves to the 24 sleep chambers of a ship.
#include "ending.h"
#include "keys.h"
#include "menu.h"
#include "random.h"
#include "screen.h"
#include "sounds.h"
#include "summary.h"

// Keys that were being pressed in play must not skip a page.
static void play_over_page(const Tune *tune) {
    wait_frames(FRAMES_PER_SECOND / 2);
    if (tune_play(tune)) {
        wait_for_key();
    }
}

void main(void) {
    screen_border(BLACK);
    key_bindings = keys;
    for (;;) {
        menu();
        random_start(frames);
        Outcome outcome = game_play();
        if (outcome == WON) {
            ending_tell();
            tune_play(&tune_thaw);
            summary_show(outcome);
            wait_for_key();
            ending_dance();
            tune_play(&tune_dance);
        } else {
            summary_show(outcome);
            play_over_page(&tune_lament);
        }
    }
}
