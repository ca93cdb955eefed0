#include "summary.h"

#include "bcd.h"
#include "items.h"
#include "pictures.h"
#include "ship.h"
#include "text.h"

#define ROOMS_PER_RATING 32
#define WINNING_RATING 4
#define LABEL_COLUMN 3
#define VALUE_COLUMN 27
#define FIRST_ROW 8

Summary summary;

void summary_reckon(void) {
    items_save();
    summary.activated = summary.not_activated = 0;
    summary.crew_lost = 0;
    for (const Chamber *each = chambers; each != chambers + CHAMBERS; each++) {
        if (place_in(each->room, SEATED_VALVE)) {
            summary.activated = bcd_add(summary.activated, 1);
        } else {
            summary.not_activated = bcd_add(summary.not_activated, 1);
            summary.crew_lost = bcd_add(summary.crew_lost, each->crew);
        }
    }
    summary.rating = (uint8_t)(rooms_seen - 1) / ROOMS_PER_RATING;
    if (!summary.not_activated) {
        summary.rating += WINNING_RATING;
    }
}

void summary_show(Outcome outcome) {
    static const char *const headings[] = {
        [WON] = "ALL AWAKE",
        [OUT_OF_LIVES] = "NO SPARES LEFT",
        [OUT_OF_TIME] = "OUT OF TIME",
        [GAVE_UP] = "SWITCHED OFF",
    };
    static const char *const ratings[] = {
        "DOORSTOP", "FLOOR SWEEPER", "ODD-JOB ROBOT",  "PATHFINDER",
        "FITTER",   "ENGINEER",      "CHIEF ENGINEER", "HEART OF THE SHIP",
    };
    summary_reckon();
    screen_clear(BLACK);
    picture_heading(3, headings[outcome]);
    text_attribute = BRIGHT | GREEN;
    text_at(LABEL_COLUMN, FIRST_ROW);
    text_print("CHAMBERS ACTIVATED\n\nCHAMBERS STILL COLD\n\nCREW LEFT FROZEN");
    text_centred(17, "YOUR RATING");
    text_attribute = BRIGHT | WHITE;
    text_at(VALUE_COLUMN, FIRST_ROW);
    text_bcd(summary.activated);
    text_at(VALUE_COLUMN, FIRST_ROW + 2);
    text_bcd(summary.not_activated);
    text_at(VALUE_COLUMN - 1, FIRST_ROW + 4);
    text_char(summary.crew_lost >> 8 ? '1' : ' ');
    text_bcd(summary.crew_lost);
    text_attribute = BRIGHT | YELLOW;
    text_centred(19, ratings[summary.rating]);
}
