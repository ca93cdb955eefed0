// The types of exit. They come in pairs: type 2n is the open form of the closed type 2n + 1.
#ifndef EXITS_H
#define EXITS_H

#include "runtime.h"

enum {
    ROCK, // opened by a blast, though no world needs that
    HATCH,
    BOULDER,
    // The pairs that can be gates.
    PLATE,
    WEB,
    ROCKFALL,
    BAT_DOOR,
    PANE,
    GRILLE,
    ICE,
    PAIRS,
};

#define FIRST_GATE PLATE
#define GATE_PAIRS (PAIRS - FIRST_GATE)

#define OPENED(pair) ((uint8_t)(2 * (pair)))
#define CLOSED(pair) ((uint8_t)(2 * (pair) + 1))
#define PAIR_OF(type) ((uint8_t)((type) >> 1))
#define IS_CLOSED(type) ((type)&1)

typedef struct {
    const char *names[2]; // open, then closed; their words are the pair's key words
    const char *label;    // for the stick's menu
    uint8_t tool;         // what opening it takes, or NOTHING
    const char *clue;     // from EXAMINE, while it is closed
    const char *method;   // from HELP
    const char *opening;
} ExitPair;

extern const ExitPair exit_pairs[PAIRS];

const char *exit_name(uint8_t type);

#endif
