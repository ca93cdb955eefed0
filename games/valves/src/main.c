// Cold Start: a robot carries valves to the 24 sleep chambers of a ship.
#include "ending.h"
#include "keys.h"
#include "menu.h"
#include "random.h"
#include "screen.h"
#include "sounds.h"
#include "summary.h"

// Keys that were being pressed in play must not skip a page. False if a later key ends the tune.
static bool play_over_page(const Tune *tune) {
    wait_frames(FRAMES_PER_SECOND);
    return tune_play(tune);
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
            play_over_page(&tune_thaw);
            summary_show(outcome);
            wait_for_key();
            ending_dance();
            tune_play(&tune_dance);
        } else {
            summary_show(outcome);
            if (play_over_page(&tune_lament)) {
                wait_for_key();
            }
        }
    }
}
