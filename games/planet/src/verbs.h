#ifndef VERBS_H
#define VERBS_H

#include "runtime.h"

// In the order of the stick's menu, four to a row.
// clang-format off
enum {
    GO,    GET,   EXAMINE, LOOK,
    OPEN,  PUSH,  DROP,    INVENTORY,
    LIGHT, SHOOT, THROW,   HELP,
    WAVE,  RUB,   TAKE,    QUIT,
    VERBS,
    // The parser turns each of these into one of those.
    USE = VERBS, SEARCH, AGAIN,
    VERB_WORDS,
};
// clang-format on

typedef struct {
    const char *name, *synonyms;
    uint8_t suits; // the reaches of the nouns that it is meant for; none if it takes no noun
    void (*handler)(uint8_t noun);
} Verb;

extern const Verb verbs[VERB_WORDS];

extern const char which_ways[];

// Carries out `verb` on `noun`.
void obey(void);

#endif
